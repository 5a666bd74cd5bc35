"""Editions as people write them by hand. What is expected follows from the table of updates."""

import json
from copy import deepcopy
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Game, Gear, Note, Publication, Weapon
from characters.operations.publishing import shipped_starter
from characters.storage.record import amend

pytestmark = [pytest.mark.django_db, pytest.mark.database]
HUMAN = {"name": "Human", "speed": 2, "agility": 5, "absorption": 5, "power": 8}
DUST = {
    "format": "mano-a-mano",
    "version": 1,
    "name": "Dust",
    "abilities": [{"name": "Guns"}],
    "templates": [HUMAN],
    "weapons": [{"name": "Rifle", "key": "r", "ability": "Guns", "reach": 50}],
    "gear": [{"name": "Rope", "mass": 2}, {"name": "Lamp", "mass": 1}],
}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(starter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def edition(number, identity="dust", **lists):
    return deepcopy(DUST) | {"setting": {"id": identity, "edition": number}} | lists


def run(*words, file=None, warnings=""):
    if file is not None:
        Path("file.json").write_text(json.dumps(file))
    out, err = StringIO(), StringIO()
    call_command(*words, stdout=out, stderr=err)
    assert warnings in err.getvalue() if warnings else not err.getvalue()
    return out.getvalue()


def start(file):
    return run("import_game", "file.json", file=file)


def update(file, *options, **more):
    return run("update_game", "Dust", "file.json", *options, file=file, **more).splitlines()


def exported():
    return json.loads(run("export_game", "Dust"))


def change(model, name, /, **values):
    amend(model.objects.get(game__name="Dust", name=name), None, values)


@pytest.fixture
def clashing():
    start(edition(1))
    change(Weapon, "Rifle", reach=60, mass=4)
    return edition(
        2,
        weapons=[{"name": "Carbine", "key": "r", "ability": "Guns", "reach": 70, "attack": 1}],
        gear=[{"name": "Rope", "mass": 2}, {"name": "Tent"}],
    )


@pytest.mark.parametrize(
    ("options", "reach", "outcome"),
    [([], 60, "Kept the game's"), (["--theirs"], 70, "Took the author's")],
)
def test_it_names_each_change_and_each_clash_with_both_values(clashing, options, reach, outcome):
    assert update(clashing, *options) == [
        "Added Tent",
        "Retired Lamp",
        "Changed Carbine: Name Rifle → Carbine; Attack bonus 0 → +1",
        f"Clash in Carbine: Reach: 60 m in the game, 70 m in the edition. {outcome}.",
        "3 changes, 1 clash.",
        "Dust now has edition 2 of Dust.",
    ]
    [weapon] = exported()["weapons"]
    assert (weapon["key"], weapon["reach"], weapon["mass"], weapon["attack"]) == ("r", reach, 4, 1)


def test_a_dry_run_says_the_same_and_only_reads(clashing):
    with CaptureQueriesContext(connection) as queries:
        *lines, last = update(clashing, "--dry-run")
    assert {each["sql"].split()[0] for each in queries} == {"SELECT"}
    assert (lines, last) == (update(clashing)[:-1], "That was a dry run: nothing was saved.")


def test_the_same_edition_again_changes_nothing_whatever_it_now_holds(clashing):
    update(clashing)
    before, told = exported(), ["Dust already has edition 2 of Dust. Nothing was changed."]
    assert update(clashing, "--theirs") == told
    assert update(edition(2), warnings='Raise its "edition"') == told
    assert exported() == before


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (edition(1), "edition 1 of Dust, and the game already has edition 2"),
        (edition(3, "sand"), "“sand”., but Dust follows another setting: Dust .id “dust”"),
        (DUST, "not an edition"),
        (edition(0), r"setting\.edition"),
        (edition(3, ""), r"setting\.id"),
        (edition(3, gear=[{"name": "A", "key": 1}, {"name": "B", "key": "1"}]), r"gear\[1\]\.key"),
        (edition(3, gear=[{"name": "A", "key": "k" * 101}]), "at most 100 characters"),
        (edition(3, abilities=[]), 'no ability "Guns"'),
        ([], "not a Mano a Mano game file"),
    ],
)
def test_a_file_that_cannot_be_taken_changes_nothing(file, words):
    start(edition(2, gear=[]))
    before = exported()
    with pytest.raises(CommandError, match=words) as raised:
        update(file, "--theirs")
    assert (raised.value.returncode, exported()) == (1, before)


def test_a_game_that_follows_nothing_begins_only_when_told():
    assert "follows" not in start(DUST | {"gear": [{"name": "rope", "mass": 5}]})
    with pytest.raises(CommandError, match=r"follows no setting.*--follow"):
        update(edition(1))
    assert "Mass: 5 kg in the game, 2 kg in the edition" in " ".join(update(edition(1), "--follow"))
    update(edition(2, gear=[{"name": "Rope", "mass": 2, "cost": 3}]))
    assert exported()["gear"][0] == {"name": "rope", "mass": 5, "cost": 3}


