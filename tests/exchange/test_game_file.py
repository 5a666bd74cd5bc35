import json
from fractions import Fraction

import jsonschema
import pytest

from rules.gamefile.reader import read_game
from rules.gamefile.schema import game_schema
from rules.gamefile.text import BadFile
from rules.gamefile.writer import write_game
from rules.report import game_report
from tests.exchange.samples import EXAMPLES, GAME, document, example, game_of

TEXT = (EXAMPLES / "game.json").read_text(encoding="utf-8")


def errors_of(data):
    with pytest.raises(BadFile) as caught:
        read_game(data if isinstance(data, str | bytes) else json.dumps(data))
    return caught.value.errors


def changed(place, value):
    """The example with one value set, at a place such as "weapons[0].size"."""
    data = holder = example()
    *steps, last = [
        int(s) if s.isdigit() else s for s in place.replace("]", "").replace("[", ".").split(".")
    ]
    for step in steps:
        holder = holder.setdefault(step, {}) if isinstance(step, str) else holder[step]
    holder[last] = value
    return data


def test_export_import_export_gives_the_same_file_and_sheets():
    again, warnings = read_game(write_game(GAME))
    assert (again, warnings) == (GAME, [])
    assert write_game(again) == write_game(GAME)
    assert game_report(again) == json.loads((EXAMPLES / "sheets-basic.json").read_bytes())


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n"),
        f"```json\n{TEXT.strip()}\n```",
        TEXT.replace('"template": "Human"', '"Template": " HUMAN "'),
    ],
    ids=["BOM", "UTF-16", "CRLF", "fenced", "case"],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert read_game(data) == (GAME, [])


@pytest.mark.parametrize(
    ("raw", "mass"),
    [
        *(
            (each, Fraction(3, 2))
            for each in (1.5, "1,5", "3/2", "1 1/2", "1½", "+1.5kg", "1500 g")
        ),
        (0.1, Fraction(1, 10)),
        ("0,500", Fraction(1, 2)),
        ("2 t", 2000),
        ("3 lb", Fraction("1.36077711")),
    ],
)
def test_numbers_are_read_exactly_as_people_type_them(raw, mass):
    assert game_of(document(gear=[{"name": "A", "mass": raw}])).gear[0].mass == mass


def test_a_doubtful_comma_is_refused_unless_the_file_settles_it():
    cart = {"name": "Cart", "mass": "1,500"}
    assert "1.5 or 1500" in errors_of(document(gear=[cart]))[0]
    settled = game_of(document(gear=[cart, {"name": "Cup", "mass": "0,25"}]))
    assert settled.gear[0].mass == Fraction(3, 2)


def test_errors_come_at_once_each_with_its_place():
    data = changed("characters[2].template", "Hmuan")
    del data["templates"][1]["speed"]
    data["weapons"][0]["kind"] = "laser"
    assert errors_of(data) == (
        "templates[1].speed: this key is required.",
        "weapons[0].kind: Choose melee, thrown, bow or gun, not “laser”.",
        'characters[2].template: no template "Hmuan"; did you mean "Human"?',
    )


def test_an_unknown_key_is_named_in_a_warning():
    game, warnings = read_game(json.dumps(changed("gear[0].mas", 3)))
    assert game == GAME
    assert warnings == ['gear[0].mas: unknown key, ignored; did you mean "mass"?']


LIMB = "templates[0].natural_weapons[1]"
RANGES = {
    (-10, 10): [
        *(f"weapons[0].{key}" for key in ("power", "attack", "parry", "grapple", "pull")),
        *(f"characters[0].build.{key}" for key in ("power", "absorption", "agility")),
    ],
    (0, 16): ["weapons[0].size", "templates[0].power"],
    (0, 10): ["templates[0].agility", "templates[0].absorption"],
    (-1, 5): ["templates[0].speed"],
    (-4, 8): ["templates[0].abilities[0].modifier"],
    (-4, 0): [f"{LIMB}.dexterity"],
    (0, 6): ["armor[0].cover", "templates[1].natural_armor[0].cover"],
    (0, 5): ["rules.powerful_min_speed"],
    (0, 1): ["rules.walk_factor", "rules.slowed_to"],
    (1, 2): ["rules.turn_seconds"],
    (1, 10**9): [f"{LIMB}.quantity", "characters[1].inventory[0].quantity"],
    (-(10**9), 10**9): ["characters[0].reach_change"],
    (0, 10**9): [
        *(f"weapons[0].{key}" for key in ("mass", "reach", "sharpness", "strength", "hands")),
        *(f"weapons[0].{key}" for key in ("reload_turns", "shots")),
        *(f"armor[0].{key}" for key in ("absorption", "special_bonus", "mass", "mass_percent")),
        *(f"characters[0].{key}" for key in ("speed_bonus", "mass", "height", "earned", "stun")),
        *(f"rules.{key}" for key in ("budget", "max_level", "max_disabilities", "out_above")),
        *(
            "characters[0].lasting",
            "characters[0].abilities.Law",
            "characters[3].lost.Weapon Hands",
        ),
        *("gear[0].mass", "gear[0].points", "abilities[0].surcharge", "occupations[0].allowance"),
        *("templates[0].build_range", "templates[0].abilities[0].limit"),
        "occupations[0].requires[0].level",
    ],
}


