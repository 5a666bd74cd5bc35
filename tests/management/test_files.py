import json
import re
import shlex
from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.exchange.export import FORMATS
from characters.models import Change, Game, Weapon
from rules.character import Character
from rules.gamefile import key_of
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.parts import Nested, Rows, kinds_of
from rules.report import game_report
from tests.exchange.samples import EXAMPLES, GAME, WEAPONS
from tests.factories import UserFactory, starter_file

pytestmark = [pytest.mark.django_db, pytest.mark.database]
MANUAL = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
OF_WEAPONS = "--game 'worked EXAMPLES' --kind weapons"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_bytes((EXAMPLES / "game.json").read_bytes())


def run(line, **files):
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    out = StringIO()
    call_command(*shlex.split(line), stdout=out, stderr=StringIO())
    return out.getvalue()


def test_the_manual_shows_what_the_commands_print():
    for name, text in re.findall(r"This is `(.+?)`.*\n\n```\w+\n([^`]+)```", MANUAL):
        Path(name).write_text(text, encoding="utf-8")
    steps = re.findall(r"\$ python manage.py (.*)\n([^$`]*)", MANUAL)
    assert len(steps) == 3
    for line, printed in steps:
        assert run(line) == printed


def test_the_manual_lists_every_key():
    def keys(part):
        for name, kind in kinds_of(part).items():
            yield key_of(name)
            if isinstance(kind, Rows | Nested) and name != "rules":
                yield from keys(kind.of)

    assert [key for key in keys(type(GAME)) if f"`{key}`" not in MANUAL] == []


@pytest.mark.parametrize("game", [GAME, starter_file()], ids=["examples", "starter"])
def test_export_import_export_gives_the_same_file_and_sheets(game):
    run("import_game given", given=write_game(game))
    name = shlex.quote(game.name)
    first = run(f"export_game {name}#1")
    run("import_game again", again=first)
    assert run(f"export_game {name}#{Game.objects.filter(name=game.name).count()}") == first
    assert read_game(first) == (game, [])
    assert game_report(read_game(first)[0]) == game_report(game)


