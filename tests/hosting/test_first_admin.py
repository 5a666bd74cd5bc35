import pytest
from django.db import OperationalError
from django.urls import reverse

from characters.hosting import first_admin
from characters.models import Setting, User

pytestmark = [pytest.mark.django_db, pytest.mark.database]

FORM = {"username": "keeper", "password1": "nine red herrings", "password2": "nine red herrings"}


def link(token):
    return reverse("hosting:first_admin", args=[token])


def test_the_link_survives_being_opened_and_is_spent_by_a_post(client):
    url = link(first_admin.invite())
    assert [client.get(url).status_code for _ in range(2)] == [200, 200]
    assert client.post(url, FORM, follow=True).redirect_chain == [("/admin/", 302)]
    assert User.objects.get().is_superuser
    assert client.post(url, FORM | {"username": "second"}).status_code == 404
    assert first_admin.invite() is None


def test_each_start_makes_a_new_link_and_stores_neither(client):
    old, new = first_admin.invite(), first_admin.invite()
    assert client.post(link(old), FORM).status_code == 404
    assert client.get(link(new)).status_code == 200
    stored = Setting.objects.get(key=first_admin.KEY).value
    assert new not in stored
    assert client.get(link(stored)).status_code == 404


def test_a_weak_password_is_refused_and_leaves_the_link_good(client):
    url = link(first_admin.invite())
    refused = client.post(url, FORM | {"password1": "password", "password2": "password"})
    assert "too common" in refused.text
    assert 'value="keeper"' in refused.text
    assert client.post(url, FORM).status_code == 302


def test_an_admin_made_another_way_ends_the_link(client):
    url = link(first_admin.invite())
    User.objects.create_superuser("other")
    assert client.post(url, FORM).status_code == 404


def test_a_visitor_who_becomes_the_admin_keeps_their_work(client):
    visitor = User.objects.create_user("visitor", is_visitor=True)
    client.force_login(visitor)
    client.post(link(first_admin.invite()), FORM)
    admin = User.objects.get(username="keeper")
    assert (admin.pk, admin.is_visitor, admin.is_superuser) == (visitor.pk, False, True)
    assert client.get("/admin/").status_code == 200


def test_health_follows_the_database(client, monkeypatch):
    assert [client.get(path).status_code for path in ("/health", "/health/")] == [200, 200]

    def down():
        raise OperationalError

    monkeypatch.setattr(Setting.objects, "exists", down)
    assert client.get("/health").status_code == 503
