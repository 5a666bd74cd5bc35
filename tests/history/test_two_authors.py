"""Undo and restore take back one's own change, and nobody else's."""

import pytest
from django.urls import reverse

from characters.models import Character, Template, Weapon
from characters.storage.record import amend
from tests.fixtures import client_for, id_of
from tests.games.helpers import post
from tests.tabs import Tab


def stored(table):
    return Character.objects.get(pk=table.character.pk)


def in_play(table, user):
    return Tab(client_for(user), reverse("play:character", args=[table.character.pk]))


def test_undoing_an_earning_keeps_a_later_award(tab, master, table):
    tab.act("earn", amount="1", reason="Practice")
    master.act("earn", amount="5", reason="The mill")
    earned = []
    for act in ("undo", "redo"):
        tab.act(act)
        earned.append(stored(table).earned)
    assert earned == [5, 6]


def test_undoing_a_wound_keeps_a_later_hit(table):
    player = in_play(table, table.owner)
    player.act("spend", "quick")
    player.act("wound", "take lasting")
    in_play(table, table.master).act("wound", "take lasting", amount="4")
    player.act("undo")
    assert (stored(table).lasting, stored(table).play["unfelt"]) == (4, 4)


def test_an_amount_stays_in_its_range(tab, master, table):
    tab.set("inventory.0.quantity", "10")
    master.catch_up()
    master.set("inventory.0.quantity", "3")
    tab.act("undo")
    assert tab.value("inventory.0.quantity") == "1"


def test_a_field_that_another_has_changed_is_left_and_the_next_undo_goes_on(tab, master):
    tab.set("sex", "female")
    tab.set("age", "31")
    master.catch_up()
    master.set("age", "40")
    assert tab.act("undo")["message"] == "Left Age alone, since master changed that later."
    assert (tab.value("sex"), tab.value("age")) == ("female", "40")
    tab.act("undo")
    assert (tab.value("sex"), tab.value("age")) == ("", "40")


def test_a_change_that_the_other_took_back_is_in_nobodys_way(tab, master):
    tab.set("age", "31")
    master.catch_up()
    master.set("age", "40")
    assert master.act("undo")["message"] == "Undid: Age “31” → “40”"
    tab.act("undo")
    assert tab.value("age") == ""


def test_anothers_change_stands_even_if_it_chose_a_value_of_mine(tab, master):
    for age in ("31", "32"):
        tab.set("age", age)
    master.catch_up()
    master.set("age", "31")
    tab.act("undo"), tab.act("undo")
    assert tab.value("age") == "31"


def test_a_row_that_another_has_added_to_is_not_removed(tab, master, table):
    tab.act("take", id_of(table.game, "items", "Rope"))
    master.catch_up()
    master.set("inventory.1000.quantity", "5")
    assert "master" in tab.act("undo")["message"]
    assert tab.value("inventory.1000.quantity") == "5"


def test_a_weapon_that_comes_back_does_not_disarm_the_one_another_gave(tab, master, table):
    tab.act("remove", "inventory.0")
    master.act("take", f"{id_of(table.game, 'items', 'Dagger')} primary")
    tab.act("undo")
    assert [tab.value(f"inventory.{n}.state") for n in (0, 1000)] == ["carried", "primary"]


def test_a_restore_keeps_what_others_gave_and_dealt_and_says_so(tab, master, table):
    tab.act("earn", amount="1", reason="Practice")
    tab.set("age", "31")
    master.act("earn", amount="5", reason="The mill")
    master.act("adjust", target="agility", amount="-1", note="A limp")
    in_play(table, table.master).act("wound", "take lasting", amount="4")
    tab.catch_up()
    told = tab.act("restore", "0")["message"]
    assert (stored(table).earned, stored(table).lasting, stored(table).age) == (5, 4, "")
    assert "is kept: +5 CP and lasting damage +4." in told
    assert "does not take these back: Began play; Added adjustment: agility −1 (A limp)" in told


def test_undoing_all_since_opening_leaves_another_game_masters_change(table):
    sword = Weapon.objects.get(game=table.game, name="Sword")
    tab = Tab(client_for(table.master), sword.get_absolute_url())
    tab.set("mass", "2"), tab.set("reach", "3")
    amend(sword, table.fellow, {"reach": 2, "description": "Notched"})
    assert "Left Reach alone" in tab.act("undo_since", "0")["message"]
    assert [tab.value(name) for name in ("mass", "reach", "description")] == ["1", "2", "Notched"]


@pytest.mark.parametrize("act", ["undo", "restore"])
def test_going_back_never_sends_a_character_to_the_trash(tab, table, act):
    tab.set("age", "31")
    tab.client.post(reverse("builder:trash", args=[table.character.pk]))
    post(table.owner, "restore_character", table.character)
    tab.catch_up()
    tab.act(act, "2")
    assert (stored(table).trashed, stored(table).age) == (False, "31")


def test_nor_a_template(table):
    elf = Template.objects.get(game=table.game, name="Elf")
    client_for(table.master).post(reverse("designer:trash", args=[elf.pk]))
    tab = Tab(client_for(table.master), elf.get_absolute_url())
    assert "in the trash" in tab.text("retired")
    tab.act("unretire")
    assert "Left “Restored from the trash” alone" in tab.act("undo")["message"]


def test_a_games_history_does_not_claim_to_restore_a_player(table):
    amend(table.game, table.master, {"description": "Salt."})
    post(table.master, "remove", table.game, table.fellow)
    client, url = client_for(table.master), reverse("history:game", args=[table.game.pk])
    amend(table.game, table.master, {"description": "Sand."})
    assert client.get(url).text.count("Restore to here") == 2  # The making, and "Salt."
    told = client.post(url, {"revision": 1, "base": 2}, follow=True).text
    assert "does not take these back: fellow was removed from the game" in told
    assert "nothing to restore" in client.post(url, {"revision": 1, "base": 3}, follow=True).text
