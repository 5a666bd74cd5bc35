"""Someone's games in lots, each small enough for one download."""

from collections import Counter
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Length

from characters.models import LISTS, Character, Edition, Game, Note, Portrait, User
from characters.operations.erasing.fates import games_of

MOST_BYTES = 100 * 10**6  # of a lot's files, as estimated. A game that has more is a lot by itself.
# A character counts for more than it weighs, since its sheet is worked out.
BYTES: dict[Any, int] = {Character: 20_000, Note: 2000} | dict.fromkeys(LISTS.values(), 1000)


def editions_of(person: User) -> QuerySet[Edition]:
    """Those of the games that they run, and any other of theirs that is still in print."""
    run = Game.objects.run_by(person).filter(memberships__user=person)
    own = Q(publication__publisher=person, publication__withdrawn=False)
    return Edition.objects.filter(Q(publication__game__in=run) | own)


def volumes_of(person: User) -> list[list[Game]]:
    """There is always one, if only for the account's details."""
    published = Game.objects.filter(pk__in=editions_of(person).values("publication__game"))
    games = sorted({*games_of(person), *published}, key=lambda each: each.pk)
    sizes = _sizes(person, [each.pk for each in games])
    volumes, room = [list[Game]()], MOST_BYTES
    for game in games:
        if volumes[-1] and sizes[game.pk] > room:
            volumes, room = [*volumes, []], MOST_BYTES
        volumes[-1].append(game)
        room -= sizes[game.pk]
    return volumes


def _sizes(person: User, games: list[int]) -> Counter[int]:
    sizes = Counter[int]()

    def add(rows: QuerySet[Any], game: str, size: Any) -> None:
        sizes.update(dict(rows.order_by().values_list(game).annotate(size=size)))

    def theirs(of: str = "") -> Q:
        """What others have in the starter game is in nobody else's file."""
        own = Q(**{f"{of}game__starter": False}) | Q(**{f"{of}owner": person})
        return own & Q(**{f"{of}game__in": games})

    for model, each in BYTES.items():
        add(model.objects.filter(theirs()), "game", Count("pk") * each)
    for of in ("character__", "template__"):
        add(Portrait.objects.filter(theirs(of)), f"{of}game", Sum(Length("image")))
    add(editions_of(person), "publication__game", Sum(Length("file")))
    return sizes
