import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.rules.fight.arena import EXAMPLES, GAME_FILE


def odds(*args, file=GAME_FILE):
    out = StringIO()
    call_command("odds", str(file), *args, stdout=out, stderr=StringIO())
    return json.loads(out.getvalue())


@pytest.mark.parametrize("case", json.loads((EXAMPLES / "odds.json").read_text("utf-8")))
def test_it_prints_the_worked_examples(case):
    flags = ["--powerful"] if case["powerful"] else []
    printed = odds(case["attacker"], case["defender"], "--weapon", case["weapon"], *flags)
    assert printed == case["odds"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["Plain hmuan", "Plain human", "--weapon", "x"], 'did you mean "Plain human"'),
        (["Plain human", "Plain human", "--weapon", "Sword"], "No weapon on Plain human's sheet"),
        (["Sprite with a stolen knife", "Plain human", "--weapon", "knife"], "It is too big"),
        (
            ["Robber with two blades", "Plain human", "--weapon", "Short Bow", "--powerful"],
            "Short Bow makes no powerful attack",
        ),
    ],
)
def test_it_says_why_there_are_no_odds(args, message):
    with pytest.raises(CommandError, match=message):
        odds(*args)


def test_a_missing_or_broken_file_gets_a_message(tmp_path):
    with pytest.raises(CommandError, match=r"gone\.json: No such file"):
        odds("a", "b", "--weapon", "c", file=tmp_path / "gone.json")
    (tmp_path / "broken.json").write_text("{")
    with pytest.raises(CommandError, match="Not valid JSON"):
        odds("a", "b", "--weapon", "c", file=tmp_path / "broken.json")


def test_namesakes_are_listed_and_picked_by_number(tmp_path):
    game = json.loads(GAME_FILE.read_text("utf-8"))
    game["characters"] = [{"name": "Épée", "template": kind} for kind in ("Human", "Wolf")]
    (file := tmp_path / "twins.json").write_text(json.dumps(game))
    for name in ("épée", "épée#3"):
        with pytest.raises(CommandError, match=r"Épée#1  \(Human\)\n  Épée#2  \(Wolf\)"):
            odds(name, "Épée#1", "--weapon", "Bite", file=file)
    assert odds(" ÉPÉE#2", "Épée#1", "--weapon", "Bite", file=file)["success"] == "7/12"
