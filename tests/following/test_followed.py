from dataclasses import replace

import pytest
from django.urls import reverse
from lxml import html

from characters.models import Following, Membership, Publication, Weapon
from characters.operations import publishing, updates
from characters.storage.copier import add_game
from characters.storage.editions import unpacked
from characters.storage.record import amend
from characters.web import held
from rules.gamefile.writer import write_game
from tests.editions import add_edition
from tests.fixtures import client_for
from tests.following.pages import Preview, text_of
from tests.publishing.worlds import FIRST, edited, now, numbered

SECOND = edited(edited(FIRST, "weapons:w1", reach=70), "gear:g2", mass=3)
PAGES = ("games:game", "notes:setting", "following:settings")


def offered(client, game, route="games:game"):
    """The links to updates, once the page has fetched what it lacks."""
    page = client.get(reverse(route, args=[game.pk]))
    lazy = html.fromstring(page.text).xpath("//*[contains(@class, 'offer')]/@hx-get")
    link = "//a[contains(@href, '/update/')]"
    return "".join(text_of(each, link) for each in (page, *map(client.get, lazy)))


def post(dust, route, **data):
    following = dust.game.followings.get().pk
    return dust.client.post(reverse(route, args=[dust.game.pk, following]), data)


@pytest.mark.parametrize("route", PAGES)
def test_the_offer_and_an_unlisted_link_are_for_the_game_master_alone(dust, route):
    assert offered(dust.client, dust.game, route) == ""
    dust.publish(SECOND)
    assert offered(dust.client, dust.game, route) == "2 changes in edition 2"
    page = client_for(dust.player).get(reverse(route, args=[dust.game.pk])).text
    assert ("edition 2" in page.lower(), "/dust/" in page, "/offer/" in page) == (False,) * 3


def test_a_player_sees_what_is_followed_and_may_read_a_listed_setting(dust):
    Publication.objects.update(listed=True)
    page = client_for(dust.player).get(reverse("following:settings", args=[dust.game.pk]))
    assert "Dust Gives the rules Edition 1" in text_of(page)
    assert dust.publication.get_absolute_url() in page.text


def test_the_count_follows_the_games_edits_and_nothing_is_offered_for_nothing(dust):
    dust.publish(edited(FIRST, "weapons:w1", reach=70))
    assert offered(dust.client, dust.game) == "1 change in edition 2"
    amend(Weapon.objects.get(game=dust.game), dust.master, {"reach": 70})
    assert offered(dust.client, dust.game) == ""
    assert "offer.css" not in dust.client.get(dust.game.get_absolute_url()).text


def test_no_page_waits_for_a_comparison(dust, monkeypatch):
    dust.publish(SECOND)
    monkeypatch.delattr(updates, "plan")
    for route in PAGES:
        assert "/offer/" in dust.client.get(reverse(route, args=[dust.game.pk])).text


def test_an_edition_is_put_off_until_the_next_even_by_a_late_press(dust):
    dust.publish(SECOND)
    post(dust, "following:put_off", edition="2")
    assert offered(dust.client, dust.game) == ""
    assert offered(dust.client, dust.game, "following:settings") == "2 changes in edition 2"
    dust.publish(edited(SECOND, "gear:g1", mass=1))
    post(dust, "following:put_off", edition="2")
    assert offered(dust.client, dust.game) == "3 changes in edition 3"


def test_what_is_withdrawn_taken_or_not_yet_published_is_not_said_to_wait(dust):
    def said(number):
        return dust.client.get(post(dust, "following:put_off", edition=number).url).text

    dust.publish(SECOND)
    assert "will wait" not in said(1) + said(3)
    Publication.objects.update(withdrawn=True)
    assert "will wait" not in said(2)
    Publication.objects.update(withdrawn=False)
    assert offered(dust.client, dust.game) == "2 changes in edition 2"
    assert "Edition 2 will wait" in said(2)


