"""A visitor has lost their cookie, and is given a link."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from characters.hosting import addresses
from characters.models import Character, Game, Membership, Template, User, WayBack
from characters.web.visitors import is_same_person
from tests.accounts.people import build, sign_up, who
from tests.factories import CharacterFactory, GameFactory, UserFactory
from tests.fixtures import client_for
from tests.games.helpers import get, history, post, private_template, url
from tests.tabs import Tab


@pytest.fixture
def ann(table):
    """She plays Luna, of a private template, and has a secret in another game."""
    ann = UserFactory(is_visitor=True, first_name="Ann")
    Membership.objects.create(game=table.game, user=ann)
    private_template(table.game, ann)
    luna = CharacterFactory(game=table.game, owner=ann, name="Luna", template="Mothfolk")
    Tab(client_for(ann), luna.get_absolute_url()).set("age", "19")
    other = GameFactory(players=[ann])
    private_template(other, ann, "Secret Folk", "Hiding")
    secret = CharacterFactory(game=other, owner=ann, name="Secret")
    Tab(client_for(ann), secret.get_absolute_url()).set("age", "91")
    ann.luna, ann.secret = luna, secret
    return ann


def link_for(table, person, master=None):
    post(master or table.master, "give_back", table.game, person)
    page = get(master or table.master, "give_back", table.game, person).text
    return re.search(r"/back/\w+/", page)[0]


@pytest.mark.database
def test_the_link_gives_the_seat_its_name_characters_and_undo_once(client, table, ann):
    assert url("give_back", table.game, ann) in get(table.master, "players", table.game).text
    link = link_for(table, ann)
    assert link_for(table, ann) == link
    assert "Characters: Luna" in client.get(link).text
    assert client.post(link).url == table.game.get_absolute_url()

    back = who(client)
    assert (str(back), table.game.role_of(back), table.game.role_of(ann)) == ("Ann", "player", "")
    assert is_same_person(client.get("/").wsgi_request, str(ann.pk))
    tab = Tab(client, ann.luna.get_absolute_url())
    tab.act("undo")
    assert tab.value("age") == ""
    assert Template.objects.get(game=table.game, name="Mothfolk").owner == back
    assert Client().post(link).status_code == 404
    assert history(table.game)[-1] == "Ann came back by a link"
    assert table.master.notices.get().words == f"Ann is back in {table.game}."


def test_it_opens_nothing_of_another_game(client, table, ann):
    link = link_for(table, ann)
    assert "Secret" not in client.get(link).text
    client.post(link)
    back = who(client)
    assert client.get(ann.secret.get_absolute_url()).status_code == 404
    assert [seat.game for seat in back.memberships.all()] == [table.game]
    assert Template.objects.get(name="Secret Folk").owner == ann
    assert ann.secret.changes.get(field="age").author == ann
    assert client_for(ann).get(ann.secret.get_absolute_url()).status_code == 200


def test_a_browser_that_still_held_the_seat_is_told_and_keeps_copies(client, table, ann):
    client.post(link_for(table, ann))
    assert "moved your seat" in client_for(ann).get("/").text
    assert client_for(ann).get(ann.luna.get_absolute_url()).status_code == 404
    copy = ann.characters.get(name="Luna")
    assert (copy.age, copy.game.is_run_by(ann)) == ("19", True)


def test_one_who_joined_again_under_another_name_has_one_seat_with_both_characters(table, ann):
    again = UserFactory(is_visitor=True, first_name="Ann 2")
    Membership.objects.create(game=table.game, user=again)
    CharacterFactory(game=table.game, owner=again, name="Stopgap")
    client_for(again).post(link_for(table, ann))
    seats = table.game.memberships.filter(user__is_visitor=True)
    assert [(seat.user, str(seat.user)) for seat in seats] == [(again, "Ann")]
    assert sorted(each.name for each in again.characters.all()) == ["Luna", "Stopgap"]


def test_an_account_can_take_the_seat_and_the_game_master_is_told_who(table, ann):
    client_for(table.stranger).post(link_for(table, ann))
    assert Character.objects.get(pk=ann.luna.pk).owner == table.stranger
    assert table.master.notices.get().words.endswith(", as stranger.")


def test_only_a_game_master_makes_one_and_only_for_a_visitor(table, ann):
    assert post(table.owner, "give_back", table.game, ann).status_code == 404
    assert "has an account" in post(table.master, "give_back", table.game, table.owner).text
    assert not WayBack.objects.exists()


def test_neither_its_maker_nor_the_seat_s_own_browser_spends_it(table, ann):
    link = link_for(table, ann)
    assert client_for(table.master).post(link).status_code == 403
    assert client_for(ann).post(link).status_code == 302
    assert (table.game.role_of(ann), Client().get(link).status_code) == ("player", 200)


ENDINGS = {
    "cancelled": lambda table, ann: post(table.master, "give_back", table.game, ann, cancel="y"),
    "old": lambda *_: WayBack.objects.update(made=timezone.now() - timedelta(days=7, minutes=1)),
    "signed up": lambda _, ann: sign_up(client_for(ann), "Annie"),
    "left": lambda table, ann: post(ann, "leave", table.game),
    "promoted": lambda table, ann: post(table.master, "role", table.game, ann, role="master"),
    "its maker went": lambda table, _: post(table.fellow, "remove", table.game, table.master),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_link_ends(client, table, ann, ending):
    table.fellow.memberships.update(role="master")
    link = link_for(table, ann)
    ENDINGS[ending](table, ann)
    assert (client.get(link).status_code, client.post(link).status_code) == (404, 404)
    assert who(client).is_anonymous


def test_a_site_without_visitors_asks_for_an_account_first(client, table, ann, settings):
    settings.VISITORS = False
    link = link_for(table, ann)
    assert client.post(link).url == f"/account/sign-in/?next={link}"


def let_in(*arguments):
    call_command("let_in", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def test_the_console_lets_a_visitor_back_in_to_everything_once(client, table, ann):
    assert f"{ann.pk}: Ann" in let_in()
    assert "Characters: Luna and Secret" in let_in()
    addresses.note("http://192.168.1.20:8001", [])
    link = re.search(r"http://192\.168\.1\.20:8001(/\S+)", let_in(ann.pk))[1]
    client.post(link)
    assert who(client) == ann
    assert Client().post(link).status_code == 404
    with pytest.raises(CommandError, match="No visitor has the number"):
        let_in(table.master.pk)


def test_it_joins_what_was_made_meanwhile_at_the_new_address(client, starter, ann):
    build(client, starter)
    games = Game.objects.count()
    client.post(re.search(r"/back/\S+", let_in(ann.pk))[0])
    names = sorted(each.name for each in who(client).characters.all())
    assert (str(who(client)), names) == ("Ann", ["Luna", "New Human", "Secret"])
    assert (Game.objects.count(), User.objects.filter(pk=ann.pk).exists()) == (games, False)
