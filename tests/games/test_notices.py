"""What happens away from a sheet is told too, and nothing is revealed or hidden unasked."""

import pytest
from django.urls import reverse
from lxml import html

from characters.models import Character, Game, Membership
from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.games.helpers import get, post, post_offer, private_template
from tests.live.pages import waive
from tests.tabs import Tab


def notices(user):
    page = html.fromstring(client_for(user).get("/").text)
    return " ".join(" ".join(page.xpath("//*[@id='notices']//p//text()")).split())


def test_a_player_is_told_who_deleted_their_character_until_they_dismiss_it(table):
    client_for(table.master).post(reverse("builder:trash", args=[table.character.pk]))
    assert "master deleted your character Wren" in notices(table.owner)
    assert notices(table.master) == notices(table.fellow) == ""
    seen = table.owner.notices.get().pk
    post(table.master, "remove", table.game, table.owner)
    for user in (table.fellow, table.owner):
        client_for(user).post(reverse("accounts:dismiss_notices"), {"last": seen})
    assert notices(table.owner).startswith("master removed you from The Salt Road.")


def test_nobody_is_told_of_their_own_doing(table):
    client_for(table.owner).post(reverse("builder:trash", args=[table.character.pk]))
    post(table.owner, "leave", table.game)
    assert notices(table.owner) == ""


@pytest.mark.parametrize(("answer", "words"), [("accept", "accepted"), ("decline", "declined")])
def test_the_answer_to_an_offer_is_told(table, answer, words):
    template, _ = private_template(table.game, table.owner)
    post_offer(table.owner, "offer", template)
    post_offer(table.master, answer, template)
    assert f"master {words} Mothfolk" in notices(table.owner)


def readable(user):
    return set(Character.objects.visible_to(user).values_list("name", flat=True))


def test_a_game_master_who_becomes_a_player_keeps_hidden_what_was_hidden(table):
    amend(table.game, table.master, {"open_sheets": True})
    Membership.objects.filter(user=table.fellow).update(role="master")
    _, hero = (
        CharacterFactory(game=table.game, owner=table.fellow, name=n) for n in ("Spy", "Ash")
    )
    asking = get(table.master, "role", table.game, table.fellow).text
    assert ("Spy" in asking, "checked" in asking) == (True, False)
    assert readable(table.owner) == {"Wren"}
    post(table.master, "role", table.game, table.fellow, role="player", seen=[hero.pk])
    assert readable(table.owner) == {"Wren", "Ash"}
    assert "master made you a player" in notices(table.fellow)


def test_making_a_player_a_game_master_asks_first_and_can_keep_their_sheet_open(table):
    amend(table.game, table.master, {"open_sheets": True})
    assert "leave the party" in get(table.master, "role", table.game, table.owner).text
    assert not table.game.is_run_by(table.owner)
    post(table.master, "role", table.game, table.owner, role="master", seen=[table.character.pk])
    assert (table.game.is_run_by(table.owner), readable(table.fellow)) == (True, {"Wren"})


def test_the_party_page_shows_waivers_and_what_a_player_awarded_themselves(table, tab, master):
    tab.act("earn", amount="3", reason="I deserve it")
    master.act("earn", amount="2", reason="The mill")
    master.set("speed_bonus", "2")
    waive(master, "speed_bonus", "Raised by hares")
    party = Tab(client_for(table.master), table.game.get_absolute_url())
    assert party.text(f"c{table.character.pk}.rulings") == (
        "Waived: Speed bonus limit, by up to 1 Raised by hares3 CP self-awarded of 5 CP earned"
    )


def test_an_archived_game_takes_no_character_and_is_not_forgotten(table):
    post(table.master, "archive", table.game)
    client = client_for(table.owner)
    chosen = {"game": table.game.pk, "template": table.character.template_id}
    assert "is archived" in client.post(reverse("builder:new"), chosen).text
    home = client.get("/").text
    assert ("You have 1 character in" in home, "Adventures at any size" in home) == (True, False)
    copied = client.post(reverse("builder:duplicate", args=[table.character.pk]), follow=True)
    assert "game is archived. This is your own copy" in copied.text
    assert Game.objects.get(pk=table.game.pk).characters.count() == 1


@pytest.mark.parametrize(
    ("site", "warned"), [("http://localhost:8000", True), ("https://mano.example", False)]
)
def test_an_invitation_that_only_this_computer_can_open_says_so(table, settings, site, warned):
    settings.SITE_URL = site
    post(table.master, "invite", table.game)
    assert ("only on this computer" in get(table.master, "players", table.game).text) == warned
