"""Someone's work is taken out of one game, for `accounts.erasure.erase`.

It goes a little at a time, so that nobody waits long for the lock. Their seat goes last, so
whatever is cut short can be begun again.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse

from characters.models import (
    LISTS,
    Ability,
    Change,
    Character,
    Encounter,
    Entry,
    Game,
    Membership,
    Note,
    Notice,
    Portrait,
    Publication,
    Transfer,
    User,
)
from characters.models.history import new_stamp
from characters.operations import encounters
from characters.operations.erasing.fates import Fate
from characters.operations.leaving import leave_behind
from characters.operations.notices import tell, tell_masters
from characters.operations.offers import end_offers
from characters.operations.roles import appoint, calls_for_master, obstacle
from characters.storage.fights import StoredFight
from characters.storage.record import locked, record_event
from characters.storage.uses import uses_by_id
from characters.workers import progress
from rules.names import some_of

AT_ONCE = 200  # things deleted under one lock
PERSONAL = {"description": "", "notes": "", "age": "", "sex": "", "money": "", "tags": ()}


def erase_from(game: Game, leaver: User, keeper: User, heir: int | None = None) -> None:
    """What others still need passes to `keeper`, a stand-in. `heir` is a player's id."""
    progress.report(f"Erasing from {game}")
    with transaction.atomic():
        _close_doors(_fate(game, leaver), keeper)

    for lost in (_lost_encounters, _lost_characters, _lost_stashes, _lost_notes):
        _delete(game, leaver, lost)
    for model in reversed(LISTS.values()):
        _delete(game, leaver, partial(_lost_entries, model))

    with transaction.atomic():
        fate = _fate(game, leaver)
        _close_doors(fate, keeper)  # The other game master may have left meanwhile.
        if fate.goes:
            calls_for_master(game).delete()
            fate.game.delete()
        else:
            _pass_on(fate, keeper, heir)


def _fate(game: Game, leaver: User) -> Fate:
    return Fate(locked(Game, game.pk), leaver)


def _close_doors(fate: Fate, keeper: User) -> None:
    end_offers(fate.game, fate.leaver)
    if fate.goes or fate.needs_master:  # Nobody would be there to revoke it.
        Game.objects.filter(pk=fate.game.pk).update(invite=None)
    _withdraw(fate, keeper)


def _delete(game: Game, leaver: User, lost: Callable[[Fate], QuerySet[Any]]) -> None:
    """It asks again under each lock, since someone may have mounted one of them meanwhile."""
    while lost(Fate(game, leaver)).exists():
        with transaction.atomic():
            things = lost(_fate(game, leaver))
            ids = list(things.values_list("pk", flat=True)[:AT_ONCE])
            if things.model is Character:
                _keep_news_of_gifts(ids)
            things.model.objects.filter(pk__in=ids).delete()


def _keep_news_of_gifts(givers: list[int]) -> None:
    """It is still news, though there is no longer anyone to hand it back to."""
    gifts = Transfer.objects.filter(Q(from_character__in=givers) | Q(to_character__in=givers))
    Notice.objects.filter(transfer__in=gifts).update(transfer=None)


def _lost_encounters(fate: Fate) -> QuerySet[Any]:
    return fate.game.encounters.filter(Q() if fate.goes else Q(owner=fate.leaver))


def _lost_characters(fate: Fate) -> QuerySet[Any]:
    return fate.lost_characters


def _lost_stashes(fate: Fate) -> QuerySet[Any]:
    """A stash is its game's. Its owner only lends it their private entries."""
    return fate.game.stashes.all() if fate.goes else fate.game.stashes.none()


def _lost_notes(fate: Fate) -> QuerySet[Any]:
    return fate.game.notes.all() if fate.goes else fate.lost_notes