@pytest.mark.parametrize(
    ("place", "least", "most"), [(p, *ends) for ends, places in RANGES.items() for p in places]
)
def test_a_range_takes_its_ends_and_nothing_beyond(place, least, most):
    for end, beyond in ((least, least - 1), (most, most + 1)):
        game_of(changed(place, end))
        (message,) = errors_of(changed(place, beyond))
        assert message.startswith(f"{place}: ")


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("rules.cp_unit", 0, "above 0"),
        ("rules.walk_above", 6, "more than stop above"),
        ("rules", {"min_occupations": 2, "max_occupations": 1}, "over the most"),
        ("templates[0].mass", [100, 40], "above the most"),
        ("templates[0].abilities[0]", {"ability": "Lame", "modifier": 5}, "from 0 to 4"),
        ("templates[0].natural_weapons[0].name", "weapon hands", "twice"),
        ("weapons[0].hands", 1.5, "whole number"),
        ("gear[1]", {"name": "SWORD"}, "already an entry"),
        ("abilities[4].role", "running", "already has the role"),
        ("abilities[0].allowed_levels", [], "from 1 to 50"),
        ("occupations[0].requires[0].any_of", [], "at least one"),
        ("armor[0].special_against", ["blunt", "cutting", "impaling"], "at most 2"),
        ("characters[1].inventory[2].state", "worn", "only armor"),
        ("characters[1].inventory[1].state", "secondary", "only weapons"),
        ("characters[2].inventory[1].state", "primary", "Only one weapon"),
        ("characters[0].portrait", "https://example.com/a.png", "data: address"),
        ("characters", {}, "must be a list"),
    ],
)
def test_what_the_format_rules_out_is_refused(place, value, cause):
    first = errors_of(changed(place, value))[0]
    assert first.startswith(place.split(".")[0])
    assert cause in first


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("weapons[0].sharpness", 5),
        ("templates[0].speed", "5/2"),
        ("characters[3].lost", {"Tail": 1}),
        ("characters[3].lost", {"Weapon Hands": 3}),
    ],
)
def test_a_value_that_the_app_can_store_is_kept_with_a_warning(place, value):
    game, (warning,) = read_game(json.dumps(changed(place, value)))
    assert warning.startswith(f"{place}: ")
    assert read_game(write_game(game))[0] == game != GAME


def with_mass(literal):
    return json.dumps(document(gear=[{"name": "A", "mass": "?"}])).replace('"?"', literal)


BROKEN = {
    "exponent": (with_mass("1e999999999"), "gear[0].mass"),
    "zero": (with_mass('"1/0"'), "divides by zero"),
    "NaN": (with_mass("NaN"), "not a number"),
    "digits": (with_mass("1" * 5000), "30 digits"),
    "key twice": (with_mass('1, "Mass": 2'), "given twice"),
    "brackets": ("[" * 10_000, "20 levels"),
    "bytes": (" " * (10 * 2**20 + 1), "10 MB"),
    "rows": (json.dumps(document(gear=[{}] * 20_001)), "limit is 20,000"),
    "empty": ("", "empty"),
    "cut short": (TEXT[: TEXT.index('"weapons"')], "ends too soon"),
    "later version": (json.dumps(document(version=2)), "later release"),
    "other JSON": ("[1]", "not a Mano a Mano game file"),
}


@pytest.mark.parametrize(("text", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_file_past_a_limit_or_damaged_gets_one_line(text, cause):
    (message,) = errors_of(text)
    assert cause in message
    assert "\n" not in message
    assert len(message) < 200


def test_the_schema_takes_the_example_and_its_export_but_not_a_bad_file():
    jsonschema.Draft202012Validator.check_schema(game_schema())
    schema = jsonschema.Draft202012Validator(game_schema())
    schema.validate(example())
    schema.validate(json.loads(write_game(GAME)))
    for place, value in (("weapons[0].size", 17), ("version", 2), ("gear[0]", {})):
        assert not schema.is_valid(changed(place, value))
