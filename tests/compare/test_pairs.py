from dataclasses import replace
from fractions import Fraction

import pytest

from characters.operations.entries import make_entry
from rules.character import Adjustment
from rules.equipment import Armor, Weapon
from rules.occupation import Occupation
from rules.plans.goals import Goal
from rules.ruleset import HACK_AND_SLASH
from tests.compare.pages import Compared
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import id_of

HASTE = Adjustment(to="speed", amount=1, note="Haste")
CLUB = Weapon(name="Cosh", reach=1, power=1, mass=2, cost=5)


def key_of(table, entry):
    return make_entry(table.game, entry, table.master).handle


def character(table, **choices):
    return f"c{CharacterFactory(game=table.game, owner=table.owner, **choices).pk}"


def human(game):
    return f"t{id_of(game, 'templates', 'Human')}"


def test_two_characters_differ_in_what_one_has_bought(table):
    page = Compared(table.owner, character(table), character(table, abilities={"Law": 2}))
    assert page.unlike == {
        ("Abilities", "Law"): ("0", "+2 +2"),
        ("Character points", "Abilities"): ("0 CP", "3 CP +3 CP"),
        ("Character points", "Spent in all"): ("3 CP", "6 CP +3 CP"),
        ("Character points", "Remaining"): ("22 CP", "19 CP −3 CP"),
    }
    assert page.alike["Attributes", "Power"] == ("8", "8")
    assert ("Abilities", "Riding") not in page.alike
    assert "4 differences" in page.text


def test_a_character_stands_beside_its_template(table):
    page = Compared(table.owner, human(table.game), character(table, abilities={"Law": 2}))
    assert page.unlike["Abilities", "Law"] == ("0", "+2 +2")
    assert page.alike["Character points", "Template"] == ("3 CP", "3 CP")


def test_a_weapon_in_one_hand_is_not_missing_from_one_who_carries_it(table):
    carrier = character(table, inventory=[("Sword", "carried")])
    page = Compared(table.owner, f"c{table.character.pk}", carrier)
    in_hand, carried = page.unlike["Other attacks", "Sword"]
    assert "in hand" in in_hand
    assert "carried" in carried
    assert page.unlike["Equipment", "Sword"] == ("1 in hand", "1 carried")


def test_a_plan_is_previewed_and_offered_first(table):
    now = character(table, plan=(Goal(ability="Law", levels=2),))
    assert Compared(table.owner, now).offered[0] == "Wren, as planned"
    page = Compared(table.owner, now, f"p{now[1:]}")
    assert page.unlike["Abilities", "Law"] == ("0", "+2 +2")
    assert page.unlike["Character points", "Spent in all"] == ("3 CP", "6 CP +3 CP")


def test_a_plan_is_previewed_though_the_purse_has_no_room_for_its_kit(table):
    porter = Occupation(name="Porter", coins=5)
    make_entry(table.game, porter, table.master)
    now = character(table, coins=10**9, plan=(Goal(occupation="Porter"),))
    page = Compared(table.owner, now, f"p{now[1:]}")
    assert page.unlike["In brief", "Occupations"] == ("–", "Porter")
    assert ("In brief", "Coins") not in page.unlike


def test_a_plan_that_is_empty_says_so(table):
    page = Compared(table.owner, f"c{table.character.pk}", f"p{table.character.pk}")
    assert "Wren has nothing planned." in page.text
    assert "No differences" in page.text


def test_two_weapons_differ_in_their_figures_and_price(table):
    other = replace(CLUB, name="Maul of oak", power=2, cost=None)
    page = Compared(table.owner, key_of(table, CLUB), key_of(table, other))
    assert page.unlike == {
        ("Figures", "Power bonus"): ("+1", "+2 +1"),
        ("Price and cost", "Price"): ("5 CP", "11 CP +6 CP"),
        ("Price and cost", "Cost"): ("5 coins", "–"),
    }


def test_rounding_hides_no_difference(table):
    other = replace(CLUB, name="Heavier", mass=Fraction("2.004"))
    page = Compared(table.owner, key_of(table, CLUB), key_of(table, other))
    assert page.unlike == {("Figures", "Mass"): ("2 kg", "2.004 kg +4 g")}


def test_two_pieces_of_armor(table):
    coat = Armor(name="Coat", cover=2, absorption=1, mass=3)
    page = Compared(table.owner, key_of(table, coat), key_of(table, replace(coat, cover=4)))
    assert page.unlike == {
        ("Figures", "Cover"): ("2", "4 +2"),
        ("Price and cost", "Price"): ("2 CP", "4 CP +2 CP"),
    }


def test_one_price_in_two_units_is_no_difference(table):
    other = GameFactory(name="Dungeon", master=table.owner, rules={"preset": HACK_AND_SLASH})
    page = Compared(table.owner, human(table.game), human(other))
    assert page.alike["Character points", "Template"] == ("3 CP", "300 CP")
    assert "1 CP in The Salt Road is 100 CP in Dungeon." in page.text


def test_turns_of_two_lengths_are_compared_by_the_second(table):
    rules = {"preset": HACK_AND_SLASH, "turn_seconds": 1}
    other = GameFactory(name="Arcade", master=table.owner, rules=rules)
    page = Compared(table.owner, human(table.game), human(other))
    assert all("m/s" in cell for cell in (page.unlike | page.alike)["Movement", "Ground"])
    assert page.alike["Fighting", "Actions"] == ("2", "2")
    quick = CharacterFactory(game=other, owner=table.owner, adjustments=(HASTE,))
    hasty = Compared(table.owner, human(table.game), f"c{quick.pk}")
    assert hasty.unlike["Attributes", "Speed"] == ("2", "3 +1")
    assert hasty.unlike["Fighting", "Actions"] == ("2", "3")
    assert page.unlike["Fighting", "Hurt from"][1] == "–"
    assert "Turns differ" in page.text


def test_coins_of_two_currencies_are_not_subtracted(table):
    other = GameFactory(master=table.owner, rules={"currency": "credits"})
    rich = CharacterFactory(game=other, owner=table.owner, coins=9)
    page = Compared(table.owner, character(table, coins=5), f"c{rich.pk}")
    assert page.unlike["In brief", "Coins"] == ("5 coins", "9 credits")


@pytest.mark.parametrize("pair", [("Longbow", "Sword"), ("Chainmail Shirt", "Leather Jerkin"), ()])
def test_every_figure_has_a_meaning_and_its_own_working(table, pair):
    letter = "w" if "Sword" in pair else "a"
    keys = [f"{letter}{id_of(table.game, 'items', name)}" for name in pair]
    armed = character(table, height=2, inventory=["Knife", ("Leather Jerkin", "worn")])
    page = Compared(table.owner, *(keys or (armed, f"t{id_of(table.game, 'templates', 'Drake')}")))
    buttons = page.soup.select("[data-explain]")
    assert len(buttons) >= 8
    for button in buttons:
        answer = page.explain(button["data-explain"]).text
        assert f"<b>{button.text.removeprefix('Absorbs ')}</b>" in answer, button
        assert 'class="meaning"' in answer, button


def test_a_long_section_is_cut_short_and_says_so(table, monkeypatch):
    monkeypatch.setattr("characters.display.contrast.MOST_ROWS", 1)
    laden = character(table, inventory=["Rope", "Candle", "Lantern"])
    page = Compared(table.owner, character(table), laden)
    assert [label for section, label in page.unlike if section == "Equipment"] == ["Candle"]
    assert "And 2 more." in page.text