def _lost_entries(model: type[Entry], fate: Fate) -> QuerySet[Any]:
    """The lists that can name these have been gone through already."""
    entries = model.objects.filter(game=fate.game)
    if fate.goes:
        return entries
    own = entries.filter(owner=fate.leaver)
    if not (ids := list(own.values_list("pk", flat=True))):
        return own
    if model is Ability and fate.characters.exists():
        own = own.filter(Q(role=None))  # One with a role counts on a sheet that has no level in it.
    return own.exclude(pk__in=uses_by_id(model.shelf, ids, [fate.game.pk]))


def _withdraw(fate: Fate, keeper: User) -> None:
    """The last edition stays, unseen, so that the game's next one follows on from it."""
    if not (publication := fate.withdrawn):
        return
    Publication.objects.filter(pk=publication.pk).update(withdrawn=True, listed=False)
    if last := publication.editions.first():
        publication.editions.exclude(pk=last.pk).delete()
    Notice.objects.filter(link=publication.get_absolute_url()).delete()
    record_event(fate.game, keeper, f"Withdrew the setting of {fate.game}")
    words = f"The setting of {fate.game} is withdrawn, since its publisher has left the site."
    link = reverse("publishing:publish", args=[fate.game.pk])
    tell_masters(fate.game, keeper, words, link, "See its editions", but=[fate.leaver.pk])


def _pass_on(fate: Fate, keeper: User, heir: int | None) -> None:
    game, leaver = fate.game, fate.leaver
    _strip(Character.objects.filter(pk__in=fate.needed))
    staying = fate.characters.filter(trashed=False).order_by("sort_key")
    names = some_of(list(staying.values_list("name", flat=True)), 5)
    # What its last player had yet to dismiss is no news to the next.
    fate.characters.update(snapshot={}, alterations={}, stamp=new_stamp())
    leave_behind(game, leaver, keeper)
    game.notes.filter(owner=leaver).update(owner=keeper, stamp=new_stamp())
    if not fate.role:
        return
    if fate.runs:  # They have seen every link to a seat.
        game.ways_back.all().delete()
    game.memberships.filter(user=leaver).delete()
    record_event(game, keeper, f"{keeper} left the site")

    seat = next((each for each in fate.other_seats if each.user_id == heir), None)
    if fate.needs_master and seat and not obstacle(seat):
        appoint(seat, keeper)
    elif fate.needs_master:
        _end_fights(game, keeper)
    _tell_table(fate, keeper, names)


def _end_fights(game: Game, keeper: User) -> None:
    """Only a game master can end one, or a foe's turn. The next one can undo this step."""
    for encounter in game.encounters.filter(phase=Encounter.Phase.RUNNING):
        stored = StoredFight(encounter)
        encounters.end(stored)
        stored.save(keeper, "End the fight")


def _strip(characters: QuerySet[Character]) -> None:
    """Down to a name and figures. A fight's own lines stay, so that it can be undone."""
    Note.objects.filter(character__in=characters).delete()
    Portrait.objects.filter(character__in=characters).delete()
    history = Change.objects.of(Character).filter(object_id__in=characters.values("pk"))
    history.exclude(act=Change.Act.FIGHT).delete()
    characters.update(**PERSONAL, plan={}, handed_at=F("revision"))


def _tell_table(fate: Fate, keeper: User, staying: str) -> None:
    game = fate.game
    masters = game.game_masters()
    if not fate.runs:
        words = f"A player of {game} has left the site, and taken their characters along."
    elif masters or game.staff_run:
        heirs = some_of([str(each) for each in masters]) if masters else "site staff"
        words = f"A game master of {game} has left the site. It is now run by {heirs}."
    else:
        words = (
            f"The game master of {game} has left the site. You can go on playing, and an admin "
            "can name a new one."
        )
        link = reverse("admin:name_master", args=[game.pk])
        for admin in User.objects.filter(is_superuser=True).exclude(pk=fate.leaver.pk):
            tell(admin, keeper, f"{game} is waiting for a game master.", link, "Name one")
    for seat in fate.other_seats:
        runs = seat.role == Membership.Role.MASTER
        if runs or fate.runs:
            told = f"{words} You now look after {staying}." if runs and staying else words
            tell(seat.user, keeper, told, game.get_absolute_url(), "Open the game")
