from dataclasses import replace

import pytest

from characters.models import Character, Weapon
from characters.storage.copier import add_entries
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from tests.factories import CharacterFactory, starter_file
from tests.fixtures import client_for, id_of
from tests.tabs import Tab


@pytest.fixture
def wren(table):
    """Her choices as they are now stored."""
    return lambda: sheet_of(Character.objects.get(pk=table.character.pk)).character


def build(character):
    return character.abilities, [(row.item, row.state) for row in character.inventory]


def test_finish_spends_what_is_left_and_keeps_what_was_chosen(tab, wren, running):
    tab.set(running, "2")
    assert tab.act("finish", aim="melee")["message"].startswith("Bought ")
    assert (tab.text("bar.points"), tab.text("bar.problems")) == ("0 CP", "")
    assert wren().abilities["Running"] >= 2
    assert build(wren())[1][0] == ("Sword", "primary")
    tab.assert_fresh()


@pytest.mark.parametrize("act", ["finish", "equip"])
def test_each_press_gives_another_and_each_undo_takes_back_one(tab, wren, act):
    tab.act("remove", "inventory.0")
    seen = [build(wren())]
    for _ in range(3):
        tab.act(act)
        assert build(wren()) != seen[-1]
        assert len(wren().inventory) <= 5  # two weapons and three pieces of armor
        seen.append(build(wren()))
    for earlier in reversed(seen[:-1]):
        tab.act("undo")
        assert build(wren()) == earlier
    tab.assert_fresh()


def test_a_new_name_does_not_stop_another_try(tab, wren):
    tab.act("finish")
    first = build(wren())
    tab.set("name", "Wren the Bold")
    tab.act("finish")
    assert (wren().name, build(wren()) == first) == ("Wren the Bold", False)


def test_an_award_is_spent_on_top_of_the_build_that_was_played(tab, master, wren):
    tab.act("finish")
    played = wren()
    master.act("earn", amount="4", reason="Crossed the flats")
    tab.act("finish")
    assert all(wren().abilities[name] >= levels for name, levels in played.abilities.items())
    assert wren().inventory[: len(played.inventory)] == played.inventory
    assert tab.text("bar.points") == "0 CP"


def test_an_award_is_not_taken_for_a_press_whatever_its_reason_says(tab, wren):
    tab.act("earn", amount="5", reason="Finish for me")
    tab.act("finish")
    assert tab.text("earned.total") == "5 CP"


def test_one_persons_press_never_replaces_anothers(tab, master, wren):
    tab.act("finish")
    hers = wren().abilities
    master.act("finish")
    assert wren().abilities == hers


def test_only_a_game_masters_character_takes_a_budget(table, tab):
    foe = CharacterFactory(game=table.game, owner=table.master, npc=True)
    foes_tab = Tab(client_for(table.master), foe.get_absolute_url())
    for each in (foes_tab, tab):
        each.act("finish", budget="40")
    assert (foes_tab.text("bar.points.label"), foes_tab.text("bar.points")) == ("Spent", "40 CP")
    assert (tab.text("bar.points.label"), tab.text("bar.points")) == ("Left", "0 CP")
    assert "lots" in foes_tab.act("finish", budget="lots")["error"]


def test_a_build_that_cannot_be_finished_is_left_as_it_was(table, tab, wren):
    amend(table.game, table.master, {"rules.budget": 10})
    tab.set(f"occupations.{id_of(table.game, 'occupations', 'Knight')}", "yes")
    assert "The least it takes is 12 CP" in tab.act("finish")["error"]
    assert wren().abilities == {}


def test_only_the_player_is_given_her_private_weapons(table, tab, master, wren):
    tab.act("remove", "inventory.0")
    for weapon in Weapon.objects.filter(game=table.game):
        amend(weapon, table.master, {"retired": True})
    heirloom = replace(starter_file().item["Dagger"], name="Heirloom")
    add_entries(table.game, [heirloom], table.owner, owner=table.owner)
    assert "No weapon" in master.act("equip")["message"]
    tab.act("equip")
    assert ("Heirloom", "primary") in build(wren())[1]
