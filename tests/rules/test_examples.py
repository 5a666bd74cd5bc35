"""The worked examples come from a separate implementation of the rules."""

import json
from dataclasses import replace

import pytest

from rules.gamefile.reader import read_game
from rules.report import game_report
from rules.ruleset import PRESETS, Ruleset
from tests.rules.builders import EXAMPLES, GAME


@pytest.mark.parametrize("preset", PRESETS)
def test_the_report_matches_the_worked_example(preset):
    expected = json.loads((EXAMPLES / f"sheets-{preset}.json").read_bytes())
    report = game_report(replace(GAME, rules=Ruleset.of(preset)))
    # As text, so that 1 is not taken for true.
    assert json.dumps(report, sort_keys=True, indent=1) == json.dumps(
        expected, sort_keys=True, indent=1
    )


@pytest.mark.parametrize("subject", ["belongings", "traits"])
def test_the_report_matches_the_worked_example_of(subject):
    game, warnings = read_game((EXAMPLES / f"{subject}.json").read_bytes())
    expected = json.loads((EXAMPLES / f"sheets-{subject}.json").read_bytes())
    assert warnings == []
    assert json.dumps(game_report(game), sort_keys=True) == json.dumps(expected, sort_keys=True)
