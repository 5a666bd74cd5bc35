from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from characters.accounts import attempts
from characters.models import User
from tests.accounts.people import build, sign_in, sign_up, who
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


def test_a_visitor_becomes_the_account_and_keeps_their_work(client, starter):
    character = build(client, starter)
    visitor = who(client)
    assert sign_up(client, "Robin", next=character).url == character
    account = who(client)
    assert (account.pk, account.username, account.is_visitor) == (visitor.pk, "Robin", False)
    assert client.get(character).status_code == 200


def test_the_visitor_s_old_cookie_does_not_open_the_account(client, starter, settings):
    character = build(client, starter)
    earlier = Client()
    earlier.cookies[settings.SESSION_COOKIE_NAME] = client.session.session_key
    sign_up(client, "Robin")
    assert earlier.get(character).status_code == 404


def test_a_newcomer_signs_up_with_an_email_and_no_privileges(client):
    sign_up(client, " Robin ", email="robin@example.org", is_staff="on", is_superuser="on")
    account = who(client)
    assert (account.username, account.email) == ("Robin", "robin@example.org")
    assert (account.is_staff, account.is_superuser) == (False, False)


@pytest.mark.parametrize(
    ("held", "typed"),
    [("Robin", "Robin"), ("Robin", "rOBIN"), ("Émile", "éMILE"), ("Émile", "E\u0301mile")],
)
@pytest.mark.database
def test_names_that_differ_only_by_case_are_one_name(client, held, typed):
    account = UserFactory(username=held)
    assert "That name is taken" in sign_up(client, typed).text
    sign_in(client, typed)
    assert who(client) == account


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"username": "Robin Hood"}, "without spaces"),
        ({"username": "visitor:1"}, "Use letters"),
        ({"username": "x" * 151}, "at most 150"),
        ({"password2": "another"}, "didn’t match"),
        ({"password1": "short", "password2": "short"}, "too short"),
        ({"email": "robin"}, "valid email"),
    ],
)
@pytest.mark.database
def test_a_refused_form_names_the_cause_and_leaves_the_visitor_as_they_were(
    client, starter, typed, cause
):
    character = build(client, starter)
    page = sign_up(client, "Robin", **typed).text
    assert cause in page
    assert f'value="{typed.get("username", "Robin")}"' in page
    assert who(client).is_visitor
    assert client.get(character).status_code == 200


def test_a_visitor_s_hidden_name_is_not_shown(client, starter):
    build(client, starter)
    assert who(client).username not in client.get(reverse("accounts:sign_up")).text


def test_someone_signed_in_cannot_overwrite_their_account(client):
    sign_up(client, "Robin")
    sign_up(client, "Marian")
    assert [each.username for each in User.objects.all()] == ["Robin"]


@pytest.mark.database
def test_sign_ups_from_one_address_are_limited(monkeypatch):
    monkeypatch.setattr(attempts, "SIGN_UPS_AN_HOUR", 2)
    assert [sign_up(Client(), name).status_code for name in "abc"] == [302, 302, 429]
    assert User.objects.count() == 2


def test_a_site_without_sign_up_neither_offers_nor_takes_one(client, starter, settings):
    settings.SIGN_UP = False
    for path in (build(client, starter), reverse("accounts:sign_in")):
        assert reverse("accounts:sign_up") not in client.get(path).text
    assert sign_up(client, "Robin").status_code == 403
    assert who(client).is_visitor


def test_a_site_without_visitors_asks_for_an_account(client, starter, settings):
    settings.VISITORS = False
    assert "you need an account" in client.get(build(client, starter)).text
    assert not User.objects.exists()


def test_only_a_visitor_is_told_that_one_browser_has_their_work(client, starter):
    character = build(client, starter)
    assert "only this browser" in client.get(character).text
    sign_up(client, "Robin")
    assert "only this browser" not in client.get(character).text


def test_a_returning_visitor_s_session_gets_another_year_once_a_day(client, starter, settings):
    build(client, starter)
    assert settings.SESSION_COOKIE_NAME not in client.get("/").cookies

    now, stored = timezone.now(), client.session.model.objects
    User.objects.update(last_seen=now - timedelta(days=360))
    stored.update(expire_date=now + timedelta(days=5))
    cookie = client.get("/").cookies[settings.SESSION_COOKIE_NAME]

    assert cookie["max-age"] == timedelta(days=365).total_seconds()
    assert stored.get().expire_date >= now + timedelta(days=365)
    assert who(client).last_seen >= now
    assert settings.SESSION_COOKIE_NAME not in client.get("/").cookies
