"""A game master hands a character to a player, and a player brings one of their own."""

import pytest
from django.urls import reverse
from lxml import html

from characters.models import Character, Game, User
from rules.report import sheet_report
from tests.exchange.pages import words
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import client_for
from tests.games.helpers import fresh_sheet, get, post, private_template, url
from tests.holders import PACK, layout, tab_of


@pytest.fixture
def hound(table):
    made = CharacterFactory(
        game=table.game,
        owner=table.master,
        name="Brindle",
        npc=True,
        abilities={"Running": 7},  # 28 CP, of 25
        notes="A spy",
        inventory=PACK,
    )
    tab = tab_of(made)
    tab.client.post(tab.url + "journal/", {"text": "Reported to the baron"})
    tab.post(act="earn", amount="1", reason="For treachery")
    return made


def all_about(character, user):
    client, base = client_for(user), character.get_absolute_url()
    parts = "", "history/", "journal/", "play/", "file.json"
    return " ".join(client.get(base + part).text for part in parts)


def test_a_companion_is_the_players_to_edit_and_stays_outside_the_budget(hound, table):
    post(table.master, "hand", hound, player=table.owner.pk, companion="on")
    assert "master handed you Brindle as a companion." in words(client_for(table.owner).get("/"))
    tab = tab_of(hound, table.owner)
    assert "error" not in tab.set("age", "3")
    told = tab.page.xpath("//*[@id='notices']//li")
    assert [each.text_content().split()[:4] for each in told] == [
        ["master", "handed", "you", "Brindle"]
    ]
    assert fresh_sheet(hound).problems == ()
    assert "Brindle" in words(get(table.fellow, "game", table.game))
    assert "Brindle" not in words(get(table.master, "award", table.game))


def test_a_ready_made_has_a_budget_and_its_past(hound, table):
    post(table.master, "hand", hound, player=table.owner.pk, open_past="on")
    assert [each.code for each in fresh_sheet(hound).problems] == ["over_budget"]
    assert all(each in all_about(hound, table.owner) for each in ("A spy", "baron", "treachery"))


def test_a_closed_past_is_the_game_masters_alone(hound, table):
    post(table.master, "hand", hound, player=table.owner.pk, companion="on")
    assert "error" in tab_of(hound, table.owner).act("restore", 0)
    theirs, masters = all_about(hound, table.owner), all_about(hound, table.master)
    for secret in ("A spy", "baron", "treachery"):
        assert (secret in theirs, secret in masters) == (False, True)
    post(table.owner, "leave", table.game)
    assert "baron" not in all_about(table.owner.characters.get(name="Brindle"), table.owner)


def test_what_is_private_to_it_goes_along_and_changes_no_number(table):
    private_template(table.game, table.owner)
    moth = CharacterFactory(
        game=table.game, owner=table.owner, name="Moth", template="Mothfolk", inventory=PACK
    )
    before = sheet_report(fresh_sheet(moth)), layout(moth)
    Character.objects.filter(pk=moth.pk).update(share="old-link")
    post(table.master, "hand", moth, player=table.fellow.pk, open_past="on")
    assert (sheet_report(fresh_sheet(moth)), layout(moth)) == before
    assert "Mothfolk" in all_about(moth, table.fellow)
    former = client_for(table.owner)
    assert "handed your Moth to fellow" in words(former.get("/"))
    assert [former.get(u).status_code for u in (moth.get_absolute_url(), "/s/old-link/")] == [
        404
    ] * 2


def test_it_goes_only_to_someone_at_the_table(hound, table):
    refused = post(table.master, "hand", hound, player=table.stranger.pk)
    assert "no longer in this game" in words(refused)
    assert Character.objects.get(pk=hound.pk).owner == table.master


def test_a_player_brings_a_character_through_the_preview_with_no_file(table):
    home = GameFactory(master=table.fellow, name="Home", rules={"budget": 40})
    ash = CharacterFactory(game=home, owner=table.fellow, name="Ash", inventory=PACK, coins=4)
    client = client_for(table.fellow)
    offered = html.fromstring(client.get(reverse("exchange:bring", args=[table.game.pk])).text)
    assert offered.xpath("//button[@name='character']/@value") == [str(ash.pk)]

    asked = {"game": table.game.pk, "character": ash.pk}
    preview = client.post(reverse("exchange:upload"), asked)
    assert "Budget 40 CP → 25 CP" in words(preview)
    (form,) = html.fromstring(preview.text).xpath("//form[.//input[@name='character']]")
    client.post(reverse("exchange:upload"), dict(form.form_values()) | {"do": "bring"})
    assert layout(table.game.characters.get(name="Ash", owner=table.fellow)) == layout(ash)
    assert client_for(table.owner).post(reverse("exchange:upload"), asked).status_code == 404


def test_joining_asks_a_visitor_what_to_call_them(table):
    Game.objects.filter(pk=table.game.pk).update(invite="come")
    client, link = client_for(None), url("join", "come")
    assert "What should the table call you?" in words(client.get(link))
    assert "call you" not in words(client_for(table.stranger).get(link))
    assert "already called OWNER" in words(client.post(link, {"called": "OWNER"}))
    assert not User.objects.filter(is_visitor=True).exists()
    client.post(link, {"called": "Robin"})
    assert "Robin" in words(get(table.master, "players", table.game))
    client.post(url("players", table.game), {"called": "Rook"})
    assert "Rook" in words(get(table.master, "players", table.game))
