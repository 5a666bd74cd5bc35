"""A game follows a setting: it takes an edition, or undoes that."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction

from characters.models import Change, Following, Game, Publication, TakenUpdate, User
from characters.operations.removal import lock_for_removal
from characters.operations.starter import starter_identities
from characters.operations.update_news import record_taken, record_undone
from characters.storage.editions import packed, unpacked
from characters.storage.keyed import follower, provided_by, stamp_of_follower
from characters.storage.portraits import cleaned_game
from characters.storage.record import Edit, Outdated, locked
from characters.storage.update_undo import Undoing
from characters.storage.updating import Updating
from characters.workers import progress
from rules import game
from rules.editions import update as editions
from rules.editions.lines import OURS, Update
from rules.editions.matching import Choices
from rules.editions.places import by_place
from rules.editions.values import Answers
from rules.game import KEYED_LISTS, MOST_FOLLOWED
from rules.spelling import Refused

MOST_UNDONE = 5  # updates of one setting that a game can go back through
ALREADY_UNDONE = "That update has already been undone."
FORMER = ("number", "name", "author", "digest", "links")


@dataclass(frozen=True)
class UpdatePlan:
    stored: Game
    stamp: str  # of the game as it was compared
    following: Following | None  # None if this begins it
    edition: game.Game
    leads: bool
    update: Update
    own: game.Game  # as it was compared

    @property
    def is_taken(self) -> bool:
        return bool(self.following and self.following.number == self.edition.imprint.edition)


def following_of(stored: Game, identity: str) -> Following | None:
    return stored.followings.filter(identity=identity).first()


def plan(
    stored: Game, file: game.Game, answers: Answers | None = None, usual: str = OURS
) -> UpdatePlan:
    """What taking an edition would do. If the game does not follow its setting, it would begin."""
    if not file.setting:
        raise Refused(
            "This file is a game's own, and not an edition of what that game follows."
            if file.follows
            else 'This file is not an edition: it has no "setting" with an "id" and an "edition".'
        )
    stored, identity = Game.objects.get(pk=stored.pk), file.setting.id
    _refuse_archived(stored)
    if Publication.objects.filter(game=stored, identity=identity).exists():
        raise Refused(f"This setting is published from {stored}, and a game cannot follow itself.")
    stamp, edition = stamp_of_follower(stored), editions.as_edition(file)
    with _reading(stored, stamp):
        following = following_of(stored, identity)
        others = _others_than(stored, identity)
        if following:
            editions.check_follows(unpacked(following), edition)
            if following.number == file.setting.edition:  # Taking it twice changes nothing.
                edition = unpacked(following)
        elif len(others) >= MOST_FOLLOWED:
            raise Refused(
                f"A game follows at most {MOST_FOLLOWED} settings. Stop following one first."
            )
        own, provided = follower(stored, following), set(provided_by(others))
    edition, choices = cleaned_game(edition), Choices(answers or {}, usual, provided=provided)
    starters = set() if following else starter_identities()
    if identity in starters:
        alike = KEYED_LISTS if all(each.identity in starters for each in others) else ()
        choices = replace(choices, alike=alike, blanks=_too_old_for(own.game))
    progress.report("Comparing")
    update = editions.update(own, edition, choices)
    return UpdatePlan(stored, stamp, following, edition, own.leads, update, own.game)


def _too_old_for(own: game.Game) -> list[str]:
    """What the first starter games lacked. None of it changes a number on a sheet.

    A game that has one of these anywhere has had the choice, so its blanks are its own.
    """
    had = {
        "holds": any(each.holds is not None for each in own.gear),
        "ammunition": any(each.ammunition for each in own.weapons),
        "cost": any(each.cost is not None for each in own.item.values()),
        "kit": any(each.kit for each in own.occupations),
        "coins": any(each.coins for each in own.occupations),
    }
    return ["emblem", *(name for name in had if not had[name])]


def take(planned: UpdatePlan, author: User | None) -> TakenUpdate | None:
    """It lands whole or not at all. None if the game has this edition already."""
    if planned.is_taken:
        return None
    stored, edition, title = planned.stored, planned.edition, planned.edition.edition_title
    words = f"Took {title}" if planned.following else f"Began to follow {title}"
    edit = Edit(author, act=Change.Act.UPDATE, note=f"From {title}")
    with _reading(stored, planned.stamp):
        updating = Updating(stored, planned.update, edit)
        taken = _what_undoes(planned, updating, edit)
    columns = packed(edition) | {"links": updating.links, "leads": planned.leads}
    progress.report("Saving")
    with transaction.atomic():
        _check_stamp(locked(Game, stored.pk), planned.stamp)
        updating.write()
        taken.following, _ = Following.objects.update_or_create(
            game=stored, identity=edition.imprint.id, defaults=columns
        )
        taken.save()
        updates = taken.following.updates
        too_old = list(updates.values_list("pk", flat=True)[MOST_UNDONE:])
        updates.filter(pk__in=too_old).delete()
        record_taken(updating.game, edit, words, planned.update.lines)
    return taken


def _what_undoes(planned: UpdatePlan, updating: Updating, edit: Edit) -> TakenUpdate:
    old, chapters = planned.following, planned.stored.notes.chapters()
    return TakenUpdate(
        run=edit.id,
        former={name: getattr(old, name) for name in FORMER} if old else {},
        former_file=bytes(old.file) if old else b"",
        paths=updating.paths,
        added=tuple(updating.places[place] for place in planned.update.added),
        chapters=(tuple(chapters.values_list("pk", flat=True)), updating.chapters),
    )


class Undone(NamedTuple):
    left: list[str]  # values that someone has changed since
    kept: list[str]  # what it added, and that is in use or edited, so is only retired


def in_the_way_of(taken: TakenUpdate, following: Following) -> str:
    """Only a setting's latest update can be undone, and then the one before it."""
    if following.updates.filter(pk__gt=taken.pk).exists():
        return f"The game has since taken {following}. Undo that first."
    return ""