def test_a_game_is_run_by_its_owner_or_else_by_staff():
    owner, staff = UserFactory(username="Mara"), UserFactory(is_staff=True)
    run("import_game game.json --owner mara")
    run("import_game game.json")
    owned, ownerless = Game.objects.order_by("pk")
    assert (owned.is_run_by(owner), owned.is_run_by(staff)) == (True, False)
    assert (ownerless.is_run_by(owner), ownerless.is_run_by(staff)) == (False, True)
    with pytest.raises(CommandError, match=r"Worked examples#1 .*Mara.*\n.*#2 .*site staff"):
        run("export_game 'Worked examples'")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import_game game.json --owner nobody", "No user"),
        ("import_game absent.json", "absent.json"),
        ("import_game portrait", "portrait of Plain human"),
        ("import_game bad", "Use import_equipment"),
        (f"import_equipment bad {OF_WEAPONS} --encoding klingon", "not an encoding"),
        ("sheet game.json --output game.json", "is the game file"),
        ("sheet game.json --output x --character A --pdf y", "--pdf OUT"),
        ("export_game 'Worked exampels'", "did you mean"),
        (f"import_equipment bad {OF_WEAPONS}", "cell B3"),
        (f"import_equipment bad {OF_WEAPONS} --coin gp", "like sp=0.1"),
        ("import_equipment bad --game 'Worked examples' --kind hats", "weapons, armor or gear"),
        (f"export_equipment {OF_WEAPONS} --output list.pdf", ".xlsx, .csv or .tsv"),
        (f"export_equipment {OF_WEAPONS} --output absent/list.csv", "absent"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(starter, line, cause):
    run("import_game game.json")
    pictured = json.loads(Path("game.json").read_bytes())
    pictured["characters"][0]["portrait"] = "data:image/png;base64,AAAA"
    before = Change.objects.count(), Game.objects.count()
    with pytest.raises(CommandError, match=cause):
        run(line, bad="name,mass\nPike,3\nSword,heavy", portrait=json.dumps(pictured))
    assert (Change.objects.count(), Game.objects.count()) == before


@pytest.mark.parametrize(
    "line",
    [
        'export_game "Zoë\'s 🐺"',
        "sheet zoe",
        "odds zoe Zoë Zoë --weapon Bite",
    ],
)
def test_json_is_printed_in_ascii_or_written_in_utf8(line):
    wolf = Character(name="Zoë", template="Wolf")
    run("import_game zoe", zoe=write_game(replace(GAME, name="Zoë’s 🐺", characters=(wolf,))))
    printed = run(line)
    assert printed.isascii()
    assert run(f"{line} --output out") == ""
    written = Path("out").read_bytes().decode()
    assert json.loads(written) == json.loads(printed)
    assert "\\u" not in written


def test_a_legacy_encoding_is_named_or_else_refused():
    run("import_game game.json")
    line = shlex.split(f"import_equipment {OF_WEAPONS} --dry-run")

    def said(*more):
        out, err = StringIO(), StringIO()
        call_command(*line, str(EXAMPLES / "cyrillic-1251.csv"), *more, stdout=out, stderr=err)
        return out.getvalue().splitlines()[0], err.getvalue()

    assert said("--encoding", "windows-1251") == ("Added Верёвка", "")
    with pytest.raises(CommandError, match=r"Line 2 is not Unicode.*--encoding"):
        said()


def test_a_stray_byte_is_shown_and_nothing_is_stored():
    run("import_game game.json")
    stray = EXAMPLES / "lists/stray-byte.csv"
    with pytest.raises(CommandError, match=r"Line 3 is not Unicode.*“Cook’s pot,1”"):
        call_command("import_equipment", stray, "--game", "Worked examples", "--kind", "weapons")
    assert not Weapon.objects.filter(name__endswith=" oil").exists()


def test_a_game_file_that_is_not_unicode_needs_its_encoding_named():
    document = {"format": "mano-a-mano", "version": 1, "name": "Брод"}
    Path("old.json").write_bytes(json.dumps(document, ensure_ascii=False).encode("cp1251"))
    with pytest.raises(CommandError, match=r"Line 1 is not Unicode.*--encoding"):
        run("import_game old.json")
    assert "Imported Брод" in run("import_game old.json --encoding Windows-1251")


def test_coins_are_given_their_worth_and_bad_rows_are_skipped():
    run("import_game game.json")
    text = "Name,Cost,Mass\nPike,1 gp 5 sp,3\nFlail,2 gp,heavy"
    with pytest.raises(CommandError, match="what one “sp” is worth"):
        run(f"import_equipment list {OF_WEAPONS} --coin gp=20", list=text)
    printed = run(f"import_equipment list {OF_WEAPONS} --coin GP=20 --coin sp=1/2 --skip-errors")
    assert printed == "Added Pike\n1 added, 0 changed, 0 unchanged, 1 skipped.\n"
    assert Weapon.objects.get(name="Pike").cost == 22.5


def test_a_dry_run_reports_and_saves_nothing():
    run("import_game game.json")
    assert "3 added" in run(f"import_equipment list {OF_WEAPONS} --dry-run", list=WEAPONS)
    assert not Weapon.objects.filter(name="Épée").exists()


@pytest.mark.parametrize("format", FORMATS)
def test_a_list_imported_twice_or_exported_and_imported_changes_nothing(format):
    run("import_game game.json")
    run(f"import_equipment list {OF_WEAPONS}", list=WEAPONS + "=1+1,,,1/3")
    history = Change.objects.count()
    assert run(f"import_equipment list {OF_WEAPONS}") == "0 added, 0 changed, 4 unchanged.\n"
    run(f"export_equipment {OF_WEAPONS} --output out.{format}")
    again = run(f"import_equipment out.{format} {OF_WEAPONS}")
    assert (again, Change.objects.count()) == ("0 added, 0 changed, 9 unchanged.\n", history)


def test_queries_grow_by_batches_not_rows(starter):
    run("import_game game.json")
    for mass, outcome in ((1, "1,000 added"), (2, "1,000 changed")):
        rows = "".join(f"Pike {n},{mass},Law\n" for n in range(1000))
        with CaptureQueriesContext(connection) as queries:
            printed = run(f"import_equipment list {OF_WEAPONS}", list=f"name,mass,ability\n{rows}")
        assert outcome in printed
        assert len(queries) < 70
