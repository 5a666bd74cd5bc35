from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import reverse
from PIL import Image

from characters.models import Character, User
from characters.play.copies import MOST_KEPT
from tests.accounts.people import build, sign_up, who
from tests.factories import CharacterFactory
from tests.fixtures import client_for


def kept(user, *characters):
    ids = [each.pk for each in characters]
    return client_for(user).get(reverse("play:copies"), {"id": [*ids, "x"]}).json()["characters"]


def test_only_those_who_may_play_a_character_keep_it(table):
    readers = (table.owner, table.master, table.fellow, table.stranger, None)
    assert [len(kept(each, table.character)) for each in readers] == [1, 1, 0, 0, 0]
    Character.objects.update(trashed=True)
    assert kept(table.owner, table.character) == []


def test_a_copy_is_behind_after_an_edit_and_after_a_release(table, tab, settings):
    first = kept(table.owner, table.character)
    assert kept(table.owner, table.character) == first
    tab.client.post(tab.url, {"id": "a-1", "field": "age", "value": "31"})
    second = kept(table.owner, table.character)
    settings.RELEASE = "next"
    assert first != second != kept(table.owner, table.character)


def test_the_latest_are_kept_but_ones_own_come_first(table):
    own = CharacterFactory(game=table.game, owner=table.master)
    villains = CharacterFactory.create_batch(MOST_KEPT, game=table.game, owner=None, npc=True)
    found = [each["id"] for each in kept(table.master, *villains, own)]
    assert found == [each.pk for each in (own, *villains[:-1])]


def test_making_a_copy_uses_up_no_message(client, starter):
    play = f"{build(client, starter)}play/"
    sign_up(client, "newcomer")
    copy = client.get(play, headers={"Mano-Copy": "yes"})
    assert copy["Mano-Keep"] == str(Character.objects.get(owner=who(client)).pk)
    assert "Welcome" not in copy.text
    assert "Welcome" in client.get(play).text


def test_a_sign_out_without_a_signal_ends_the_session_but_never_a_visitors(client, table, starter):
    build(client, starter)
    for each, stays in ((client, True), (client_for(table.owner), False)):
        each.cookies[settings.SIGNED_OUT_COOKIE_NAME] = "yes"
        assert each.get("/").cookies[settings.SIGNED_OUT_COOKIE_NAME].value == ""
        assert isinstance(who(each), User) is stays


def test_the_manifests_icons_are_what_it_says(client, db):
    icons = client.get(reverse("hosting:manifest")).json()["icons"]
    assert {each["purpose"] for each in icons} == {"any", "maskable"}
    for icon in icons:
        with Image.open(finders.find(icon["src"].removeprefix(settings.STATIC_URL))) as image:
            assert (image.format, f"{image.width}x{image.height}") == ("PNG", icon["sizes"])
