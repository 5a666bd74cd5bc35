"""What the end of a fight does for those who left it, and with weapons that changed hands."""

import pytest

from characters.models import Stash
from characters.operations.encounters import prepare
from tests.holders import goods, layout, now
from tests.play.encounters.seats import HIT, Seat


def stashed():
    return goods(Stash.objects.get())


@pytest.mark.parametrize("foe", ["Thug 1", "Thug"])
def test_a_fallen_foe_who_was_removed_is_among_the_spoils_and_one_who_fled_is_not(fight, foe):
    fight.master.act("add", f"c{fight.thug.pk}")
    fight.master.on(foe, "wound", "take lasting", amount="9")
    for name in (foe, "Thug 2"):
        fight.master.on(name, "dismiss")
    fight.master.press("End the fight")
    assert "Thug 2" not in fight.master.text("aftermath")
    fight.master.press("Loot the fallen")
    assert stashed() == {"coins": 3, "Sword": 1}
    assert "nothing left" in fight.master.act("loot")["error"]


def test_a_removal_that_was_undone_leaves_its_spoils_once(fight):
    fight.master.on("Thug 1", "wound", "take lasting", amount="9")
    fight.master.on("Thug 1", "dismiss")
    fight.master.undo()
    fight.master.press("End the fight")
    fight.master.press("Loot the fallen")
    assert stashed() == {"coins": 3, "Sword": 1}


@pytest.mark.parametrize("foe", ["Thug 1", "Thug"])
def test_a_weapon_taken_from_a_foe_who_still_stands_is_among_the_spoils_once(fight, foe):
    fight.master.act("add", f"c{fight.thug.pk}")
    fight.player.press("Disarm", foe, **HIT)
    assert f"{foe} leaves Sword among the spoils" in fight.master.press("End the fight")["message"]
    weapon = fight.master.button(f"Loot {foe}").get("value")
    fight.master.press("Take the spoils")
    assert "nothing left" in fight.master.act("loot", weapon)["error"]
    assert stashed() == {"Sword": 1}
    assert "stays over" in fight.master.undo()["error"]
    fight.master.press(f"Loot {foe}")
    assert stashed() == {"coins": 3, "Sword": 1}
    assert layout(fight.wren) == ["Sword primary"]
    assert goods(fight.thug) == ({} if foe == "Thug" else {"coins": 3, "Sword": 1})


def test_a_weapon_taken_from_the_party_goes_back_and_the_log_says_so(fight):
    fight.master.press("Next")
    fight.master.press("Disarm", "Wren", **HIT)
    fight.master.on("Thug 1", "wound", "take lasting", amount="9")
    fight.master.press("End the fight")
    fight.player.catch_up()
    assert "Wren gets Sword back." in fight.player.text("log")
    fight.master.press("Loot the fallen")
    assert (stashed(), layout(fight.wren)) == ({"coins": 3, "Sword": 1}, ["Sword primary"])


def test_a_weapon_that_was_won_back_is_not_among_the_spoils(fight):
    fight.player.press("Disarm", "Thug 1", **HIT)
    fight.master.press("Next")
    assert "takes the weapon" in fight.master.press("Disarm", "Wren", **HIT)["message"]
    assert "Sword" not in fight.master.press("End the fight")["message"]
    assert "Disarmed" not in fight.master.text("aftermath")


def test_the_end_clears_the_stun_of_one_who_was_removed_until_it_is_undone(fight):
    for kind in ("stun", "lasting"):
        fight.master.on("Wren", "wound", f"take {kind}")
    fight.master.on("Wren", "dismiss")
    fight.master.press("End the fight")
    assert (now(fight.wren).doc["lasting"], now(fight.wren).doc["stun"]) == (1, 0)
    fight.master.undo()
    assert now(fight.wren).doc["stun"] == 1


def test_the_end_leaves_alone_one_who_has_gone_on_to_another_encounter(fight, table):
    fight.master.on("Wren", "dismiss")
    other = Seat(prepare(table.game, "The mill", table.master), table.master)
    other.press("Start the fight")
    other.on("Wren", "wound", "take stun")
    fight.master.press("End the fight")
    assert now(fight.wren).doc["stun"] == 1
