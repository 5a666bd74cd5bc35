"""No hidden number or hidden combatant reaches a player."""

import re

import pytest
from django.urls import reverse

from characters.models import Character
from characters.storage.record import Edit, amend, record
from rules.character import Adjustment
from tests.factories import CharacterFactory
from tests.play.encounters.seats import HIT


def all_that_is_sent(seat, ambush, *more):
    wren, game = ambush.wren.get_absolute_url(), ambush.table.game
    urls = [seat.url, f"{seat.url}log/", f"{seat.url}?seen=", game.get_absolute_url()]
    urls += [f"{wren}history/", f"{wren}play/?gear", *more]
    for key in ambush.encounter.combatants.values_list("key", flat=True):
        urls += [f"{seat.url}?seen=&view-who={key}"]
        urls += [f"{seat.url}?explain=actor.{name}&view-who={key}" for name in ("melee", "health")]
    return " ".join(seat.client.get(url).text for url in urls)


def words_of(markup):
    return re.sub(r"<[^>]*>", " ", markup)


@pytest.fixture
def lurker(fight, table):
    """Hidden, with health 77, and attack and defense in the forties."""
    one = CharacterFactory(
        game=table.game,
        owner=table.master,
        name="Lurker",
        npc=True,
        inventory=[("Sword", "primary")],
    )
    for to, amount in (("health", 74), ("agility", 37)):
        row = Adjustment(to=to, amount=amount, note="Grim")
        record(one, lambda draft, row=row: draft.with_row(row), Edit(None))
    fight.master.act("add", f"c{one.pk}", hidden="on")
    fight.master.on("Lurker", "move", fight.master.key("Wren"))
    return one


def test_one_who_is_hidden_is_only_ever_someone(fight, lurker):
    key = fight.master.key("Lurker")
    sword = fight.player.button("Sword").get("value")
    unknown, hidden = (fight.player.act("do", sword, target=each) for each in ("f" * 16, key))
    assert hidden["error"] == unknown["error"]
    fight.player.press("Counterattack")
    fight.player.press("End my turn")
    for _ in range(3):  # Its place had gone by when it joined.
        fight.master.press("Next")
    fight.master.press("Evade")
    fight.master.press("Hold", "Wren", **HIT)
    fight.player.catch_up()
    assert fight.player.text("turn").endswith("The game master’s turn")
    assert fight.player.text("latest").startswith("Someone gets a hold on Wren")
    download = reverse("exchange:game", args=[fight.table.game.pk])
    sent = all_that_is_sent(fight.player, fight, download, fight.wren.get_absolute_url())
    assert [each for each in ("Lurker", key, "evades", "Grim") if each in sent] == []


def test_a_portrait_goes_with_the_sheet_and_a_disguise_has_no_picture(fight, table):
    def pictures(seat):
        seat.catch_up()
        found = (
            row.xpath("img/@src | svg/@data-emblem") for row in seat.page.find_class("entrant")
        )
        return [re.sub(r".*/|\.jpg.*", "", "".join(each)) for each in found]

    amend(fight.thug, None, {"portrait": fight.thug.portraits.create(image=b"x").pk})
    assert pictures(fight.player) == ["human", "human", "human"]
    fight.master.on("Thug 2", "rename", "Thug 2", name="A monk")
    Character.objects.filter(pk=fight.thug.pk).update(shown=True)
    assert pictures(fight.player) == ["human", "portrait", ""]
    assert pictures(fight.master) == ["human", "portrait", "portrait"]


def test_a_foe_shows_only_well_hurt_or_out(fight, lurker):
    fight.master.on("Lurker", "hide", "show")
    fight.master.on("Lurker", "wound", "take lasting", amount="53")
    fight.player.press("Sword", "Lurker", **HIT)
    fight.master.open("Lurker").press("Sword", "Wren", overrule="yes", **HIT)
    assert fight.player.row("Lurker") == "Lurkera foe Hurt soon"
    numbers = r"(?<![\w:.-])(?:77|53|41)(?![\w:])"
    assert {*re.findall(numbers, words_of(all_that_is_sent(fight.master, fight)))} == {
        "77",
        "53",
        "41",
    }
    assert re.findall(numbers, words_of(all_that_is_sent(fight.player, fight))) == []


@pytest.mark.parametrize("open_sheets", [False, True])
def test_a_fellow_player_reads_an_allys_numbers_only_with_open_sheets(fight, table, open_sheets):
    amend(table.game, None, {"open_sheets": open_sheets})
    fight.player.press("Sword", "Thug 1", **HIT)
    fight.master.open("Thug 2").press("Sword", "Wren", overrule="yes", **HIT)
    fellow = fight.seat(table.fellow)
    read = [
        "4 lasting" in fellow.row("Wren"),
        *(w in fellow.text("log") for w in ("Agility", ": 4")),
    ]
    assert read == [open_sheets] * 3
    assert "Success level" not in fellow.text("log")
