"""Prices in lists, in a game that shows a point as 100 CP."""

from dataclasses import replace
from fractions import Fraction

import pytest

from characters.exchange.export import list_text
from rules.equipment import Gear, Weapon
from rules.ruleset import Ruleset
from tests.exchange.samples import EXAMPLES, GAME, error, plan, workbook

SHOP = replace(
    GAME,
    rules=Ruleset.of(preset="hack-and-slash"),
    gear=(Gear(name="Cart", points=5), Gear(name="Tent", points=2)),
    weapons=(Weapon(name="Pike", reach=3),),
)


def prices(data, game=SHOP):
    """The prices that would be added or changed, in points, and the warnings."""
    made = plan(data, "gear", game)
    assert made.errors == []
    items = made.added + [new for _, new in made.changed]
    return {each.name: each.points for each in items}, " ".join(made.warnings)


def test_cp_means_cp_as_the_pages_show_it():
    assert prices((EXAMPLES / "price-in-cp.csv").read_bytes()) == ({"Lantern": 2, "Rope": 1}, "")


@pytest.mark.parametrize(
    "text",
    [
        "name,CP\nTent,350",
        "name,Price in CP\nTent,350",
        "name,Price\n,(CP)\nTent,350",
        "name,points\nTent,350cp",
        "name,points\nTent,3.5",
        "name,Price (points)\nTent,3½",
        "name,Price (CP)\nTent,3.5 points",
    ],
)
def test_a_price_is_in_the_unit_that_its_cell_or_heading_names(text):
    assert prices(text) == ({"Tent": Fraction(7, 2)}, "")


def test_the_rest_of_the_list_settles_a_doubtful_mark_in_cp():
    assert prices("name;CP;mass\nTent;1.500;2\nCart;2.000.000;0,5")[0]["Tent"] == 15


def test_a_workbook_may_show_cp_by_its_number_format():
    def prepare(sheet):
        sheet["B2"].number_format = '0 "CP"'

    assert prices(workbook(("name", "points"), ("Tent", 300), prepare=prepare))[0] == {"Tent": 3}


def test_a_price_without_a_unit_is_in_points_and_says_so_where_that_matters():
    changed, warning = prices("name,Price\nTent,3")
    assert changed == {"Tent": 3}
    assert "points of 100 CP" in warning
    assert prices("name,Price\nTent,3", GAME) == ({"Tent": 3}, "")


@pytest.mark.parametrize(
    ("row", "changed", "said"),
    [
        ("Tent,0,2,,no,300", {}, "CP was not read for Tent: “points” disagrees"),
        ("Tent,0,,,no,300", {"Tent": 3}, ""),
        ("Cup,0,,,no,50", {"Cup": Fraction(1, 2)}, ""),
        ("Tent,0,4,,no,300", {"Tent": 4}, "CP was not read for Tent"),
        ("Tent,0,4,,no,200", {"Tent": 4}, "CP was not read for Tent"),
        ("Tent,0,2,,no,dear", {}, "CP was not read for Tent"),
        ("Tent,0,3,,no,300", {"Tent": 3}, ""),
        ("Tent,0,3,,no,", {"Tent": 3}, ""),
    ],
)
def test_points_give_the_price_and_cp_does_only_where_they_are_empty(row, changed, said):
    got, warnings = prices(list_text(SHOP, "gear").replace("Tent,0,2,,no,200", row))
    assert got == changed
    assert said in warnings
    assert bool(warnings) == bool(said)


def test_an_export_from_a_game_with_another_cp_unit_changes_no_price():
    changed, warning = prices(list_text(replace(SHOP, rules=Ruleset()), "gear"))
    assert changed == {}
    assert "CP was not read for Cart and Tent" in warning


@pytest.mark.parametrize(
    ("row", "warned"),
    [("Pike,3,900", True), ("Pike,3,dear", True), ("Pike,4,600", False), ("Pike,4,800", False)],
)
def test_a_weapons_cp_is_never_read_and_says_so_if_it_was_edited(row, warned):
    made = plan(f"name,reach,CP\n{row}", "weapons", SHOP)
    assert made.errors == []
    assert any("CP was not read for Pike" in each for each in made.warnings) == warned


@pytest.mark.parametrize(
    "data",
    [
        (EXAMPLES / "lists/coin-prices.csv").read_bytes(),
        "name,Price\nCart,2 cp\nTent,1 gp 5 sp",
        "name,Price (gp)\nTent,4",
        "name,Price\nTent,$4.50",
        "name,CP\nTent,12 crowns",
        workbook(
            ("name", "Price"),
            ("Tent", 4),
            prepare=lambda sheet: setattr(sheet["B2"], "number_format", "0.00 [$€-407]"),
        ),
    ],
    ids=range(6),
)
def test_money_gets_one_message(data):
    assert "(cell B1): These are money" in error(data, "gear")


def test_cp_in_small_letters_may_be_copper_unless_the_heading_says_cp():
    copper = (EXAMPLES / "lists/copper.csv").read_text()
    assert "“2 cp” could be copper pieces" in error(copper, "gear")
    for said in (copper.replace("Price", "Price (CP)"), copper.replace("cp", "CP")):
        assert prices(said, GAME) == ({"Tallow stub": 2, "Reed mat": 8}, "")
