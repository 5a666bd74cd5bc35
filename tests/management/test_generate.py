from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.sheet import make_sheet
from tests.factories import starter_file

GAME = starter_file()


@pytest.fixture
def generate(tmp_path):
    """Runs it on the starter game, changed as told. Gives what it prints, and its warnings."""

    def run(*args, **changes):
        file, out, err = tmp_path / "game.json", StringIO(), StringIO()
        file.write_text(write_game(replace(GAME, **changes)), "utf-8")
        call_command("generate", str(file), *args, stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run


def sheets(printed):
    game, _ = read_game(printed[0])
    assert replace(game, characters=()) == replace(GAME, characters=())
    return [make_sheet(game, each) for each in game.characters]


def test_it_prints_the_game_with_one_legal_player_character(generate):
    printed = generate("--template", "human", "--occupation", "KNIGHT")
    (knight,) = sheets(printed)
    assert (knight.name, knight.character.occupations) == ("Human Knight", ("Knight",))
    assert (knight.character.npc, knight.problems, knight.cp.total.number) == (False, (), 25)
    usual = ("--aim", "trade", "--seed", "0", "--count", "1")
    assert generate("--template", "Human", "--occupation", "Knight", *usual) == printed


def test_a_budget_makes_them_the_game_masters_and_a_seed_makes_others(generate):
    args = ("--template", "Goblin", "--budget", "40", "--count", "3", "--aim", "melee")
    goblins = sheets(generate(*args))
    assert [(each.name, each.character.npc, each.cp.total.number) for each in goblins] == [
        (f"Goblin {n}", True, 40) for n in (1, 2, 3)
    ]
    assert generate(*args, "--seed", str(2**40)) != generate(*args)


def test_an_unplayable_template_is_the_game_masters_and_notes_go_to_standard_error(generate):
    printed = generate("--template", "Wolf")
    assert [(each.character.npc, each.cp.total.number) for each in sheets(printed)] == [(True, 25)]
    assert "No weapon fits" in printed[1]


def test_it_writes_a_file(generate, tmp_path):
    assert generate("--template", "Elf", "--output", str(tmp_path / "out.json")) == ("", "")
    assert (tmp_path / "out.json").read_text("utf-8") == generate("--template", "Elf")[0]


@pytest.mark.parametrize(
    ("args", "changes", "message"),
    [
        (["--template", "Hmuan"], {}, 'did you mean "Human"'),
        (["--template", "Bear"], {}, "The least it takes is 36 CP"),
        (["--occupation", "Captain"], {}, "closed to new characters"),
        (["--occupation", "Knight", "--budget", "11"], {}, "The least it takes is 12 CP"),
        (["--occupation", "Knight"], {"rules": replace(GAME.rules, max_occupations=0)}, "at most"),
        (
            [],
            {"templates": (replace(GAME.templates[0], retired=True),), "characters": ()},
            "retired",
        ),
        (["--aim", "magic"], {}, "--aim: .*melee"),
        (["--budget", "lots"], {}, "--budget: .*not a number"),
        (["--count", "0"], {}, "--count: .*from 1 to 1000"),
        (["--seed", "1.5"], {}, "--seed: .*not a whole number"),
    ],
)
def test_it_says_why_it_cannot(generate, args, changes, message):
    with pytest.raises(CommandError, match=message) as refusal:
        generate("--template", "Human", *args, **changes)
    assert refusal.value.returncode == 1
