"""A character's choices. No total is stored."""

from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from characters.models.ability import Ability
from characters.models.entry import NumberedRow
from characters.models.equipment import Item
from characters.models.fields import ExactJSONField, FractionField
from characters.models.game import Game, Membership
from characters.models.history import RowSet, Tracked, new_stamp
from characters.models.occupation import Occupation
from characters.models.portrait import Portrait
from characters.models.stash import Stash
from characters.models.template import Template
from characters.models.trait import Trait
from characters.models.user import Anyone, User
from rules import character as choices
from rules.kinds import Flag, Kind, Text
from rules.names import NAME_LENGTH
from rules.parts import Ref, Tally


def in_party(game: Game | None = None) -> Q:
    """The players' characters, and their companions. Naming the game makes it quicker."""
    players = Membership.objects.filter(role=Membership.Role.PLAYER)
    of_player = Exists(players.filter(game=OuterRef("game"), user=OuterRef("owner")))
    known = Q(owner__in=players.filter(game=game).values("user")) if game else of_player
    return Q(known, Q(npc=False) | Q(companion=True))


class CharacterQuerySet(models.QuerySet["Character"]):
    def _editable(self, user: Anyone) -> Q:
        # Staff run the starter game, but what people make in it is theirs alone.
        run = Q(game__in=Game.objects.run_by(user)) & (Q(game__starter=False) | Q(owner=None))
        return Q(owner_id=user.pk or 0) | run

    def editable_by(self, user: Anyone) -> Self:
        return self.filter(self._editable(user))

    def tags(self) -> dict[int, tuple[str, ...]]:
        """By id, for those that have any."""
        return dict(self.exclude(tags=()).order_by().values_list("pk", "tags"))

    def visible_to(self, user: Anyone) -> Self:
        at_table = Q(shown=True) | Q(in_party(), game__open_sheets=True)
        sample = Q(Q(npc=False) | Q(shown=True), game__starter=True, owner=None)
        shown = Q(at_table, game__starter=False) | sample
        games = Game.objects.visible_to(user)
        return self.filter(self._editable(user) | Q(shown, game__in=games, trashed=False))

    def known_to_players(self) -> Self:
        return self.filter(in_party() | Q(shown=True) | Q(game__starter=True))

    def known_to(self, user: Anyone, game: Game) -> Self:
        """Those that the user can give to or ride. The party is known by name, if not by sheet."""
        if game.starter:
            return self.editable_by(user).filter(game=game, trashed=False)
        known = Q() if game.is_run_by(user) else in_party() | Q(shown=True) | Q(owner_id=user.pk)
        return self.filter(known, game=game, trashed=False)


