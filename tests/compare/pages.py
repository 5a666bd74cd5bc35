"""Reads the Compare page as its reader does."""

from bs4 import BeautifulSoup
from django.urls import reverse

from tests.fixtures import client_for


def _text(node):
    return " ".join(node.get_text(" ").replace("a difference of", "").split())


def _rows(table):
    """By section and label, the two cells."""
    return {
        (_text(body.h3), _text(row.th)): tuple(map(_text, row.select("td")))
        for body in (table.select("tbody") if table else ())
        for row in body.select("tr:has(th[scope=row])")
    }


class Compared:
    def __init__(self, user, one="", two="", **more):
        self.client, self.asked = client_for(user), {"one": one, "two": two} | more
        response = self.client.get(reverse("compare:page"), self.asked)
        self.status, self.html = response.status_code, response.text
        self.soup = BeautifulSoup(self.html, "html.parser")
        self.text = _text(self.soup.main)
        self.unlike = _rows(self.soup.select_one(".pair + table"))
        self.alike = _rows(self.soup.select_one(".alike table"))
        self.offered = [_text(each) for each in self.soup.select(".candidates b")]

    def explain(self, key):
        return self.client.get(reverse("compare:page"), self.asked | {"explain": key})
