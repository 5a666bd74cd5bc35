"""Deleting and merging, through their pages."""

from django.urls import reverse
from lxml import html

from characters.models import LISTS
from tests.fixtures import client_for


def entry(game, listed_in, name):
    return LISTS[listed_in].objects.get(game=game, name=name)


def exists(stored):
    return type(stored).objects.filter(pk=stored.pk).exists()


def delete_url(stored):
    return reverse("catalogue:delete", args=[stored.listed_in, stored.pk])


def merge_url(stored, target=None):
    query = {"into": target.pk} if target else {}
    return reverse("catalogue:merge", args=[stored.listed_in, stored.pk], query=query)


def words(response):
    assert response.status_code == 200
    return " ".join(html.fromstring(response.text).xpath("string(//main)").split())


def seen_on(response):
    return "".join(html.fromstring(response.text).xpath("//input[@name='seen']/@value"))


def delete(user, stored):
    """Returns the words of the page that follows."""
    return words(client_for(user).post(delete_url(stored), follow=True))


def merge(user, stored, target):
    client, url = client_for(user), merge_url(stored, target)
    return words(client.post(url, {"seen": seen_on(client.get(url))}, follow=True))