def test_neither_an_archived_game_nor_its_author_takes_it():
    start(DUST)
    Publication.objects.create(game=Game.objects.get(name="Dust"), identity="dust")
    with pytest.raises(CommandError, match="cannot follow itself"):
        update(edition(1), "--follow")
    Game.objects.filter(name="Dust").update(archived=True)
    with pytest.raises(CommandError, match="archived"):
        update(edition(1, "sand"), "--follow")


def test_another_encoding_is_read_only_when_named():
    start(edition(1))
    text = json.dumps(edition(2, gear=[{"name": "Фонарь"}]), ensure_ascii=False)
    Path("file.json").write_bytes(text.encode("cp1251"))
    with pytest.raises(CommandError, match="--encoding"):
        update(None)
    assert "Added Фонарь" in update(None, "--encoding", "Windows-1251")


@pytest.mark.parametrize(
    "keys",
    [(None, None, None), (None, "k", None), ("k", None, "j"), (7, "7", 7.0), ("r",) * 3],
    ids=["none", "gained", "lost", "numbers", "as in another list"],
)
def test_an_entry_is_known_through_editions_and_the_games_own_rename(keys):
    first, *later = (
        edition(n, gear=[{"name": name, "key": key, "mass": n}])
        for n, (name, key) in enumerate(zip(["Rope", "ROPE", " rope"], keys, strict=True), 1)
    )
    start(first)
    change(Gear, "Rope", name="Line")
    for each in later:
        update(each)
    assert [(each["name"], each["mass"]) for each in exported()["gear"]] == [("Line", 3)]


@pytest.mark.parametrize("identity", [7, 20261231235959, "a/b?c", "None"])
def test_an_id_is_any_short_text_or_a_number(identity):
    assert start(edition(1, identity)).endswith(" It follows Dust (edition 1).\n")
    assert update(edition("2", str(identity)))[0] == "0 changes, 0 clashes."


def test_an_id_and_a_key_are_the_same_however_their_accents_were_saved():
    start(edition(1, "d\u00fcne", gear=[{"name": "Rope", "key": "\u00e9"}]))
    later = edition(2, "du\u0308ne", gear=[{"name": "Line", "key": "e\u0301"}])
    assert update(later)[0] == "Changed Line: Name Rope → Line"


def test_a_long_text_is_shown_where_it_differs():
    first, second = (
        edition(n, notes=[{"name": "Lore", "description": f"{'Sand. ' * 500}\n\n{end}"}])
        for n, end in enumerate(["Water.", "Salt."], 1)
    )
    start(first)
    before = "… " + "Sand. " * 8
    assert update(second)[0] == f"Changed Lore: Description “{before}Water.” → “{before}Salt.”"


def test_a_comment_in_a_file_is_named_as_its_fault():
    start(edition(1))
    Path("file.json").write_text("// Dust, for Friday\n" + json.dumps(edition(2), indent=1))
    with pytest.raises(CommandError, match=r"line 1.*no comments"):
        update(None)


def test_the_order_of_entries_is_no_change():
    start(edition(1))
    assert update(edition(2, gear=DUST["gear"][::-1]))[0] == "0 changes, 0 clashes."


def test_an_item_that_moves_to_another_list_takes_nothing_from_its_holder():
    ann = {"name": "Ann", "template": "Human", "inventory": [{"item": "Lamp"}]}
    start(edition(1, characters=[ann]))
    update(edition(2, gear=DUST["gear"][:1], weapons=[*DUST["weapons"], {"name": "Lamp"}]))
    file = exported()
    [held] = file["characters"][0]["inventory"]
    assert {"name": held["item"], "mass": 1, "retired": True} in file["gear"]
    assert file["weapons"][1]["name"].startswith("Lamp")


def test_private_entries_characters_and_stashes_come_only_to_a_new_game():
    def with_extras(number, name):
        return edition(
            number,
            gear=[{"name": name, "key": "rope"}, {"name": "Rope", "mass": number}],
            private={"items": [name]},
            characters=[{"name": name, "template": "Human", "inventory": [{"item": name}]}],
            stashes=[{"name": name}],
        )

    start(with_extras(1, "Mine"))
    before = exported()
    assert update(with_extras(2, "Yours"))[0] == "Changed Rope: Mass 1 kg → 2 kg"
    for name in "characters", "stashes", "private":
        assert exported()[name] == before[name]
    assert exported()["gear"] == [{"name": "Rope", "mass": 2}, {"name": "Mine", "key": "rope"}]


def test_plain_and_secret_notes_and_those_of_one_title_are_each_updated():
    def notes(*texts):
        flags = [{"chapter": True, "shared": True}] * 2 + [{"shared": True}, {}]
        pairs = zip(texts, flags, strict=True)
        return [{"name": "Lore", "description": text} | each for text, each in pairs]

    start(edition(1, notes=notes(*"abcd")))
    amend(Note.objects.get(description="b"), None, {"description": "ours"})
    update(edition(2, notes=notes(*"AbCD")))
    assert exported()["notes"] == notes("A", "ours", "C", "D")


