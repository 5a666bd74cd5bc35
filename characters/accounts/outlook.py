"""What erasing someone would do in each game, by name."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from characters.models import LISTS, Character, Game, Template, User
from characters.operations.erasing.fates import Fate, Phase, games_of
from characters.operations.roles import obstacle
from rules.names import listed, some_of
from rules.numbers import count

MOST_NAMED = 8


class Outlook(NamedTuple):
    game: Game
    goes: bool
    waits: bool  # for a game master
    fighting: bool  # A fight is on.
    passes_to: str
    players: list[tuple[int, str]]  # who could run it
    lost: str
    cast: str
    needed: str
    withdrawn: str

    @property
    def mark(self) -> list[Any]:
        """All that the page shows, for the press to name."""
        return [self.game.pk, self.game.name, *self[1:]]


def outlooks_of(leaver: User) -> list[Outlook]:
    return [_outlook(Fate(game, leaver)) for game in games_of(leaver)]


def _outlook(fate: Fate) -> Outlook:
    game = fate.game
    heirs = [str(each) for each in fate.masters] or ["site staff"]
    seats = fate.other_seats if fate.needs_master else []
    return Outlook(
        game,
        goes=fate.goes,
        waits=fate.needs_master,
        fighting=fate.needs_master and game.encounters.filter(phase=Phase.RUNNING).exists(),
        passes_to=some_of(heirs) if fate.runs and not (fate.goes or fate.needs_master) else "",
        players=[(s.user_id, str(s.user)) for s in seats if s.user.is_active and not obstacle(s)],
        lost=_lost(fate),
        cast="" if fate.goes else _named(Character.objects.filter(pk__in=fate.cast)),
        needed="" if fate.goes else _named(Character.objects.filter(pk__in=fate.needed)),
        withdrawn=str(fate.withdrawn or ""),
    )


def _names(things: QuerySet[Any]) -> list[str]:
    return list(things.order_by("sort_key", "pk").values_list("name", flat=True))


def _named(things: QuerySet[Any]) -> str:
    return some_of(_names(things), MOST_NAMED)


def _first(names: list[str], noun: str) -> list[str]:
    more = len(names) - MOST_NAMED
    return names if more < 2 else [*names[:MOST_NAMED], count(more, f"more {noun}")]


def _lost(fate: Fate) -> str:
    """Entries that others use are among these, and the page says that such ones stay."""
    own = {"game": fate.game, "owner": fate.leaver}
    things = _first(_names(fate.lost_characters.filter(trashed=False)), "character")
    templates = _names(Template.objects.filter(**own))
    things += _first([f"the template {name}" for name in templates], "template")
    counts = {
        "note": fate.lost_notes.count(),
        "encounter": fate.game.encounters.filter(owner=fate.leaver).count(),
    }
    things += [count(number, noun) for noun, number in counts.items() if number]
    others = (each for each in LISTS.values() if each is not Template)
    if entries := sum(each.objects.filter(**own).count() for each in others):
        things.append(f"{entries:,} private {'entry' if entries == 1 else 'entries'}")
    if trashed := fate.lost_characters.filter(trashed=True).count():
        things.append(f"{count(trashed, 'character')} in the trash")
    return listed(things)
