import json
from dataclasses import replace
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from rules.game import Game
from rules.gamefile.writer import write_game
from rules.ruleset import Ruleset
from tests.rules.builders import GAME, HUMAN

SAMPLES = sorted((settings.BASE_DIR / "fixtures").glob("*.json"))


def check(file):
    out = StringIO()
    call_command("check_game", str(file), stdout=out)
    return json.loads(out.getvalue())


@pytest.mark.parametrize("file", SAMPLES, ids=lambda file: file.name)
def test_the_samples_have_no_flaws(file):
    assert check(file) == []


def test_flaws_are_printed_in_the_games_own_cp_and_are_no_error(tmp_path):
    game = Game(name="Lean", abilities=GAME.abilities, templates=(HUMAN,))
    file = tmp_path / "lean.json"
    file.write_text(write_game(replace(game, rules=Ruleset.of(budget=2, cp_unit=10))), "utf-8")
    words = "It is playable, but costs 30 CP. The budget is 20 CP."
    assert check(file) == [{"code": "template_unaffordable", "about": "Human", "words": words}]


def test_a_bad_file_is_an_error(tmp_path):
    (tmp_path / "bad.json").write_text("{")
    for name in ("bad.json", "missing.json"):
        with pytest.raises(CommandError):
            check(tmp_path / name)