def test_a_games_own_export_becomes_an_edition_by_adding_a_setting():
    start(edition(1, name="Workshop"))

    def issued(number):
        own = json.loads(run("export_game", "Workshop"))
        assert "setting" not in own
        return own | {"name": "Dust", "setting": {"id": "mine", "edition": number}}

    start(issued(1))
    amend(Weapon.objects.get(game__name="Workshop"), None, {"name": "Carbine"})
    assert update(issued(2))[0] == "Changed Carbine: Name Rifle → Carbine"
    assert [each.identity for each in Game.objects.get(name="Dust").followings.all()] == ["mine"]


@pytest.mark.parametrize("command", ["sheet", "check_game"])
def test_other_commands_take_an_edition_and_a_followers_file_as_any_other(command):
    start(edition(1))
    plain = run(command, "file.json", file=DUST)
    assert run(command, "file.json", file=edition(1)) == plain
    assert run(command, "file.json", file=exported()) == plain


@pytest.mark.parametrize(
    ("key", "value"),
    [("setting", "The Bronze Age"), ("setting", {"era": "bronze"}), ("follows", ["The Ford"])],
)
def test_an_older_files_own_use_of_a_word_is_still_only_a_warning(key, value):
    run("import_game", "file.json", file=DUST | {key: value}, warnings=f"{key}: ignored")
    assert not exported().keys() & {"setting", "follows"}


def test_a_list_inside_an_entry_arrives_in_its_authors_order():
    def with_levels(number, *levels):
        requires = [{"any_of": ["Guns"], "level": each} for each in levels]
        return edition(number, occupations=[{"name": "Ranger", "requires": requires}])

    start(with_levels(1, 1, 2))
    for number, levels in enumerate([(3, 2), (4, 3, 2), (2, 5, 3)], 2):
        update(later := with_levels(number, *levels))
        assert exported()["occupations"] == later["occupations"]


def test_a_namesake_that_is_alike_stays_the_games_own():
    start(edition(1, name="Workshop", gear=[]))
    start(json.loads(run("export_game", "Workshop")) | {"name": "Dust", "gear": [{"name": "Tent"}]})
    assert "its own Tent, which is alike" in update(edition(2, gear=[{"name": "Tent"}]))[1]
    update(edition(3, gear=[{"name": "Tent", "mass": 3}]))
    assert exported()["gear"] == [{"name": "Tent"}, {"name": "Tent (2)", "mass": 3}]


@pytest.mark.parametrize(
    ("key", "edited", "masses"),
    [
        ("k", [{"name": "Line", "key": "k"}], {"Line": 3}),
        ("k", [{"name": "Rope"}], {"Rope": 3}),
        (None, [{"name": "Rope", "key": "mine"}], {"Rope": 3}),
        ("k", [{"name": "Rope"}, {"name": "Line", "key": "k"}], {"Rope": 0, "Line": 3}),
        ("k", [], {}),
    ],
    ids=["renamed", "key dropped", "key given", "name reused", "deleted"],
)
def test_a_game_goes_on_following_when_its_own_file_is_edited(key, edited, masses):
    start(edition(1, name="Workshop", gear=[{"name": "Rope", "key": key}]))
    start(json.loads(run("export_game", "Workshop")) | {"name": "Dust", "gear": edited})
    update(edition(2, gear=[{"name": "Rope", "key": key, "mass": 3}]))
    assert {each["name"]: each.get("mass", 0) for each in exported().get("gear", [])} == masses


def test_a_games_own_file_is_no_edition():
    start(edition(1))
    with pytest.raises(CommandError, match="a game's own, and not an edition"):
        update(exported())


@pytest.mark.parametrize(("sack", "holds"), [({}, 15), ({"holds": 5}, None)])
def test_the_starter_fills_a_blank_only_in_a_game_too_old_to_have_chosen_it(sack, holds):
    start(DUST | {"gear": [{"name": "Backpack"}, {"name": "Own sack"} | sack]})
    update(
        edition(1, shipped_starter().identity, gear=[{"name": "Backpack", "holds": 15}]), "--follow"
    )
    assert exported()["gear"][0].get("holds") == holds


def test_a_row_that_comes_or_goes_is_not_worded_as_the_whole_list():
    def with_limbs(number, *names):
        limbs = [{"name": each} for each in names]
        return edition(number, templates=[HUMAN | {"natural_weapons": limbs}])

    start(with_limbs(1, "Fist"))
    said = [update(each)[0] for each in (with_limbs(2, "Fist", "Bite"), with_limbs(3, "Bite"))]
    assert said == [
        "Changed Human: Natural weapons without Bite → with Bite",
        "Changed Human: Natural weapons with Fist → without Fist",
    ]
