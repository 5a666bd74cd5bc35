"""The list from which a side is chosen."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from characters.compare.sides import CHARACTER, FAMILIES, PLANNED, Side, seen_by, side_of
from characters.models import Anyone, Game
from characters.web import access, lists
from characters.web.forms import whole_number
from characters.web.search import matching
from characters.web.searchable import words_of


def chooser(request: HttpRequest, other: Side | None) -> dict[str, Any]:
    """One game is searched at a time: that of the `other` side, unless another is asked for."""
    games = {game.pk: game for game in access.open_games(request)}
    if other and Game.objects.visible_to(request.user).filter(pk=other.game.pk).exists():
        games.setdefault(other.game.pk, other.game)  # It may be archived.
    usual = games.get(other.game.pk) if other else None
    game = games.get(whole_number(request.GET.get("game"))) or usual or [*games.values()][-1]
    asked = request.GET.get("kind", "")
    family = other.family if other else asked if asked in FAMILIES else next(iter(FAMILIES))
    return {
        "games": list(games.values()),
        "searched": game,
        "family": family,
        "families": FAMILIES,
        "family_name": FAMILIES[family].lower(),
        "results": _matches(request, game, family, other),
        "twin": None if lists.search_text(request) else _twin(other),
    }


def _offered(user: Anyone, game: Game, letter: str) -> QuerySet[Any]:
    kept = {"trashed" if letter == CHARACTER else "retired": False}
    return seen_by(user, letter).filter(game=game, **kept).order_by("sort_key", "pk")


def _matches(request: HttpRequest, game: Game, family: str, other: Side | None) -> Page[Any]:
    user, query = request.user, lists.search_text(request)
    # The kind of the other side comes first.
    letters = sorted(family, key=lambda letter: not other or letter != other.letter)
    things = {letter: _offered(user, game, letter) for letter in letters}
    if query:
        words = {
            (letter, pk): text
            for letter, some in things.items()
            for pk, text in words_of(some, user).items()
        }
        keys = matching(query, words)
    else:
        keys = [(k, pk) for k, some in things.items() for pk in some.values_list("pk", flat=True)]
    taken = other and (other.letter, other.subject.pk)
    paginator = Paginator([key for key in keys if key != taken], lists.PAGE_SIZE)
    page: Page[Any] = paginator.get_page(request.GET.get("page"))
    sides = {
        (letter, subject.pk): Side(letter, subject, user)
        for letter, some in things.items()
        for subject in lists.fetched(some, [pk for each, pk in page if each == letter])
    }
    page.object_list = [sides[key] for key in page if key in sides]
    return page


def _twin(other: Side | None) -> Side | None:
    """A character's planned self, for those who may see it."""
    if not (other and other.letter == CHARACTER):
        return None
    planned = side_of(f"{PLANNED}{other.subject.pk}", other.user)
    return planned if planned and planned.has_plan else None
