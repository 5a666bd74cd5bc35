import io

from django.urls import reverse
from PIL import Image

from characters.models import Character, User
from characters.storage.record import amend
from characters.web import limits
from tests.fixtures import client_for, id_of


def _start(client, starter):
    return client.post(reverse("builder:new"), {"template": id_of(starter, "templates", "Human")})


def test_a_visitor_is_made_by_the_first_write_and_their_work_is_theirs_alone(client, starter):
    client.get("/")
    assert not User.objects.exists()
    url = _start(client, starter).url
    assert User.objects.get().is_visitor
    assert client.get(url).status_code == 200
    assert client_for(None).get(url).status_code == 404


def test_a_visitor_can_make_things_only_so_fast(client, starter, monkeypatch):
    monkeypatch.setitem(limits.CREATIONS_AN_HOUR, "visitor", 2)
    assert [_start(client, starter).status_code for _ in range(3)] == [302, 302, 429]


def test_a_copy_has_its_own_identity_and_shares_nothing(table):
    Character.objects.update(share="secret")
    client_for(table.owner).post(reverse("builder:duplicate", args=[table.character.pk]))
    copy = Character.objects.exclude(pk=table.character.pk).get()
    assert (copy.name, copy.share, copy.changes.count()) == ("Wren (copy)", None, 1)
    amend(copy, table.owner, {"inventory.0": None})
    assert table.character.inventory.count() == 1


def test_a_fellow_players_copy_has_no_private_notes_or_rulings(table):
    ruling = {"to": "health", "ability": None, "amount": 3, "note": "Blessed"}
    amend(table.character, table.master, {"shown": True, "notes": "Spy", "adjustments.1": ruling})
    client_for(table.fellow).post(reverse("builder:duplicate", args=[table.character.pk]))
    copy = Character.objects.get(owner=table.fellow)
    assert (copy.notes, copy.adjustments) == ("", {})


def test_deleting_keeps_the_character_and_can_be_undone(table, open_tab):
    client = client_for(table.owner)
    client.post(reverse("builder:trash", args=[table.character.pk]), follow=True)
    assert "Wren" not in client.get("/").text
    open_tab().act("untrash")
    assert "Wren" in client.get("/").text


def test_a_portrait_is_reencoded_and_a_bad_one_is_explained(table, tab):
    picture = io.BytesIO()
    Image.new("RGB", (900, 600), "teal").save(picture, "PNG")
    picture.seek(0)
    tab.client.post(f"{tab.url}portrait/", {"portrait": picture})
    refusal = tab.client.post(f"{tab.url}portrait/", {"portrait": io.BytesIO(b"<svg/>")})
    assert "not a PNG, JPEG, WebP, GIF or AVIF" in refusal.text
    served = Image.open(io.BytesIO(tab.client.get(f"{tab.url}portrait.jpg").content))
    assert (served.format, served.size) == ("JPEG", (480, 320))
    tab.catch_up()
    tab.act("remove_portrait")
    assert tab.client.get(f"{tab.url}portrait.jpg").status_code == 404
    tab.act("undo")
    assert tab.client.get(f"{tab.url}portrait.jpg").status_code == 200
