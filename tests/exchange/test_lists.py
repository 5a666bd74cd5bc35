from dataclasses import replace
from fractions import Fraction

import pytest

from rules.equipment import Armor, Gear, Weapon
from rules.ruleset import Ruleset
from tests.exchange.samples import EXAMPLES, GAME, WEAPONS, added, error, plan
from tests.factories import starter_file

LISTS = EXAMPLES / "lists"
BARE = replace(GAME, gear=())
KIT, CURLY_KIT = "Healer's Kit", "Healer’s Kit"
POUND = Fraction("0.45359237")
ONE_HANDED = {"ability": "One-handed Weapons", "size": 8, "power": 1}
CLEAN = [
    Weapon(name="Épée", mass=Fraction(3, 4), reach=1, attack=1, parry=1, sharpness=1,
           damage_kind="impaling", **ONE_HANDED),
    Weapon(name="Cudgel", mass=Fraction(1, 2), reach=Fraction(1, 2), **ONE_HANDED),
    Weapon(name="Axe, bearded", ability="Two-handed Weapons", mass=Fraction(5, 2), size=8, hands=2,
           reach=1, power=3, attack=-1, sharpness=0, damage_kind="cutting"),
]  # fmt: skip


def separated(separator):
    return WEAPONS.replace(",", separator).replace(f"Axe{separator}", "Axe,")


