"""Pages of the `dust` game."""

from django.urls import reverse
from lxml import html

from tests.fixtures import client_for
from tests.tabs import Tab


def tab_of(user, subject):
    return Tab(client_for(user), subject.get_absolute_url())


def options_of(dust):
    return Tab(client_for(dust.master), reverse("catalogue:rules", args=[dust.game.pk]))


def words_in(response, path):
    """Of each element that an XPath finds."""
    assert response.status_code == 200
    found = html.fromstring(response.text).xpath(path)
    return [" ".join(" ".join(each.itertext()).split()) for each in found]
