"""A friend signs in on the browser of a host who has no account."""

import pytest
from django.test import Client
from django.urls import reverse

from characters.hosting import first_admin
from characters.models import Character, Game, User
from characters.web.visitors import is_same_person
from tests.accounts.people import build, sign_in, sign_up, who
from tests.factories import PASSWORD, UserFactory
from tests.fixtures import client_for

NEW = {"username": "Marian", "password1": PASSWORD, "password2": PASSWORD}
KNOWN = {"username": "Robin", "password": PASSWORD}


@pytest.fixture
def laptop(client, starter):
    UserFactory(username="Robin", is_staff=True)
    build(client, starter)
    client.post(reverse("games:new"), {"name": "The Salt Road", "preset": "basic"})
    return client


@pytest.fixture(params=["sign_in", "admin_sign_in", "sign_up", "first_admin"])
def way_in(request, db):
    """Its address, and what is typed there."""
    return {
        "sign_in": (reverse("accounts:sign_in"), KNOWN),
        "admin_sign_in": (reverse("admin_sign_in"), KNOWN),
        "sign_up": (reverse("accounts:sign_up"), NEW),
        "first_admin": (reverse("hosting:first_admin", args=[first_admin.invite()]), NEW),
    }[request.param]


def holder():
    """Who has the character and the game, which never part."""
    owner = Character.objects.get(name="New Human").owner
    assert Game.objects.get(name="The Salt Road").memberships.get().user == owner
    return owner


def test_every_way_in_names_the_work_and_moves_nothing_unasked(laptop, way_in):
    (url, typed), host = way_in, who(laptop)
    page = laptop.get(url).text
    for words in ("Game master of The Salt Road", "Characters: New Human", "This is not mine"):
        assert words in page
    assert "checked" not in page
    assert "Say whether this work is yours" in laptop.post(url, typed).text
    assert (who(laptop), holder(), holder().is_visitor) == (host, host, True)


def test_work_that_is_claimed_moves(laptop, way_in, settings):
    url, typed = way_in
    laptop.post(url, typed | {"whose": "mine"})
    assert holder().username == who(laptop).username == typed["username"]
    assert settings.LENDER_COOKIE_NAME not in laptop.cookies


def test_work_that_is_not_mine_stays_and_comes_back_when_i_sign_out(laptop, way_in):
    (url, typed), host = way_in, who(laptop)
    character = host.characters.get().get_absolute_url()
    laptop.post(url, typed | {"whose": "not mine"})
    home = laptop.get("/")
    assert (who(laptop).username, holder(), holder().is_visitor) == (typed["username"], host, True)
    assert not is_same_person(home.wsgi_request, str(host.pk))
    assert laptop.get(character).status_code == 404

    laptop.post(reverse("accounts:sign_out"))
    assert laptop.get(character).status_code == 200
    assert who(laptop) == host


def sign_out_in_the_admin(laptop):
    laptop.post(reverse("admin:logout"))


def change_the_password_elsewhere(laptop):
    robin = User.objects.get(username="Robin")
    robin.set_password("another")
    robin.save()


def pass_it_to_a_second_friend(laptop):
    sign_in(laptop, UserFactory().username)
    laptop.post(reverse("accounts:sign_out"))


def lend_it_again_at_once(laptop):
    laptop.post(reverse("accounts:sign_out"))
    sign_in(laptop, "Robin", whose="not mine")
    laptop.post(reverse("accounts:sign_out"))


@pytest.mark.parametrize(
    "end",
    [
        sign_out_in_the_admin,
        change_the_password_elsewhere,
        pass_it_to_a_second_friend,
        lend_it_again_at_once,
    ],
)
def test_it_comes_back_however_the_friend_s_session_ends(laptop, end):
    host = who(laptop)
    sign_in(laptop, "Robin", whose="not mine")
    end(laptop)
    assert "New Human" in laptop.get("/").text
    assert who(laptop) == holder() == host


def test_the_lender_s_cookie_opens_no_account_and_a_damaged_one_opens_nothing(laptop, settings):
    host, name = who(laptop), settings.LENDER_COOKIE_NAME
    sign_in(laptop, "Robin", whose="not mine")
    damaged, old = Client(), Client()
    damaged.cookies[name], old.cookies[name] = str(host.pk), laptop.cookies[name].value
    assert damaged.get("/").context["user"].is_anonymous
    sign_up(client_for(host), "Hosta")
    assert old.get("/").context["user"].is_anonymous


def test_work_in_the_trash_counts_and_a_visitor_with_none_is_not_asked(client, starter):
    build(client, starter)
    who(client).characters.update(trashed=True)
    assert "1 thing in the trash" in client.get(reverse("accounts:sign_in")).text
    who(client).characters.all().delete()
    assert "not mine" not in client.get(reverse("accounts:sign_in")).text
