from fractions import Fraction

import pytest
from django.utils.html import strip_tags

from characters.models import Levels, Weapon
from characters.storage.record import amend
from tests.fixtures import id_of
from tests.live.pages import lost_hands


def test_a_stepper_shows_what_the_next_level_costs(tab, running):
    costs = []
    for _ in range(3):
        costs.append(tab.text(f"{running}.next"))
        tab.step(running)
    assert costs == ["1 CP", "2 CP", "3 CP"]
    assert tab.text("build.absorption.next") == "6 CP"  # 3·T(2) − 3·T(1)


def test_a_problem_is_listed_with_the_way_out(tab, table):
    knight = f"occupations.{id_of(table.game, 'occupations', 'Knight')}"
    assert tab.text(f"{knight}.needs").startswith("Needs Law 3;")
    tab.set(f"abilities.{id_of(table.game, 'abilities', 'Law')}", "1")
    tab.set(knight, "yes")
    words = "Knight needs Law 3; you have 1. Two more levels cost 5 CP."
    assert words in tab.text("tasks")
    assert tab.text("bar.problems") == "1 problem"


def test_an_occupation_shows_when_it_is_within_reach(tab, table):
    for ability, level in (("Stealth", "2"), ("Thrown Weapons", "1")):
        tab.set(f"abilities.{id_of(table.game, 'abilities', ability)}", level)
    robber = id_of(table.game, "occupations", "Robber")
    assert tab.text(f"occupations.{robber}.reach") == "Within reach"


def test_wielding_a_weapon_puts_away_the_one_that_had_its_slot(tab, table):
    tab.act("take", f"{id_of(table.game, 'items', 'Dagger')} primary")
    assert [entry.state for entry in table.character.inventory.all()] == ["carried", "primary"]
    tab.act("undo")
    assert [entry.state for entry in table.character.inventory.all()] == ["primary"]
    tab.assert_fresh()


def test_only_weapons_are_wielded_and_only_armor_worn(tab, table):
    assert "error" in tab.set("inventory.0.state", "worn")
    assert "error" in tab.act("take", f"{id_of(table.game, 'items', 'Rope')} primary")


def test_stored_things_weigh_nothing(tab):
    assert tab.text("equipment.load") == "1 kg"
    tab.set("inventory.0.state", "stored")
    assert tab.text("equipment.load") == "0 kg"


def test_a_lost_hand_gives_five_back_and_no_more_can_be_lost_than_there_are(tab):
    tab.set(lost_hands(tab), "1")
    assert tab.text("body.price") == "−5 CP"
    assert "from 0 to 2" in tab.set(lost_hands(tab), "3")["error"]


def test_a_retired_item_stays_with_its_holder_and_is_offered_to_nobody(tab, table):
    sword = Weapon.objects.get(game=table.game, name="Sword")
    amend(sword, table.master, {"retired": True})
    assert "not on offer" in tab.act("take", sword.pk)["error"]
    assert "Sword" in tab.text("sheet.attacks")
    assert f'value="{sword.pk} ' not in tab.client.get(f"{tab.url}items/?q=sword").text


@pytest.mark.parametrize(("typed", "levels"), [("450 CP", Fraction(5, 2)), ("100cp", 1)])
def test_cp_typed_in_place_of_a_level_buys_that_level(tab, table, running, typed, levels):
    rules = {"rules.preset": "hack-and-slash", "rules.cp_unit": 100, "rules.fractions": True}
    amend(table.game, table.master, rules)
    tab.set(running, typed)
    assert Levels.objects.get().value == levels


def test_earned_cp_need_a_reason_and_raise_what_is_left(tab):
    assert tab.act("earn", amount="3", reason="")["error"].startswith("Reason:")
    tab.act("earn", amount="3", reason="Crossed the flats")
    assert tab.text("bar.points") == "25 CP"
    assert "0 or more" in tab.act("earn", amount="-4", reason="A slip")["error"]


def test_any_number_explains_itself_and_links_to_its_rule(tab):
    explanation = tab.client.get(tab.url, {"explain": "health"}).text
    words = " ".join(strip_tags(explanation).split())
    assert ("Health 3" in words, "Running" in words, '#health"' in explanation) == (True,) * 3
    for key in tab.page.xpath("//@data-explain"):
        assert tab.client.get(tab.url, {"explain": key}).status_code == 200
