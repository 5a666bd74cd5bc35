"""A game follows a setting: it takes an edition, undoes that, or puts one entry back."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import transaction

from characters.models import Change, Following, Game, Publication, TakenUpdate, User
from characters.operations.notices import tell
from characters.operations.starter import starter_identities
from characters.storage.editions import (
    follower,
    packed,
    provided_by,
    stamp_of_follower,
    unpacked,
)
from characters.storage.portraits import cleaned_game
from characters.storage.record import Edit, Outdated, locked
from characters.storage.update_undo import Undoing
from characters.storage.updating import Updating
from characters.workers import progress
from rules import game
from rules.editions import update as editions
from rules.editions.lines import OURS, Update
from rules.editions.matching import Choices
from rules.editions.values import Answers
from rules.game import KEYED_LISTS, MOST_FOLLOWED
from rules.spelling import Refused

MOST_UNDONE = 5  # updates of one setting that a game can go back through
# The first starter games had none of these, and none of them changes a number on a sheet.
CAME_LATER = ("holds", "ammunition", "emblem")
FORMER = ("number", "name", "author", "digest", "links")


@dataclass(frozen=True)
class Plan:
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
    return stored.followings.defer("file").filter(identity=identity).first()


def plan(stored: Game, file: game.Game, answers: Answers | None = None, usual: str = OURS) -> Plan:
    """What taking an edition would do. If the game does not follow its setting, it would begin."""
    if not file.setting:
        raise Refused('This file is not an edition of a setting: it has no "setting".')
    stored = Game.objects.get(pk=stored.pk)
    if stored.archived:
        raise Refused(f"{stored} is archived, so it takes no editions until it is in play again.")
    if Publication.objects.filter(game=stored, identity=file.setting.id).exists():
        raise Refused(f"This setting is published from {stored}, and a game cannot follow itself.")
    stamp, edition = stamp_of_follower(stored), editions.as_edition(file)
    following = following_of(stored, file.setting.id)
    others = list(stored.followings.defer("file").exclude(identity=file.setting.id))
    if following:
        editions.check_follows(unpacked(following), edition)
        if following.number == file.setting.edition:  # Taking it twice changes nothing.
            edition = unpacked(following)
    elif len(others) >= MOST_FOLLOWED:
        raise Refused(f"A game follows at most {MOST_FOLLOWED} settings. Stop following one first.")
    edition, own = cleaned_game(edition), follower(stored, following)
    progress.report("Comparing")
    choices = Choices(answers or {}, usual, provided=set(provided_by(others)))
    if not following and file.setting.id in (starters := starter_identities()):
        alike = KEYED_LISTS if all(each.identity in starters for each in others) else ()
        choices = replace(choices, alike=alike, blanks=CAME_LATER)
    update = editions.update(own, edition, choices)
    return Plan(stored, stamp, following, edition, own.leads, update, own.game)


def take(planned: Plan, author: User | None) -> TakenUpdate | None:
    """It lands whole or not at all. None if the game has this edition already."""
    if planned.is_taken:
        return None
    stored, edition, old = planned.stored, planned.edition, planned.following
    title = f"edition {edition.imprint.edition} of {edition.name}"
    words = f"Took {title}" if old else f"Began to follow {edition.name}"
    edit = Edit(author, act=Change.Act.UPDATE, note=f"From {title}")
    updating = Updating(stored, planned.update, edit)
    links = {place: updating.places[own] for place, own in planned.update.links.items()}
    columns = packed(edition) | {"links": links, "leads": planned.leads}
    taken = TakenUpdate(
        run=edit.id,
        former={name: getattr(old, name) for name in FORMER} if old else {},
        former_file=bytes(old.file) if old else b"",
        paths=updating.paths,
        added=tuple(updating.places[place] for place in planned.update.added),
        chapters=(tuple(stored.notes.chapters().values_list("pk", flat=True)), updating.chapters),
    )
    progress.report("Saving")
    with transaction.atomic():
        _lock(stored, planned.stamp)
        updating.write()
        taken.following, _ = Following.objects.update_or_create(
            game=stored, identity=edition.imprint.id, defaults=columns
        )
        taken.save()
        updates = taken.following.updates
        updates.filter(pk__in=list(updates.values_list("pk", flat=True)[MOST_UNDONE:])).delete()
        edit.change(updating.game, label=words).save()
        if planned.update.lines:
            _tell_players(stored, author, f"{stored} has taken {title}.")
    return taken


class Undone(NamedTuple):
    left: list[str]  # values that someone has changed since
    kept: list[str]  # what it added, and that is in use or edited, so is only retired


def undo(taken: TakenUpdate, author: User | None) -> Undone:
    """Only a setting's latest update can be undone, and then the one before it."""
    stored = Game.objects.get(pk=taken.following.game_id)
    stamp, following = stamp_of_follower(stored), following_of(stored, taken.following.identity)
    if not following or not following.updates.filter(pk=taken.pk).exists():
        raise Refused("That update has already been undone.")
    if following.updates.filter(pk__gt=taken.pk).exists():
        raise Refused(f"The game has since taken {following}. Undo that first.")
    title = f"edition {following.number} of {following.name}"
    edit = Edit(author, act=Change.Act.UPDATE, target=taken.run, note=f"Undid {title}")
    undoing = Undoing(stored, taken, edit)
    with transaction.atomic():
        _lock(stored, stamp)
        undoing.write()
        if taken.former:
            # What it added and could not delete is known again, should the edition be taken anew.
            links = following.links | taken.former["links"]
            links = {
                p: own
                for p, own in links.items()
                if p in taken.former["links"] or own in taken.added
            }
            former = taken.former | {"file": taken.former_file, "links": links}
            Following.objects.filter(pk=following.pk).update(**former)
            TakenUpdate.objects.filter(pk=taken.pk).delete()
        else:
            following.delete()
        edit.change(undoing.game, label=f"Went back from {title}").save()
        if taken.paths or taken.added:
            _tell_players(stored, author, f"{stored} has gone back from {title}.")
    return Undone(undoing.left, undoing.kept)


def _lock(stored: Game, stamp: str) -> None:
    if stamp_of_follower(locked(Game, stored.pk)) != stamp:
        raise Outdated


def _tell_players(stored: Game, author: User | None, words: str) -> None:
    for seat in stored.memberships.select_related("user"):
        tell(seat.user, author, words, stored.get_absolute_url(), "Open the game")