def test_a_file_that_is_ahead_of_this_sites_setting_is_doubted_before_and_after(dust):
    key = held.hold(write_game(numbered(SECOND, 900)).encode(), dust.master)
    preview = Preview(dust.client, dust.game, "-", held=key)
    assert "This site has only edition 1 of it" in preview.text
    after = dust.client.get(preview.take().url)
    assert "This site has only edition 1, so" in text_of(after)


def test_a_staff_edit_to_the_starter_is_offered_with_no_further_step(starter, dust):
    setting = publishing.starter_setting()
    game = add_game(unpacked(publishing.latest(setting)), dust.master)
    assert offered(dust.client, game) == ""
    amend(Weapon.objects.get(game=starter, name="Sword"), None, {"mass": 9})
    assert offered(dust.client, game) == "1 change in edition 2"
    Preview(dust.client, game, setting.identity).take()
    assert (now(game).item["Sword"].mass, offered(dust.client, game)) == (9, "")


def test_an_archived_game_is_offered_nothing(dust):
    dust.publish(SECOND)
    amend(dust.game, dust.master, {"archived": True})
    assert [offered(dust.client, dust.game, route) for route in PAGES] == [""] * 3


def test_the_updates_of_a_withdrawn_setting_come_by_file(dust):
    dust.publish(SECOND)
    Publication.objects.update(withdrawn=True)
    assert offered(dust.client, dust.game) == ""
    page = dust.client.get(reverse("following:settings", args=[dust.game.pk]))
    assert "its updates come by file" in text_of(page)
    assert f"?game={dust.game.pk}&amp;setting=dust" in page.text


def test_to_stop_following_takes_nothing_away(dust):
    dust.game.memberships.update(role=Membership.Role.MASTER)
    before = now(dust.game)
    assert post(dust, "following:stop").status_code == 302
    assert (now(dust.game), Following.objects.count()) == (before, 0)
    assert dust.game.changes.filter(label="Stopped following Dust").count() == 1
    assert dust.player.notices.get().words == "master changed Dust: Stopped following Dust."


IDENTITY = "0123456789abcdef01234567"


@pytest.mark.parametrize(
    "pasted",
    [
        f"https://mano.example/settings/{IDENTITY}/",
        f" mano.example/settings/{IDENTITY}/3/book.pdf?paper=a4#page=2\n",
        f"Here it is: <https://mano.example/settings/{IDENTITY}>.",
        f"[Dust](https://mano.example/settings/{IDENTITY.upper()})",
        f"https://mail.example/out?to=https%3A%2F%2Fmano.example%2Fsettings%2F{IDENTITY}%2F",
        f"https://mano.example/settings/{IDENTITY[:9]} {IDENTITY[9:]}/",
        IDENTITY,
    ],
)
def test_a_link_is_read_as_people_paste_it(dust, pasted):
    Publication.objects.update(identity=IDENTITY)
    found = dust.client.get(reverse("following:add", args=[dust.game.pk]), {"link": pasted})
    assert found.url == reverse("following:update", args=[dust.game.pk, IDENTITY])


def test_a_link_that_leads_nowhere_is_kept_and_explained(starter, dust):
    Publication.objects.filter(identity="dust").update(withdrawn=True)
    link = "https://mano.example/settings/dust/"
    page = dust.client.get(reverse("following:add", args=[dust.game.pk]), {"link": link})
    assert (f'value="{link}"' in page.text, "upload it here" in page.text) == (True, True)


def test_the_list_has_neither_what_is_followed_nor_unlisted_nor_the_games_own(starter, dust):
    kinds = {"Listed": {"listed": True}, "Hidden": {}, "Own": {"listed": True, "game": dust.game}}
    for name, columns in kinds.items():
        add_edition(Publication.objects.create(**columns), replace(FIRST, name=name), 1)
    Publication.objects.filter(identity="dust").update(listed=True)
    page = dust.client.get(reverse("following:add", args=[dust.game.pk]))
    assert {*kinds, "Dust"} & set(text_of(page, "//main//li//b").split()) == {"Listed"}
