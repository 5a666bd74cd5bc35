"""The odds panel and the duel page, each beside a plain edit."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from django.urls import reverse

from benchmarks.measuring import Row, beside_edits, compare
from benchmarks.samples import Table, table
from characters.operations.starter import starter_file
from characters.storage.copier import add_game
from rules.ruleset import PRESETS, Ruleset


def duel_row(usual: Table, rules: Ruleset) -> Row:
    """A ready-made character meets their double: an even match takes the most duels to call."""
    game = add_game(replace(starter_file(), rules=rules), usual.owner)
    url, seeds = reverse("odds:duel", args=[game.pk]), count(1)
    knight, edit = f"c{game.characters.earliest('pk').pk}", usual.typist().edit

    def duel() -> None:
        assert "±" in usual.player.get(url, one=knight, two=knight, seed=next(seeds))

    return beside_edits(f"A duel to ±2 points, {rules.title}", duel, edit, most=100, rounds=7)


def measure() -> Iterator[Row]:
    usual, watched = table(), table(characters=2)
    opponent = f"c{watched.game.characters.latest('pk').pk}"
    with_odds = watched.typist(odds="yes", opponent=opponent).edit
    assert any("o-odds-" in with_odds() for _ in range(3))
    work = "An edit with the odds panel open"
    yield compare(work, with_odds, "closed", usual.typist().edit, most=1.5, rounds=200)
    for preset in PRESETS:
        yield duel_row(usual, Ruleset.of(preset=preset))
