"""The page that says what will happen, for its owner, a visitor and an admin."""

import pytest
from django.urls import reverse
from lxml import html

from characters.accounts import attempts
from characters.models import Character, Game, User
from characters.storage.copier import add_notes
from rules import campaign
from tests.accounts.leaving.lives import LEAVE, leave, set_role
from tests.accounts.people import build, who
from tests.admin.pages import Form, url
from tests.factories import PASSWORD, CharacterFactory, GameFactory, UserFactory
from tests.fixtures import client_for


def words(response):
    return " ".join(html.fromstring(response.text).find(".//main").text_content().split())


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


@pytest.fixture
def chief(db):
    return UserFactory(username="chief", is_staff=True, is_superuser=True)


def test_it_says_what_will_happen_by_name(table):
    GameFactory(name="Dust", master=table.owner)
    shared = GameFactory(name="Ebb", master=table.owner, players=[table.fellow])
    set_role(shared, table.fellow, "master", table.owner)
    CharacterFactory(game=shared, owner=table.owner, name="Thug", npc=True)
    said = words(client_for(table.owner).get(LEAVE))
    for part in (
        "Download everything",
        "Dust The whole game is deleted",
        "Ebb It passes to fellow",
        "Left to the game: Thug.",
        "The Salt Road The game goes on without you. Deleted: Wren.",
        "backups keep the old data until they expire",
    ):
        assert part in said


def test_it_takes_the_password_and_only_so_many_guesses(table, monkeypatch):
    monkeypatch.setattr(attempts, "GUESSES_AT_A_NAME", 2)
    for _ in range(2):
        assert "not your current password" in words(leave(table.owner, password="guess"))
    assert (leave(table.owner).status_code, exists(table.owner)) == (429, True)


def test_what_has_changed_since_it_was_read_is_shown_again(table):
    lone = GameFactory(name="Dust", master=table.owner)
    form = Form(client_for(table.owner), LEAVE)
    lone.memberships.create(user=table.fellow)
    again = form.send(password=PASSWORD)
    assert "nothing was erased" in words(again)
    assert "Dust It needs a new game master" in words(again)
    assert exists(table.owner)
    assert form.after(again).send(password=PASSWORD).status_code == 302
    assert not exists(table.owner)
    assert form.send(password=PASSWORD).url == "/"  # as the first press was answered


def test_a_visitor_ticks_a_box(starter, client):
    build(client, starter)
    assert "Tick this" in words(leave(None, client, sure=[]))
    leave(None, client)
    assert "Your work is erased" in client.get("/").text
    assert (who(client).is_anonymous, User.objects.count()) == (True, 0)
    assert not Character.objects.exclude(owner=None)


def test_only_one_of_its_players_can_be_named_to_run_a_game(table):
    refused = leave(table.master, **{f"heir-{table.game.pk}": table.stranger.pk})
    assert ("can no longer be chosen" in words(refused), exists(table.master)) == (True, True)


def test_a_game_waits_with_its_secrets_kept_until_an_admin_names_a_game_master(table, chief):
    (secret,) = add_notes(table.game, [campaign.Note(name="The twist")], table.master)
    Game.objects.filter(pk=table.game.pk).update(invite="still-out-there")
    leave(table.master)
    player, address = client_for(table.owner), reverse("admin:name_master", args=[table.game.pk])
    assert "You can go on playing" in words(player.get(table.game.get_absolute_url()))
    assert "no game master" in words(player.get(reverse("games:players", args=[table.game.pk])))
    assert player.get(table.character.get_absolute_url()).status_code == 200
    assert player.get(secret.get_absolute_url()).status_code == 404
    assert (Game.objects.get().invite, chief.notices.get().link) == (None, address)
    assert client_for(UserFactory(is_staff=True)).get(address).status_code == 403

    form = Form(client_for(chief), address)
    for each in (table.owner, table.fellow):  # The second press comes too late.
        form.send(seat=each.memberships.get().pk)
    assert (table.game.game_masters(), chief.notices.count()) == ([table.owner], 0)
    assert player.get(secret.get_absolute_url()).status_code == 200


def test_an_admin_does_either_for_a_user_with_their_own_password(table, chief):
    client, address = client_for(chief), url(User, "delete", table.owner.pk)
    download = reverse("admin:everything", args=[table.owner.pk])
    clerk = client_for(UserFactory(is_staff=True))
    assert [clerk.get(each).status_code for each in (address, download)] == [403, 403]
    assert client.get(download).getvalue().startswith(b"PK")
    assert table.owner.notices.get().words == "An admin downloaded everything of yours."

    client.post(address, {"post": "yes"})
    bulk = {"action": "delete_selected", "_selected_action": table.owner.pk, "post": "yes"}
    client.post(url(User), bulk)
    assert exists(table.owner)
    assert leave(None, client, address).url == url(User)
    assert (exists(table.owner), who(client)) == (False, chief)
    assert "former" not in words(client.get(url(User)))


def test_the_last_admin_is_refused(chief):
    other = UserFactory(is_staff=True, is_superuser=True)
    form = Form(client_for(chief), LEAVE)
    leave(other)
    assert "only admin" in words(form.send(password=PASSWORD))
    assert User.objects.get(is_superuser=True) == chief
