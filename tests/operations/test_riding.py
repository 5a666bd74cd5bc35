"""Riders and mounts. A Human has no mass of its own here, so weighs the middle of its range."""

import pytest
from django.urls import reverse

from characters.models import Character, Gear
from characters.storage.copier import add_entries
from characters.storage.record import amend
from rules import equipment
from rules.gamefile.reader import read_game
from tests.exchange.pages import words
from tests.factories import CharacterFactory, starter_file
from tests.fixtures import client_for
from tests.holders import now, tab_of
from tests.live.pages import fragment
from tests.tabs import Tab

WREN = sum(starter_file().template["Human"].mass) // 2 + 1  # with her sword


@pytest.fixture
def horse(table):
    made = CharacterFactory(
        game=table.game, owner=table.master, name="Dapple", template="Horse", npc=True
    )
    amend(made, table.master, {"shown": True})
    return made


@pytest.fixture
def rider(tab, horse):
    """Wren's tab, once she is in the saddle."""
    assert tab.act("mount", horse.pk)["message"] == "Wren rides Dapple."
    return tab


def load(character):
    return now(character).sheet.load.number


def pressed(user, name, *args):
    return words(client_for(user).post(reverse(name, args=args), follow=True))


def test_a_likely_mount_is_one_press_away(horse, open_tab):
    assert fragment(open_tab(), "mounts").xpath("//button[@data-act='mount']/text()") == [
        "Mount Dapple"
    ]


def test_both_sheets_follow_each_other(rider, horse, table):
    mount = tab_of(horse)
    assert load(horse) == WREN
    assert f"Wren {WREN} kg" in mount.text("saddle")
    assert "Ground 14 m" in rider.text("saddle")

    rider.set("mass", "150")
    mount.catch_up()
    assert "Wren 151 kg" in mount.text("saddle")
    assert "Ground 7 m" in rider.text("saddle")
    working = words(mount.client.get(mount.url, {"explain": "equipment.load"}))
    assert "Wren, riding" in working
    assert "Wren’s load" in working

    mount.set("build.power", "1")
    rider.catch_up()
    assert "Ground 14 m" in rider.text("saddle")
    rider.act("dismount")
    mount.catch_up()
    assert (load(horse), mount.text("saddle"), rider.text("saddle")) == (0, "", "")
    for each in (rider, mount):
        each.assert_fresh()


def test_a_riders_private_item_weighs_on_the_mount_as_it_changes(rider, horse, table):
    (idol,) = add_entries(table.game, [equipment.Gear(name="Idol")], table.owner, owner=table.owner)
    rider.act("take", idol.pk)
    mount = tab_of(horse)
    amend(Gear.objects.get(pk=idol.pk), table.owner, {"mass": 3})
    mount.catch_up()
    assert f"Wren {WREN + 3} kg" in mount.text("saddle")


def test_a_mount_rides_nothing_and_nobody_rides_a_rider_or_what_is_hidden(rider, horse, table):
    bo = CharacterFactory(game=table.game, owner=table.fellow, name="Bo")
    hidden = CharacterFactory(game=table.game, owner=table.master, npc=True)
    assert "carries a rider" in tab_of(horse).act("mount", bo.pk)["error"]
    assert "Wren is riding" in tab_of(bo).act("mount", table.character.pk)["error"]
    for each in (hidden, bo):
        assert "no longer here" in tab_of(bo).act("mount", each.pk)["error"]


def test_a_mount_sets_its_rider_down(rider, horse, table):
    assert tab_of(horse).act("unseat", table.character.pk)["message"] == "Wren is on foot."
    rider.catch_up()
    assert "Set down by Dapple" in rider.text("notices")


def test_undo_passes_over_a_mount_that_has_gone(rider, horse, table):
    rider.act("dismount")
    pressed(table.master, "builder:trash", horse.pk)
    assert "no longer here" in rider.act("undo")["message"]
    assert now(table.character).frozen.rides is None


@pytest.mark.parametrize("told", ["Dapple no longer carries anyone.", "Wren has dismounted."])
def test_deleting_one_parts_them_and_says_so(rider, horse, table, told):
    gone = horse if "Dapple" in told else table.character
    assert told in pressed(table.master, "builder:trash", gone.pk)
    pressed(table.master, "games:restore_character", gone.pk)
    assert (load(horse), now(table.character).frozen.rides) == (0, None)


def test_a_copy_and_a_file_of_one_leave_the_other_behind_and_say_so(rider, horse, table):
    wren = table.character
    assert "The mount of Wren stays behind" in pressed(table.owner, "builder:duplicate", wren.pk)
    assert (Character.objects.latest("pk").rides, load(horse)) == (None, WREN)
    file, _ = read_game(rider.client.get(reverse("exchange:character", args=[wren.pk])).content)
    assert [(each.name, each.rides) for each in file.characters] == [("Wren", None)]
    assert file.left_out == "The mount of Wren stays behind."


def test_a_share_link_names_neither_mount_nor_riders(rider, horse, table):
    client = client_for(None)
    for shared, other in ((table.character, "Dapple"), (horse, "Wren")):
        Character.objects.filter(pk=shared.pk).update(share=f"link{shared.pk}")
        link = f"/s/link{shared.pk}/"
        workings = [f"?explain={key}" for key in Tab(client, link).page.xpath("//@data-explain")]
        for part in ("", "print/", "sheet.json", "stat-block/", *workings):
            response = client.get(link + part)
            assert (response.status_code, other in response.text) == (200, False), part


def test_a_hidden_rider_is_not_named_on_a_shown_mount(horse, table):
    villain = CharacterFactory(game=table.game, owner=table.master, name="Villain", npc=True)
    tab_of(villain).act("mount", horse.pk)
    sheet = reverse("builder:sheet", args=[horse.pk])
    assert "Villain" not in client_for(table.owner).get(sheet).text
    amend(villain, table.master, {"shown": True})
    assert "Villain" in client_for(table.owner).get(sheet).text


def test_a_rider_reads_how_far_a_hidden_mount_goes_and_not_why(rider, horse, table):
    amend(horse, table.master, {"shown": False})
    working = words(rider.client.get(rider.url, {"explain": "saddle.mount-ground"}))
    assert "Dapple, laden" in working
    assert "Stride" not in working
    file, _ = read_game(rider.client.get(reverse("exchange:game", args=[table.game.pk])).content)
    assert [(each.name, each.rides) for each in file.characters] == [("Wren", None)]


def test_a_player_who_leaves_keeps_a_mount_only_if_it_is_theirs(rider, horse, table):
    bo, mule = (
        CharacterFactory(game=table.game, owner=table.owner, name=n) for n in ("Bo", "Mule")
    )
    tab_of(bo).act("mount", mule.pk)
    assert "The mount of Wren stays behind" in pressed(table.owner, "games:leave", table.game.pk)
    kept = {each.name: each.rides for each in table.owner.characters.all()}
    assert kept == {"Wren": None, "Mule": None, "Bo": table.owner.characters.get(name="Mule")}
