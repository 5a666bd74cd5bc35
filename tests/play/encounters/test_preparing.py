import pytest
from django.urls import reverse

from characters.models import Encounter
from characters.operations.encounters import prepare
from characters.storage.record import amend
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for, id_of
from tests.holders import tab_of
from tests.play.encounters.seats import HIT, Seat


def page(ambush, name, **asked):
    return ambush.master.client.get(reverse(name, args=[ambush.encounter.pk]), asked).text


def test_foes_come_from_characters_bands_and_templates_with_names_of_their_own(ambush, table):
    for name in ("Ash", "Elm"):
        CharacterFactory(game=table.game, owner=table.master, name=name, npc=True, tags=["Outlaws"])
    assert "Add Outlaws, 2 characters" in page(ambush, "encounters:recruits", q="outlaw")
    wolf = f"t{id_of(table.game, 'templates', 'Wolf')}"
    for value in ("bOutlaws", wolf, wolf, f"c{ambush.thug.pk}", f"c{ambush.thug.pk}"):
        assert "Added" in ambush.master.act("add", value)["message"]
    assert "already" in ambush.master.on("Wolf 2", "rename", "Wolf 2", name="ash")["error"]
    ambush.master.on("Wolf 2", "rename", "Wolf 2", name="Greyback")
    assert sorted(ambush.master.names()) == [
        *("Ash", "Elm", "Greyback", "Thug", "Thug 1", "Thug 2", "Thug 3", "Wolf", "Wren")
    ]
    ambush.master.assert_fresh()


def test_one_who_went_to_the_trash_does_not_start_but_copies_do(ambush):
    ambush.master.act("add", f"c{ambush.thug.pk}")
    amend(ambush.thug, None, {"trashed": True})
    ambush.start()
    assert (ambush.player.names(), ambush.player.text("log")) == (
        ["Wren", "Thug 1", "Thug 2"],
        "Round 1",
    )


def test_a_rider_brings_the_mount(ambush, table):
    horse = CharacterFactory(game=table.game, owner=table.master, name="Dapple", template="Horse")
    tab_of(ambush.thug).act("mount", horse.pk)
    ambush.master.act("add", f"c{ambush.thug.pk}")
    assert "Riding Dapple" in ambush.master.row("Thug" + "a foe")


@pytest.mark.parametrize(
    ("value", "number", "message"),
    [
        ("THUG", "98", "at most 100 combatants"),
        ("THUG", "many", "How many: “many” is not a number"),
        ("c999999", "", "no longer in this game"),
        ("party", "", "Nobody of the party is missing"),
    ],
)
def test_whom_it_cannot_take_is_refused_whole(ambush, value, number, message):
    value = value.replace("THUG", f"c{ambush.thug.pk}")
    assert message in ambush.master.act("add", value, number=number)["error"]
    assert len(ambush.master.names()) == 3


def test_players_see_nothing_of_it_until_it_starts(ambush, table):
    player, listed = client_for(table.owner), reverse("encounters:list", args=[table.game.pk])
    ambush.master.on("Wren", "wound", "take lasting")
    assert player.get(ambush.master.url).status_code == 404
    for url in (listed, table.game.get_absolute_url(), f"{ambush.wren.get_absolute_url()}history/"):
        assert "The ford" not in player.get(url).text
    ambush.start()
    assert all(
        "The ford" in player.get(url).text for url in (listed, table.game.get_absolute_url())
    )


def test_the_forecast_follows_the_sides_and_their_builds(ambush):
    def chance():
        text = page(ambush, "encounters:forecast")
        return int(text.partition("wins <b>")[2].partition("%")[0].strip("&lgt;"))

    outnumbered = chance()
    ambush.master.on("Thug 2", "dismiss")
    even = chance()
    amend(ambush.thug, None, {"inventory.0.state": "stored"})
    assert outnumbered < 40 < even < 60 < chance()
    ambush.master.on("Thug 1", "dismiss")
    assert "someone on each side" in page(ambush, "encounters:forecast")


def test_a_character_is_in_one_running_encounter_at_a_time(fight, table):
    other = Seat(prepare(table.game, "The mill", table.master), table.master)
    assert (
        other.press("Start the fight")["error"]
        == "Wren is fighting in The ford. End that one first."
    )
    fight.master.press("End the fight")
    assert "error" not in other.press("Start the fight")
    assert "fighting in The mill" in fight.master.undo()["error"]


def test_it_can_be_deleted_and_restored_but_not_while_it_is_fought(fight):
    trash, restore = (
        reverse(f"encounters:{n}", args=[fight.encounter.pk]) for n in ("trash", "restore")
    )
    assert "End it first" in fight.master.client.post(trash).text
    fight.master.press("End the fight")
    for url, status in ((trash, 404), (restore, 200)):
        fight.master.client.post(url)
        assert fight.player.client.get(fight.player.url).status_code == status


def test_in_the_starter_game_anyone_runs_their_own_and_samples_come_as_copies(starter):
    user, sample = UserFactory(), starter.characters.get(name__startswith="Pip")
    client_for(user).post(reverse("encounters:list", args=[starter.pk]), {"name": ""})
    seat = Seat(Encounter.objects.get(), user)
    own = CharacterFactory(game=starter, owner=user, inventory=[("Sword", "primary")])
    for each in (sample, own):
        seat.act("add", f"c{each.pk}")
    seat.on("Wren", "move")
    seat.press("Start the fight")
    assert "hits Pip" in seat.press("Sword, Powerful", sample.name, **HIT)["message"]
    sample.refresh_from_db()
    assert sample.lasting + sample.stun == 0
    for other in (UserFactory(), UserFactory(is_staff=True)):
        assert client_for(other).get(seat.url).status_code == 404
