"""Takes a person's name off the covers of games and editions, and off followers' copies."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from characters.models import (
    Change,
    Edition,
    Following,
    Game,
    Membership,
    Publication,
    TakenUpdate,
    User,
)
from characters.models.entry import touch_catalogue
from characters.models.user import FORMER_PLAYER
from characters.storage.record import locked
from characters.storage.updating import GAME
from characters.workers import pool
from characters.workers.bylines import unsigned, unsigned_edition
from rules.digests import digest_of
from rules.names import name_key


def _with_followers(games: Collection[int]) -> set[int]:
    """These, the games that follow their settings, those that follow theirs, and so on."""
    found, latest = set(games), set(games)
    while latest:
        settings = Publication.objects.filter(game__in=latest, game__starter=False)
        followings = Following.objects.filter(identity__in=settings.values("identity"))
        latest = set(followings.values_list("game", flat=True)) - found
        found |= latest
    return found


def unsign(leaver: User, nearby: Collection[int], keys: Collection[str]) -> None:
    """`keys` are those of their names. A byline is typed, so it is theirs only if they used it.

    A game `nearby` may have a copy of their cover, unless someone else has published it.
    """
    lines = Change.objects.of(Game)
    signings = lines.filter(Q(field="author") | Q(label__startswith="Published "), author=leaver)
    own = Game.objects.filter(
        Q(pk__in=leaver.memberships.filter(role=Membership.Role.MASTER).values("game"))
        | Q(pk__in=signings.values("object_id"))
    )
    used = {
        *own.values_list("author", flat=True),
        *signings.filter(field="author").values_list("new", flat=True),
        *Edition.objects.filter(publication__game__in=own).values_list("author", flat=True),
    }
    if keys := {name_key(each) for each in used if each}.intersection(keys):
        copies = Game.objects.filter(pk__in=nearby, publication__publisher=None)
        _unsign(_with_followers([*(own | copies).values_list("pk", flat=True)]), keys)


def _unsign(games: Collection[int], keys: Collection[str]) -> None:
    """A game and its copy of an edition lose it alike, so no later update sees a difference."""

    @lru_cache(maxsize=4)  # Most followers have the same file.
    def cleaned(file: bytes) -> bytes:
        return pool.run(unsigned_edition, file, keys)

    published = Publication.objects.filter(game__in=games, game__starter=False)
    followings = Following.objects.filter(game__in=games)
    theirs = followings.filter(identity__in=published.values("identity"))
    signed = [pk for pk, by in followings.values_list("pk", "author") if by != unsigned(by, keys)]
    copies = theirs | followings.filter(pk__in=signed)
    for rows in (Edition.objects.filter(publication__in=published), copies):
        files: QuerySet[Any] = rows.order_by("digest")
        for each in files.only("author", "digest").iterator():
            if (file := cleaned(bytes(each.file))) != bytes(each.file):
                # An update that has landed meanwhile has brought another file.
                files.filter(pk=each.pk, digest=each.digest).update(
                    file=file, digest=digest_of(file), author=unsigned(each.author, keys)
                )
    for taken in TakenUpdate.objects.filter(following__in=copies).iterator(chunk_size=1):
        if taken.former:
            taken.former_file = cleaned(bytes(taken.former_file))
            author = unsigned(taken.former["author"], keys)
            taken.former |= {"author": author, "digest": digest_of(taken.former_file)}
        if values := taken.paths.get(GAME, {}).get("author"):
            taken.paths[GAME]["author"] = [unsigned(each, keys) for each in values]
        TakenUpdate.objects.filter(pk=taken.pk).update(
            former=taken.former, former_file=taken.former_file, paths=taken.paths
        )
    _unsign_covers(games, keys)


def _unsign_covers(games: Collection[int], keys: Collection[str]) -> None:
    for pk, author in Game.objects.filter(pk__in=games).values_list("pk", "author"):
        if author != unsigned(author, keys):
            with transaction.atomic():
                Game.objects.filter(pk=pk, author=author).update(author="")
                touch_catalogue(locked(Game, pk), None)
    for change in Change.objects.of(Game).filter(object_id__in=games, field="author"):
        for value, words in (("old", "was"), ("new", "now")):
            if (author := getattr(change, value)) != unsigned(author, keys):
                Change.objects.filter(pk=change.pk).update(**{value: "", words: FORMER_PLAYER})
