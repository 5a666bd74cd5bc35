"""What becomes of each game, and of their characters in it, when someone is erased."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from characters.models import (
    OWNED_OR_LISTED,
    Character,
    Combatant,
    Encounter,
    Game,
    Membership,
    Note,
    Publication,
    User,
)
from characters.models.user import people

Phase = Encounter.Phase


def games_of(person: User) -> QuerySet[Game]:
    """Those in which they have a seat, or anything of their own."""
    theirs = Q(pk__in=person.memberships.values("game"))
    for model in OWNED_OR_LISTED:
        theirs |= Q(pk__in=model.objects.filter(owner=person).values("game"))
    return Game.objects.filter(theirs).order_by("-starter", "sort_key", "pk")


@dataclass
class Fate:
    """Each answer is read once, so make another after a write."""

    game: Game
    leaver: User

    @cached_property
    def other_seats(self) -> list[Membership]:
        seats = self.game.memberships.exclude(user=self.leaver)
        return list(seats.select_related("user", "game").order_by("pk"))

    @cached_property
    def role(self) -> str:
        """By their seat. Site staff have none in the games that they run together."""
        seat = self.game.memberships.filter(user=self.leaver).first()
        return seat.role if seat else ""

    @property
    def runs(self) -> bool:
        as_staff = self.game.staff_run and self.leaver.is_staff and not self.game.starter
        return as_staff or self.role == Membership.Role.MASTER

    @cached_property
    def goes(self) -> bool:
        """Whether the whole game does, since nobody else is in it."""
        if self.game.starter or self.game.staff_run or not self.role or self.other_seats:
            return False
        others = people().exclude(pk=self.leaver.pk)
        return not self.game.characters.filter(owner__in=others).exists()

    @property
    def masters(self) -> list[User]:
        return [seat.user for seat in self.other_seats if seat.role == Membership.Role.MASTER]

    @property
    def needs_master(self) -> bool:
        return self.runs and not (self.goes or self.masters or self.game.staff_run)

    @cached_property
    def withdrawn(self) -> Publication | None:
        """Its setting, if that is the leaver's or if nobody would be left to answer for it."""
        in_print = Publication.objects.in_print().filter(game=self.game)
        alone = self.goes or self.needs_master
        return (in_print if alone else in_print.filter(publisher=self.leaver)).first()

    @property
    def characters(self) -> QuerySet[Character]:
        return self.game.characters.filter(owner=self.leaver)

    @cached_property
    def cast(self) -> set[int]:
        """The ids of those that belong to the campaign, and stay with it whole."""
        campaigns = Q(npc=True) | Q(shown=True) if self.runs else Q(companion=True)
        return set(self.characters.filter(campaigns, trashed=False).values_list("pk", flat=True))

    @cached_property
    def needed(self) -> set[int]:
        """The ids of others that a fight or someone's numbers rest on. Only figures stay."""
        waiting = Q(encounter__phase=Phase.PREPARED, encounter__trashed=False) & ~Q(name="")
        rows = Combatant.objects.filter(
            Q(encounter__phase=Phase.RUNNING) | waiting,
            character__in=self.characters,
            encounter__owner=None,
        )
        staying = self.cast | set(rows.values_list("character", flat=True))

        # A mount's load is part of its sheet, and its movement part of each rider's.
        riders = self.game.characters.filter(Q(owner=self.leaver) | Q(rides__owner=self.leaver))
        companies: dict[int, dict[int, int | None]] = {}  # by the mount, each one's owner
        seats = riders.exclude(rides=None).values_list("pk", "owner", "rides", "rides__owner")
        for rider, owner, mount, mounts_owner in seats:
            companies.setdefault(mount, {mount: mounts_owner})[rider] = owner
        for company in companies.values():
            own = {pk for pk, owner in company.items() if owner == self.leaver.pk}
            if own != company.keys() or own & staying:
                staying |= own
        return staying - self.cast

    @property
    def lost_characters(self) -> QuerySet[Character]:
        if self.goes:
            return self.game.characters.all()
        return self.characters.exclude(pk__in=self.cast | self.needed)

    @property
    def lost_notes(self) -> QuerySet[Note]:
        """Only a player's go, and not those that another has written in.

        Someone with no seat wrote them as site staff, or has already left them to the game.
        """
        own = self.game.notes.filter(owner=self.leaver)
        if self.runs or not self.role:
            return own.filter(trashed=True)
        others = User.objects.exclude(pk=self.leaver.pk)
        joint = own.filter(changes__author__in=others)
        alone = Q(character=None, chapter=False, shared=True) & ~Q(pk__in=joint)
        return own.filter(Q(trashed=True) | alone)
