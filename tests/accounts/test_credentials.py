import re
from smtplib import SMTPException

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.urls import reverse

from characters.accounts import attempts
from tests.accounts.people import NEW_PASSWORD, build, sign_in, who
from tests.factories import PASSWORD, UserFactory
from tests.fixtures import client_for

SITE = "https://mano.example.org"
NEW = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


@pytest.fixture
def robin(db):
    return UserFactory(username="Robin", email="robin@example.org")


@pytest.fixture
def mail(settings, mailoutbox):
    settings.MAIL_CONFIGURED, settings.SITE_URL = True, SITE
    return mailoutbox


def ask(client, email="robin@example.org", **meta):
    return client.post(reverse("accounts:reset"), {"email": email}, **meta)


def refuse(*_):
    raise SMTPException("No")


@pytest.mark.parametrize("email", ["robin@example.org", "nobody@example.org"])
def test_with_the_mail_server_down_the_page_says_so_and_the_admin_is_told_once(
    client, robin, mail, monkeypatch, email
):
    admin = UserFactory(is_superuser=True)
    monkeypatch.setattr(EmailBackend, "open", refuse)
    for _ in range(2):
        assert "cannot send mail just now" in ask(client, email).text
    assert "the mail could not be sent" in admin.notices.get().words


def test_a_refused_message_is_news_for_the_admin_and_betrays_no_account(
    client, robin, mail, monkeypatch
):
    admin = UserFactory(is_superuser=True)
    monkeypatch.setattr(EmailBackend, "send_messages", refuse)
    assert ask(client).url == ask(client, "nobody@example.org").url
    assert "the mail could not be sent" in client_for(admin).get("/").text


def test_changing_a_password_signs_out_other_browsers_only(robin):
    here, there = client_for(robin), client_for(robin)
    url = reverse("accounts:change_password")
    assert "not your current password" in here.post(url, NEW | {"old_password": "wrong"}).text
    assert who(there) == robin
    here.post(url, NEW | {"old_password": PASSWORD})
    assert who(here).check_password(NEW_PASSWORD)
    assert who(there).is_anonymous


def test_changing_or_removing_the_email_takes_the_password(robin):
    client, url = client_for(robin), reverse("accounts:account")
    assert 'value="robin@example.org"' in client.get(url).text
    assert 'value="new@example.org"' in client.post(url, {"email": "new@example.org"}).text
    client.post(url, {"email": "new@example.org", "password": "wrong"})
    assert who(client).email == "robin@example.org"
    for email in ("new@example.org", ""):
        client.post(url, {"email": email, "password": PASSWORD})
        assert who(client).email == email


@pytest.mark.parametrize("page", ["account", "change_password"])
def test_guesses_at_the_current_password_are_limited(robin, page):
    client, typed = client_for(robin), {"password": "wrong", "old_password": "wrong"}
    tries = range(attempts.GUESSES_AT_A_NAME + 1)
    statuses = [client.post(reverse(f"accounts:{page}"), typed).status_code for _ in tries]
    assert statuses[-2:] == [200, 429]


@pytest.mark.parametrize("page", ["account", "change_password"])
def test_without_an_account_these_pages_lead_to_signing_in(client, starter, page):
    url = reverse(f"accounts:{page}")
    assert client.get(url).url.startswith(reverse("accounts:sign_in"))
    build(client, starter)
    assert client.post(url).url.startswith(reverse("accounts:sign_in"))


def test_a_mailed_link_uses_the_site_s_address_and_works_once(client, starter, robin, mail):
    build(client, starter)
    for _ in range(attempts.GUESSES_AT_A_NAME):
        sign_in(client, "Robin", "forgotten")
    ask(client, "ROBIN@example.org", HTTP_HOST="localhost")
    (letter,) = mail
    assert letter.to == ["robin@example.org"]
    assert "Robin" in letter.body
    assert "localhost" not in letter.body + letter.subject
    (path,) = re.findall(rf"^{SITE}(/\S+)$", letter.body, re.MULTILINE)

    assert client.post(client.get(path).url, NEW).url == reverse("accounts:sign_in")
    assert "no longer works" in client.get(path).text
    sign_in(client, "Robin", NEW_PASSWORD)
    assert who(client) == robin
    assert robin.characters.count() == 1


def test_an_unknown_address_gets_the_same_answer_and_no_mail(client, robin, mail):
    assert ask(client, "nobody@example.org").url == ask(client).url
    assert len(mail) == 1


def test_mail_is_limited_for_each_mailbox_and_each_address(client, robin, mail, monkeypatch):
    statuses = [ask(client, REMOTE_ADDR=f"127.0.0.{n}").status_code for n in range(2, 6)]
    assert (statuses, len(mail)) == ([302, 302, 302, 429], 3)
    monkeypatch.setitem(attempts.RESETS_AN_HOUR, "address", 2)
    assert [ask(client, f"{n}@example.org").status_code for n in "abc"] == [302, 302, 429]


@pytest.mark.parametrize("lacking", [{"MAIL_CONFIGURED": False}, {"SITE_URL": ""}])
def test_without_mail_or_an_address_people_ask_an_admin(client, robin, mail, settings, lacking):
    for name, value in lacking.items():
        setattr(settings, name, value)
    assert "Ask an admin" in client.get(reverse("accounts:reset")).text
    assert "Ask an admin" in ask(client).text
    assert mail == []


@pytest.mark.parametrize("uid", ["MQ", "x", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5"])
def test_a_mangled_link_says_so(client, robin, uid):
    assert "no longer works" in client.get(reverse("accounts:new_password", args=[uid, "a-b"])).text