class Character(Tracked):
    game = models.ForeignKey(Game, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="characters")
    template = models.ForeignKey(Template, models.RESTRICT, related_name="characters")
    npc = models.BooleanField(default=False)
    companion = models.BooleanField(default=False)  # an `npc` that was handed to a player
    coins = FractionField(default=0)
    rides = models.ForeignKey("self", models.SET_NULL, null=True, related_name="riders")
    ridden = models.BooleanField(default=False, editable=False)  # spares most sheets a query
    build = ExactJSONField(default=dict)
    lost = ExactJSONField(default=dict)
    speed_bonus = FractionField(default=0)
    reach_change = FractionField(default=0)
    mass = FractionField(null=True)
    height = FractionField(null=True)
    earned = FractionField(default=0)
    in_play = models.BooleanField(default=False)
    kits = ExactJSONField(default=dict)  # by the id of an occupation
    plan = ExactJSONField(default=dict)
    lasting = FractionField(default=0)
    stun = FractionField(default=0)
    uses_spent = ExactJSONField(default=dict)  # by the id of a trait, which may since have gone
    age = models.CharField(max_length=NAME_LENGTH, default="")
    sex = models.CharField(max_length=NAME_LENGTH, default="")
    money = models.CharField(max_length=NAME_LENGTH, default="")
    notes = models.TextField(default="")
    tags = ExactJSONField(default=tuple)
    adjustments = ExactJSONField(default=dict)
    waivers = ExactJSONField(default=dict)
    portrait = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="+")
    play = ExactJSONField(default=dict)
    shown = models.BooleanField(default=False)
    trashed = models.BooleanField(default=False)
    share = models.CharField(max_length=40, null=True, unique=True, editable=False)
    # What its player last saw, and the earlier alterations that they have yet to dismiss.
    snapshot = models.JSONField(default=dict, editable=False)
    alterations = models.JSONField(default=dict, editable=False)
    last_dismissed = models.BigIntegerField(default=0, editable=False)  # the id of a `Change`
    # The revision at which it last changed owners, and the time if its past was closed to them.
    handed_at = models.PositiveIntegerField(default=0, editable=False)
    closed_at = models.DateTimeField(null=True, editable=False)

    by_link = False  # true while it is being read through its share link

    objects = CharacterQuerySet.as_manager()

    part = choices.Character
    letter = "c"
    extras = {
        "occupations": Tally(
            "Occupations", key=Ref("Occupation", to="occupations"), each=Flag("Held")
        ),
        "traits": Tally("Traits", key=Ref("Trait", to="traits"), each=Flag("Bought")),
        "kits": Tally("Kits", key=Ref("Kit of", to="occupations"), each=Flag("Issued")),
        "play": Tally("Play", key=Text("Name"), each=Kind("Value")),
        "shown": Flag("Shown to the players", "Everyone in the game can read this sheet."),
        "trashed": Flag("In the trash"),
    }
    row_sets = {
        "abilities": RowSet("levels", key="ability_id"),
        "occupations": RowSet("held_occupations", key="occupation_id"),
        "traits": RowSet("bought_traits", key="trait_id"),
        "inventory": RowSet("inventory"),
    }

    class Meta:
        # Lists are searched and filtered from these alone, since a row's snapshot makes it long.
        indexes = [
            models.Index(
                fields=["owner", "-updated", "-id", "game", "trashed", "template", "npc", "name"],
                name="listed_characters",
            ),
            models.Index(
                fields=["game", "sort_key", "trashed", "owner", "npc", "companion", "shown"],
                name="seated_characters",
            ),
            models.Index(fields=["owner"], condition=~Q(tags=()), name="tagged_characters"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("builder:character", args=[self.pk])

    @property
    def opening_url(self) -> str:
        """For those who may change it."""
        return reverse("play:character" if self.in_play else "builder:character", args=[self.pk])

    def is_mastered_by(self, user: Anyone) -> bool:
        """In the starter game, which has no table, people are their own game master."""
        if self.game.starter and self.owner_id:
            return self.owner_id == user.pk
        return self.game.is_run_by(user)

    def is_editable_by(self, user: Anyone) -> bool:
        return (self.owner_id or 0) == user.pk or self.is_mastered_by(user)

    def closed_to(self, user: Anyone | None) -> datetime | None:
        """The time up to which its history and journal are not for this user."""
        closed = self.closed_at and user and not self.is_mastered_by(user)
        return self.closed_at if closed else None

    def touch(self) -> None:
        super().touch()
        if self.rides_id or self.ridden:
            self.touch_company(self.rides_id or self.pk)

    def touch_company(self, mount_id: int) -> None:
        """A mount's load is part of its sheet, and its movement part of each rider's."""
        company = Character.objects.filter(Q(pk=mount_id) | Q(rides=mount_id))
        company.exclude(pk=self.pk).update(stamp=new_stamp())

    def reseated(self, old_mount_id: int | None) -> None:
        """Call this once `rides` has been saved with another value."""
        for pk in filter(None, (old_mount_id, self.rides_id)):
            ridden = Character.objects.filter(rides=pk).exists()
            Character.objects.filter(pk=pk).update(ridden=ridden)
        if old_mount_id:
            self.touch_company(old_mount_id)


class Levels(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="levels")
    ability = models.ForeignKey(Ability, models.RESTRICT, related_name="+")
    value = FractionField()

    class Meta:
        constraints = [models.UniqueConstraint("character", "ability", name="levels_once")]


class HeldOccupation(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="held_occupations")
    occupation = models.ForeignKey(Occupation, models.RESTRICT, related_name="+")
    value = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint("character", "occupation", name="occupation_once")]


class BoughtTrait(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="bought_traits")
    trait = models.ForeignKey(Trait, models.RESTRICT, related_name="+")
    value = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint("character", "trait", name="trait_once")]


class InventoryEntry(NumberedRow):
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="inventory")
    stash = models.ForeignKey(Stash, models.CASCADE, null=True, related_name="inventory")
    item = models.ForeignKey(Item, models.RESTRICT, null=True, related_name="+")
    write_in = models.CharField(max_length=NAME_LENGTH, default="")
    mass = FractionField(default=0)
    quantity = models.PositiveIntegerField(default=1)
    state = models.CharField(max_length=10, choices=choices.STATES, default="carried")
    inside = models.PositiveIntegerField(null=True)  # the number of its container's row
    found = models.BooleanField(default=False)
    note = models.CharField(max_length=NAME_LENGTH, default="")

    class Meta(NumberedRow.Meta):
        constraints = [
            models.UniqueConstraint("character", "number", name="inventory_row"),
            models.UniqueConstraint("stash", "number", name="stash_row"),
            models.CheckConstraint(
                condition=Q(character__isnull=True) ^ Q(stash__isnull=True), name="held_by_one"
            ),
            models.UniqueConstraint(
                "character", "state", condition=Q(state__in=choices.WIELDED), name="wield_slot"
            ),
        ]