SPELLINGS = {
    "clean": WEAPONS,
    "as saved": (EXAMPLES / "weapons-as-saved.csv").read_bytes(),
    **{name: WEAPONS.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    **{f"separator {each!r}": separated(each) for each in "\t;|"},
    "pasted": separated("\t").replace('"', "").replace("\n", "\r\n"),
    "old Mac lines": WEAPONS.replace("\n", "\r"),
    "title and gaps": "Weapons, of the north\n\n" + WEAPONS.replace("\n", "\n,,\n\n"),
    "separator line": "sep=;\n" + separated(";"),
    "padded": WEAPONS.replace(",", " , ").replace("Axe ,", "Axe,"),
    "fenced": f"```csv\n{WEAPONS}```\n",
    "headings repeated": WEAPONS + WEAPONS.splitlines()[0],
    "total": WEAPONS + "Total,,,3.75,24",
    "units row": WEAPONS.replace("\n", "\n,,,(kg),-,-,m\n", 1),
}


@pytest.mark.parametrize("data", SPELLINGS.values(), ids=SPELLINGS)
def test_a_list_reads_the_same_however_it_was_saved(data):
    assert added(data) == CLEAN


def test_headings_match_abbreviations_units_and_any_order():
    (axe,) = added("St.Req,SHP,Weight (lb),Reach in cm, Weapon \n2,1,3,50,Axe")
    assert axe == Weapon(name="Axe", strength=2, sharpness=1, mass=3 * POUND, reach=Fraction(1, 2))
    assert added("Armor,Cvr,Abs,Mass %,Special\nCoat,3,2,4%,B/I +1", "armor") == [
        Armor(name="Coat", cover=3, absorption=2, mass_percent=4,
              special_against=("blunt", "impaling"), special_bonus=1)
    ]  # fmt: skip


def test_a_unit_in_the_cell_wins_over_the_heading():
    assert added("name,Mass (lb)\nTent,2 kg", "gear") == [Gear(name="Tent", mass=2)]


@pytest.mark.parametrize(("later", "mass"), [("0,5", Fraction(3, 2)), ("0.5", 1500)])
def test_a_later_row_settles_a_doubtful_comma(later, mass):
    assert added(f"name;mass\nCart;1,500\nCup;{later}", "gear")[0].mass == mass


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1,500", "could be 1.5 or 1500"),
        ("02-Jan", "is a date"),
        ("1/2/2026", "is a date"),
        ("2026-01-02 00:00:00", "is a date"),
        ("=A1*2", "formula with no stored result"),
        ("#REF!", "error #REF!"),
        ("1e999999999", "±1,000,000,000"),
        ("1/0", "divides by zero"),
        ("NaN", "not a number"),
        ("-1", "0 or more"),
        ("3 ft", "not a unit that fits"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named_with_its_cause(cell, cause):
    message = error(f"Gear\n\nname;mass\nCart;{cell}", "gear")
    assert message.startswith("Row 4, mass (cell B4): ")
    assert cause in message
    assert "\n" not in message


def test_every_error_comes_at_once():
    errors = plan("name,ability,size\nA,Stelth,17\n,Law,8\na,Law,1/2\nRope,,").errors
    assert [each.split(":")[0][-3:-1] for each in errors] == ["B2", "C2", "A3", "A4", "C4", "A5"]
    assert 'did you mean "Stealth"' in errors[0]
    assert "in row 2 too" in errors[3]
    assert "only whole numbers" in errors[4]
    assert "among the game's gear" in errors[5]


def test_rows_match_by_name_and_a_missing_column_leaves_its_value():
    made = plan("name,mass,parry\n SWORD ,1.5,\nknife,200 g,0\nSpear,2,1")
    ((old, new),) = made.changed
    assert new == replace(old, mass=Fraction(3, 2), parry=0)
    assert list(map(str, made.changed[0].differences(GAME.rules))) == [
        "Parry bonus +1 → 0",
        "Mass 1 kg → 1.5 kg",
    ]
    assert [each.name for each in made.left + made.added] == ["Knife", "Spear"]


def test_importing_twice_changes_nothing():
    again = plan(WEAPONS, game=replace(GAME, weapons=tuple(CLEAN)))
    assert (again.added, again.changed, again.left) == ([], [], CLEAN)


def test_a_value_that_the_game_has_since_ruled_out_may_stay_but_not_be_added():
    strict = replace(GAME, rules=Ruleset.of(max_sharpness=2))
    assert plan("name,sharpness\nMaul,4", game=strict).left == [GAME.item["Maul"]]
    assert "0 to 2" in error("name,sharpness\nSword,4", game=strict)


def test_whatever_is_skipped_is_named():
    text = "By,Mara\nname,mas,,cvr,CP,Mass produced\nSpear,1,x,2,99,yes\nTotal,1"
    assert plan(text).warnings == [
        "Row 1 is above the headings, and is ignored.",
        'Column B, “mas”, is unknown and is ignored; did you mean "mass"?',
        "Column C has no heading, and is ignored.",
        "Column D, “cvr”, is unknown and is ignored; it belongs in a list of armor.",
        "Column F, “Mass produced”, is unknown and is ignored.",
        "Row 4 is taken for a total, and is ignored.",
        "CP was not read for Spear: "
        "the price of weapons and armor is worked out from their other values. "
        "To set it, make this the “Set price (CP)” column.",
    ]
    assert "only a name" in plan("name,mass,size\nPolearms,,").warnings[0]


def test_new_armor_needs_its_cover_but_a_change_does_not():
    assert plan("name,absorption\nBuckler,5", "armor").changed[0].new.cover == 1
    assert "needs its cover" in error("name,absorption\nCoat,2", "armor")
    assert "cell B2" in error("name,cover,absorption\nCoat,,2", "armor")


def test_a_pasted_quote_is_part_of_the_name():
    assert added('name\tmass\n"Old" rope\t1', "gear")[0].name == '"Old" rope'


@pytest.mark.parametrize(
    "text",
    [
        (EXAMPLES / "markdown.txt").read_text("utf-8"),
        "Name | Mass\r\n:-: | -\r\nRope | 1.5\r\nTent | 4",
        "| Name | Mass |\r|-|-:|\r| Rope | 1.5 |\r| Tent | 4 |",
        "Name,Mass\n---,---:\nRope,1.5\nTent,4",
        "## Gear\n\n| **Name** | Mass |\n| :--- | ---: |\n| **Rope** | 1.5 |\nTent | 4\n\nEnjoy!",
    ],
)
def test_a_markdown_table_is_a_list(text):
    assert added(text, "gear", BARE) == [Gear(name="Rope", mass=1.5), Gear(name="Tent", mass=4)]


def test_a_markdown_cell_keeps_its_quotes_and_escaped_bars():
    rows = added('| Name |\n|---|\n| "Old" rope |\n| This \\| that |', "gear")
    assert [each.name for each in rows] == ['"Old" rope', "This | that"]


def test_markdown_gives_its_words_and_names_the_subheadings_that_it_skips():
    made = plan((LISTS / "category-rows.md").read_bytes())
    assert {each.name: each.mass / POUND for each in made.added} == {
        "Cudgel": 2,
        "Dirk": 1,
        "Sabre": 3,
    }
    assert made.warnings == [
        "Row 3, “Hafted weapons”, is a subheading, and is ignored.",
        "Row 5, “Blades”, is a subheading, and is ignored.",
    ]


@pytest.mark.parametrize(
    ("data", "row"),
    [
        ((LISTS / "two-tables.md").read_bytes(), 7),
        ("Item,Weight\nCreel,2 lb\n\nContainer,Capacity\nFirkin,9", 4),
    ],
)
def test_of_two_tables_the_first_is_read_and_the_second_is_named(data, row):
    made = plan(data, "gear")
    assert (made.errors, made.added) == ([], [Gear(name="Creel", mass=2 * POUND)])
    assert [each.split(".")[0] for each in made.warnings] == [f"A second table starts at row {row}"]


def test_no_line_of_markdown_is_dropped_in_silence():
    top = "| Name | Mass |\n|-|-|\n"
    made = plan(f"{top}| Awl | 1 |\nEnjoy!\n\n| Net | 2 |\n\n## More\n{top}| Pot | 3 |", "gear")
    assert [each.name for each in made.added] == ["Awl", "Pot"]
    assert made.warnings == ["Row 6 is outside the table, and is ignored."]
    assert "Row 3: There are more cells" in error(f"{top}| Awl | 1 | 2 |", "gear")


@pytest.mark.parametrize(
    "headings",
    [
        (LISTS / "camel-units.csv").read_text().splitlines()[0],
        "name,weightlbs,RANGEFT",
        "name,Wieght (lb),Lenght in ft",
        "name,weight-lb,range.ft",
    ],
)
def test_a_guess_keeps_the_unit_of_its_heading(headings):
    made = plan(f"{headings}\nCudgel,10,5", guessing=True)
    assert made.added == [Weapon(name="Cudgel", mass=10 * POUND, reach=Fraction("1.524"))]


def test_a_unit_that_cannot_be_read_is_never_dropped():
    made = plan("name,weightCwt,Wieght (bushel)\nCudgel,1,2", guessing=True)
    assert made.added == [Weapon(name="Cudgel")]
    assert "Size is not measured in cm" in error("name,Size (cm)\nCudgel,9")


def test_other_games_words_for_damage_are_understood():
    weapons = added((LISTS / "damage-words.csv").read_bytes())
    assert [each.damage_kind for each in weapons] == ["blunt", "impaling", "cutting"]
    (coat,) = added("name,cover,abs,special\nCoat,3,2,Slashing/Piercing +1", "armor")
    assert coat.special_against == ("cutting", "impaling")


@pytest.mark.parametrize("title", [b"", b"Equipment\n"])
def test_equipment_heads_a_column_of_names(title):
    data = title + (LISTS / "equipment-heading.csv").read_bytes()
    assert added(data, "gear") == [Gear(name="Creel", mass=2)]


def test_a_name_matches_whatever_its_quotes_and_dashes():
    made = plan((EXAMPLES / "curly-apostrophe.csv").read_bytes(), "gear", starter_file())
    assert (made.added, [(new.name, new.mass) for _, new in made.changed]) == ([], [(KIT, 2)])
    assert added("name,ability\nAxe,One–handed Weapons")[0].ability == "One-handed Weapons"


@pytest.mark.parametrize("held", [[], [KIT], [CURLY_KIT], [KIT, CURLY_KIT]])
def test_a_list_that_holds_both_spellings_keeps_them_apart(held):
    game = replace(BARE, gear=tuple(Gear(name=name) for name in held))
    made = plan(f"name,mass\n{CURLY_KIT},1\n{KIT},2", "gear", game)
    items = made.added + [new for _, new in made.changed]
    assert {each.name: each.mass for each in items} == {CURLY_KIT: 1, KIT: 2}
    assert len(made.changed) == len(held)


def test_an_unknown_column_is_ignored_with_a_word_on_what_it_may_be():
    made = plan("Name,Notes,Range (ft),Price\nSling,Leather,100,200")
    assert made.added == [Weapon(name="Sling")]
    assert [each.partition("; ")[2] for each in made.warnings] == [
        'did you mean "description"?',
        'did you mean "reach (ft)"?',
        'did you mean "cost"?',
    ]


BROKEN = {
    "empty": (b"", "empty"),
    "no headings": (b"Sword,1\nAxe,2", "No row of headings"),
    "open quote": (b'name,mass\nA,1\n"B,2\nC,3', "Row 3: a quote"),
    "unquoted comma": (b"name,mass\nAxe,2,5", "Row 2: There are more cells than headings"),
    "column twice": (b"name,mass,weight\nA,1,2", "cell C1"),
    "unknown unit": (b"name,Mass (bushel)\nA,1", "not a unit that fits"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel file"),
    "game file": ((EXAMPLES / "game.json").read_bytes(), "game file"),
    "bytes": (b"x" * (10 * 2**20 + 1), "10 MB"),
    "rows": (b"name\n" + b"x\n" * 20_001, "20,000 rows"),
    "columns": (b"name,mass\nA" + b",1" * 100, "100 columns"),
    "cells": (b"name,mass\n" + b"," * 5_000_000, "4,000,000 cells"),
    "Markdown cells": (b"|name|\n|-|\n" + b"|x|\n" * 130_000, "250,000 cells"),
    "brackets": (b"[" * 10_000, "No row of headings"),
}


@pytest.mark.parametrize(("data", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_file_that_cannot_be_read_gets_one_message(data, cause):
    assert cause in error(data)


def test_a_list_cannot_grow_past_what_a_game_file_holds():
    assert "limited to 20,000" in error("name\n" + "\n".join(map(str, range(19_999))), "gear")


def test_a_list_says_what_holds_and_what_shoots():
    bags = plan("Name;Holds (lb)\nSack;50\nBrick;-", "gear").added
    assert [each.holds for each in bags] == [Fraction("22.6796185"), None]
    assert plan("Name,Kind,Ammunition\nLasso gun,gun,ROPE").added[0].ammunition == "Rope"
    assert "no gear “Sword”" in error("Name,Ammunition\nBallista,Sword")
