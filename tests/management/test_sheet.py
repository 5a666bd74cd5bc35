import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from rules.ruleset import PRESET_NAMES
from tests.printing.samples import EXAMPLES, pages


@pytest.fixture
def game_file(tmp_path):
    def write(**changes):
        path = tmp_path / "game.json"
        path.write_text(json.dumps(json.loads((EXAMPLES / "game.json").read_bytes()) | changes))
        return path

    return write


def run(*args):
    out, err = StringIO(), StringIO()
    call_command("sheet", *map(str, args), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_it_prints_the_worked_examples_without_a_database(game_file, preset):
    out, err = run(game_file(rules={"preset": preset}))
    assert json.loads(out) == json.loads((EXAMPLES / f"sheets-{preset}.json").read_bytes())
    assert err == ""


def test_it_writes_a_pdf_with_the_chosen_tracker(game_file, tmp_path):
    out = tmp_path / "wolf.pdf"
    run(game_file(), "--character", " wounded WOLF", "--pdf", out, "--tracker", "racetrack")
    sheet, mat = pages(out.read_bytes())
    assert sheet.startswith("wounded wolf")
    assert "racetrack" in mat


def test_it_adds_the_back_page_when_asked(game_file, tmp_path):
    out = tmp_path / "wolf.pdf"
    run(game_file(), "--character", "Wounded wolf", "--pdf", out, "--back-page")
    _, back = pages(out.read_bytes())
    assert back.startswith("how to play")


def test_a_number_picks_one_of_two_namesakes(game_file, tmp_path):
    file = game_file(characters=[{"name": "Ann", "template": t} for t in ("Human", "Wolf")])
    with pytest.raises(CommandError, match=r"Ann#2 +\(Wolf\)"):
        run(file, "--character", "Ann", "--pdf", tmp_path / "ann.pdf")
    run(file, "--character", "Ann#2", "--pdf", tmp_path / "ann.pdf")
    assert pages((tmp_path / "ann.pdf").read_bytes())[0].startswith("ann wolf")


def test_letters_that_cannot_print_get_a_warning(game_file, tmp_path):
    file = game_file(characters=[{"name": "A\u0378", "template": "Human"}])
    _, err = run(file, "--character", "A\u0378", "--pdf", tmp_path / "a.pdf")
    assert "U+0378" in err
    assert (tmp_path / "a.pdf").exists()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--pdf", "out.pdf"], "--character"),
        (["--character", "Plain human"], "--pdf"),
        (["--character", "Plane human", "--pdf", "out.pdf"], "Plain human"),
        (["--character", "Plain human", "--pdf", "out.pdf", "--paper", "a5"], "a4 or letter"),
        (["--character", "Plain human", "--pdf", "nowhere/out.pdf"], "nowhere"),
        (["--character", "Plain human", "--pdf", "game.json"], "is the game file"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(game_file, tmp_path, monkeypatch, args, cause):
    file = game_file()
    before = file.read_bytes()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match=cause):
        run(file, *args)
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == before