def undo(taken: TakenUpdate, author: User | None) -> Undone:
    stored = Game.objects.filter(followings__updates=taken.pk).first()
    if stored is None:
        raise Refused(ALREADY_UNDONE)
    _refuse_archived(stored)
    stamp = stamp_of_follower(stored)
    with _reading(stored, stamp):
        following = stored.followings.get(updates=taken.pk)
        if why_not := in_the_way_of(taken, following):
            raise Refused(why_not)
        title = f"edition {following.number} of {following.name}"
        edit = Edit(author, act=Change.Act.UPDATE, target=taken.run, note=f"From undoing {title}")
        provided = set(provided_by(_others_than(stored, following.identity)))
        undoing = Undoing(stored, taken, edit, provided)
        former = _former(following, taken, undoing.deleted) if taken.former else None
    with transaction.atomic():
        _check_stamp(lock_for_removal(stored.pk, {None}), stamp)
        undoing.write()
        if former:
            Following.objects.filter(pk=following.pk).update(**former)
            TakenUpdate.objects.filter(pk=taken.pk).delete()
        else:
            following.delete()
        undone = Undone(undoing.left, list(undoing.kept.values()))
        record_undone(undoing.game, edit, f"Undid {title}", *undone)
    return undone


def _former(following: Following, taken: TakenUpdate, deleted: set[str]) -> dict[str, object]:
    """Its columns as they were. What an undo could not delete stays linked, for the next time."""
    links = taken.former["links"]
    in_edition = {place for place, _ in by_place(unpacked(following))}
    staying, linked = set(taken.added) - deleted, set(links.values())
    kept = {
        place: own
        for place, own in following.links.items()
        if own in staying or not (place in in_edition or own in linked)
    }
    return {**taken.former, "file": taken.former_file, "links": kept | links}


def _others_than(stored: Game, identity: str) -> list[Following]:
    return list(stored.followings.exclude(identity=identity))


def _refuse_archived(stored: Game) -> None:
    if stored.archived:
        raise Refused(f"{stored} is archived, and stays as it is until it is in play again.")


@contextmanager
def _reading(stored: Game, stamp: str) -> Iterator[None]:
    """Without the lock, so what one query names may be gone by the next."""
    try:
        yield
    except (KeyError, ObjectDoesNotExist):
        _check_stamp(Game.objects.get(pk=stored.pk), stamp)
        raise


def _check_stamp(latest: Game, stamp: str) -> None:
    if stamp_of_follower(latest) != stamp:
        raise Outdated
