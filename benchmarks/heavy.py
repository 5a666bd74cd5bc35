"""What a person waits for: a PDF, and a duel and a forecast under the slowest rules."""

from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from itertools import count

from django.conf import settings
from django.core.management import call_command
from django.urls import reverse

from benchmarks.encounters import sides
from benchmarks.measuring import Measurement, Work, beside_edits, in_turns, ratio, timed
from benchmarks.samples import SampleGame, sample_game
from characters.operations.starter import starter_file
from characters.storage.copier import add_game
from rules.gamefile.writer import write_game
from rules.ruleset import Ruleset

RULES = Ruleset.of("hack-and-slash")


def _duels(sample: SampleGame) -> Work:
    """A ready-made character meets their double: an even match takes the most duels to call."""
    game = add_game(replace(starter_file(), rules=RULES), sample.master)
    url = reverse("odds:duel", args=[game.pk])
    knight = f"c{game.characters.earliest('pk').pk}"
    seeds = count(1)

    def duel() -> None:
        assert "±" in sample.player.get(url, one=knight, two=knight, seed=next(seeds))

    return duel


def _forecasts() -> Work:
    party, foes = sides(11)
    file = settings.DATA_DIR / "forecast.json"
    game = replace(starter_file(), rules=RULES, characters=(*party, *foes))
    file.write_text(write_game(game), encoding="utf-8")
    names = {"party": [each.name for each in party], "foes": [each.name for each in foes]}
    seeds = count()
    return lambda: call_command("forecast", file, **names, seed=next(seeds), stdout=StringIO())


def measure() -> Iterator[Measurement]:
    usual = sample_game()
    edit = usual.typist().edit
    url = reverse("printing:character_pdf", args=[usual.character.pk])

    def print_sheet() -> None:
        assert usual.player.get(url).startswith("%PDF")

    def print_after_an_edit() -> float:
        edit()  # Or typst would hand back the layout that it remembers.
        return timed(print_sheet)()

    seconds, base = in_turns(print_after_an_edit, timed(edit), rounds=15)
    yield ratio("A sheet’s PDF", seconds, "an edit", base)
    yield beside_edits(f"A duel, {RULES.title}", _duels(usual), edit, most=100, rounds=3)
    work = f"A forecast of 4 against 7, {RULES.title}"
    yield beside_edits(work, _forecasts(), edit, most=200, rounds=3)
