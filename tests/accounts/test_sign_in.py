import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from characters.accounts import attempts
from characters.models import Counter
from tests.accounts.people import build, sign_in, who
from tests.factories import UserFactory
from tests.fixtures import client_for


@pytest.fixture
def robin(db):
    return UserFactory(username="Robin")


def mistype(client, name, times=attempts.GUESSES_AT_A_NAME, **where):
    return [sign_in(client, name, "wrong", **where).status_code for _ in range(times)]


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(client, robin):
    for name in ("Robin", "Nobody"):
        assert "That name and password do not match." in sign_in(client, name, "wrong").text
    assert who(client).is_anonymous


def test_an_account_that_was_switched_off_cannot_sign_in(client, db):
    sign_in(client, UserFactory(is_active=False).username)
    assert who(client).is_anonymous


@pytest.mark.parametrize(
    ("asked", "reached"), [("/templates/", "/templates/"), ("//example.org/", "/"), ("", "/")]
)
def test_signing_in_leads_back_but_never_off_the_site(client, robin, asked, reached):
    assert sign_in(client, "Robin", next=asked).url == reached


@pytest.mark.parametrize("url", ["/account/sign-in/", "/admin/login/"])
@pytest.mark.database
def test_guesses_are_limited_whatever_the_name_s_case_until_the_window_ends(client, robin, url):
    assert set(mistype(client, "ROBIN", url=url)) == {200}
    refused = sign_in(client, "robin", url=url)
    assert refused.status_code == 429
    assert "Try again in 10 min" in refused.text
    assert who(client).is_anonymous

    Counter.objects.update(expires=timezone.now())
    sign_in(client, "robin", url=url)
    assert who(client) == robin


def test_one_person_s_typos_lock_out_neither_their_table_nor_the_name_elsewhere(robin, monkeypatch):
    monkeypatch.setattr(attempts, "GUESSES_FROM_AN_ADDRESS", 12)
    mistype(Client(), "Robin", times=20)
    assert sign_in(Client(), UserFactory().username).status_code == 302
    assert sign_in(Client(), "Robin", at="127.0.0.2").status_code == 302


def test_an_address_that_tries_many_names_is_limited(client, robin, monkeypatch):
    monkeypatch.setattr(attempts, "GUESSES_FROM_AN_ADDRESS", 3)
    assert [sign_in(client, name).status_code for name in "abcd"] == [200, 200, 200, 429]


def test_the_right_password_clears_the_count(client, robin):
    mistype(client, "Robin", times=attempts.GUESSES_AT_A_NAME - 1)
    sign_in(client, "Robin")
    assert set(mistype(client, "Robin")) == {200}


def test_only_staff_are_led_to_the_admin(client, robin):
    assert 'href="/admin/"' not in client_for(robin).get("/").text
    assert "who is not an admin" in client_for(robin).get("/admin/", follow=True).text
    staff = UserFactory(is_staff=True)
    assert sign_in(client, staff.username, url="/admin/login/").url == "/admin/"
    assert 'href="/admin/"' in client.get("/").text


def test_signing_out_takes_a_post(robin):
    client = client_for(robin)
    assert client.get(reverse("accounts:sign_out")).status_code == 405
    client.post(reverse("accounts:sign_out"))
    assert who(client).is_anonymous


def test_a_visitor_cannot_sign_out_and_lose_their_only_key(client, starter):
    character = build(client, starter)
    assert "Sign out" not in client.get(character).text
    assert client.post(reverse("accounts:sign_out")).status_code == 400
    assert client.get(character).status_code == 200
