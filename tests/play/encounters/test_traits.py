"""Traits in lone play and at the table: their words, their uses, and who may read them."""

from dataclasses import replace

import pytest
from django.urls import reverse

from characters import models
from characters.storage.copier import add_entries
from characters.storage.record import Edit, amend, record
from rules.character import InventoryEntry
from rules.equipment import Weapon
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.traits import Effect, Trait
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.holders import now
from tests.play.encounters.seats import HIT, Ambush
from tests.play.encounters.test_secrets import all_that_is_sent
from tests.play.test_play import play

WORDS = "It burns for three turns."
BANE = Trait(name="Bane", description=WORDS, uses=3, effects=(Effect(to="agility", amount=1),))
BRAND = Weapon(name="Brand", power=2, sharpness=1, traits=("Bane",))


def arm(character):
    def armed(draft):
        return draft.holding(inventory=(InventoryEntry(item="Brand", state="primary"),))

    record(character, armed, Edit(None))


@pytest.fixture
def bane(table):
    add_entries(table.game, [BANE, BRAND], table.master)
    return models.Trait.objects.get(game=table.game, name="Bane")


@pytest.fixture
def tab(table, bane):
    arm(table.character)
    return play(table.character, table.owner)


def spent(character):
    return now(character).frozen.uses_spent


def test_a_use_is_counted_told_undone_and_restored(table, tab):
    assert f"Bane Brand · Agility +1 {WORDS} 3 of 3 left" in tab.text("traits")
    assert tab.act("trait", "use Bane")["message"] == "Wren uses Bane (2 left)."
    tab.act("trait", "use Bane")
    assert tab.act("undo")["message"] == "Undid: Spent uses of Bane 1 → 2"
    tab.act("wield", "primary ")
    assert "only while wielded" in tab.text("traits")
    assert "not at work" in tab.act("trait", "use Bane")["error"]
    tab.act("rest")
    assert "2 of 3 left" in tab.text("traits")
    tab.assert_fresh()
    tab.act("trait", "restore")
    assert spent(table.character) == {}


def test_a_roll_reminds_of_the_weapons_trait(table, tab):
    tab.act("attack", "quick:Brand")
    roll = tab.client.get(reverse("play:roll", args=[table.character.pk, tab.sent["id"]])).text
    assert WORDS in roll
    assert "3 uses left" in roll


def test_uses_from_two_devices_both_count_and_a_late_restoring_asks(table, tab):
    other, late = play(table.character, table.master), play(table.character, table.owner)
    tab.act("trait", "use Bane")
    assert "error" not in other.act("trait", "use Bane")
    assert spent(table.character) == {"Bane": 2}
    assert "question" in late.act("trait", "restore Bane")
    tab.act("undo")
    assert spent(table.character) == {"Bane": 1}


def test_spent_uses_follow_a_renaming_and_a_lower_limit(table, tab, bane):
    for _ in range(2):
        tab.act("trait", "use Bane")
    amend(bane, table.master, {"name": "Doom", "uses": 1})
    assert "no uses left" in tab.act("trait", "use Doom")["error"]
    assert "0 of 1 left" in tab.text("traits")
    tab.act("trait", "restore Doom")
    assert "1 of 1 left" in tab.text("traits")


def test_the_uses_of_a_trait_that_was_deleted_break_nothing(table, tab, bane):
    tab.act("trait", "use Bane")
    amend(models.Weapon.objects.get(name="Brand"), table.master, {"traits": ()})
    bane.delete()
    amend(table.game, table.master, {"name": "Renewed"})
    tab = play(table.character, table.owner)
    assert spent(table.character) == {}
    assert tab.act("undo")["message"] == "Undid: Spent uses of Bane 0 → 1"
    assert tab.text("traits") == ""


def test_a_new_character_keeps_its_spent_uses(table, bane):
    made = CharacterFactory(game=table.game, owner=table.owner, uses_spent={"Bane": 2})
    assert spent(made) == {"Bane": 2}


def test_in_an_encounter_a_hit_reminds_and_uses_stay_spent_after_it(table, tab):
    tab.act("trait", "use Bane")
    fight = Ambush(table)
    fight.start()
    fight.player.press("Brand", "Thug 1", **HIT)
    fight.master.catch_up()
    for seat in (fight.player, fight.master):
        assert f"Bane {WORDS} 2 uses left" in seat.text("reminders")
    fight.player.press("Use one of Bane")
    assert "Wren uses Bane (1 left)." in fight.player.text("log")
    fight.player.press("Use Bane")
    fight.master.undo()
    fight.player.catch_up()
    fight.player.assert_fresh()
    fight.master.press("End the fight")
    assert spent(table.character) == {"Bane": 2}


def test_each_copy_has_uses_of_its_own_that_follow_a_renaming(table, bane):
    fight = Ambush(table, kit=[("Brand", "primary")])
    fight.start()
    fight.master.open("Thug 1").press("Use Bane")
    amend(bane, table.master, {"name": "Doom"})
    for name, left in (("Thug 1", 2), ("Thug 2", 3)):
        fight.master.open(name).catch_up()
        assert f"{left} of 3 left" in fight.master.text("traits")
    assert spent(fight.thug) == {}
    assert "not yours" in fight.player.on("Thug 1", "trait", "restore")["error"]


def test_no_trait_of_a_foe_reaches_a_player(table, bane):
    fight = Ambush(table, kit=[("Brand", "primary")])
    fight.start()
    fight.player.press("Sword", "Thug 1", **HIT)
    fight.master.open("Thug 2").press("Brand", "Wren", overrule="yes", **HIT)
    assert WORDS in fight.master.text("reminders")
    sent = all_that_is_sent(fight.player, fight)
    fight.master.press("Use Bane")
    fight.master.press("Restore all uses")
    sent += all_that_is_sent(fight.player, fight)
    assert "hits Wren with Brand" in sent
    assert [secret for secret in ("Bane", WORDS, "every trait") if secret in sent] == []


def test_an_ally_reads_of_a_trait_only_where_sheets_are_open(table, tab):
    fight = Ambush(table)
    fight.start()
    fight.player.press("Brand", "Thug 1", **HIT)
    fight.player.press("Use Bane")
    for is_open in (False, True):
        models.Game.objects.filter(pk=table.game.pk).update(open_sheets=is_open)
        page = client_for(table.fellow).get(fight.encounter.get_absolute_url()).text
        assert ("Bane" in page) == is_open


def test_a_weapon_that_is_taken_brings_its_owners_private_trait(table):
    add_entries(table.game, [BANE, BRAND], table.master, owner=table.master)
    table.master.refresh_from_db()
    fight = Ambush(table, kit=[("Brand", "primary")])
    fight.start()
    disarm = f"{fight.master.key('Wren')} {fight.master.button('Next').get('value')} disarm"
    fight.master.act("do", disarm, target=fight.master.key("Thug 1"), **HIT)
    fight.player.press("Use Bane")
    assert f"{WORDS} 2 of 3 left" in fight.player.text("traits")
    fight.master.press("End the fight")
    assert spent(table.character) == {}


def test_spent_uses_travel_in_a_game_file(table, tab):
    tab.act("trait", "use Bane")
    draft = now(table.character)
    whole = replace(draft.catalogue.game_with(), characters=(draft.alone,))
    game, _ = read_game(write_game(whole).encode())
    assert game.characters[0].uses_spent == {"Bane": 1}
