"""A game master at the page on which a setting is published."""

from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse

from characters.models import Edition
from characters.storage.editions import unpacked


class Desk:
    """The page as it was when it was opened, or as the last press left it."""

    def __init__(self, game, user):
        self.game, self.client = game, Client()
        self.client.force_login(user)
        self.url = reverse("publishing:publish", args=[game.pk])
        self.open()

    def _show(self, response):
        self.status, self.page = response.status_code, BeautifulSoup(response.text, "html.parser")
        self.words = " ".join(self.page.main.get_text(" ").split())
        return self

    def open(self):
        return self._show(self.client.get(self.url))

    @property
    def ticks(self):
        return {each.parent.bdi.text: each for each in self.page.select("[name=ready]")}

    @property
    def ticked(self):
        return [name for name, each in self.ticks.items() if each.has_attr("checked")]

    @property
    def changes(self):
        return [" ".join(each.get_text(" ").split()) for each in self.page.select(".lines > li")]

    def values(self, form):
        fields = form.select("input:not([type=checkbox]), textarea")
        return {each["name"]: each.get("value", each.text.strip()) for each in fields}

    @property
    def typed(self):
        return self.values(self.page.find(id="next-edition"))

    def form(self, ready=None, **typed):
        ticks = [self.ticks[name]["value"] for name in (self.ticked if ready is None else ready)]
        return self.typed | {"author": self.typed["author"] or "A. Quill", "ready": ticks} | typed

    def send(self, data, url=None):
        return self._show(self.client.post(url or self.url, data, follow=True))

    def publish(self, ready=None, **typed):
        return self.send(self.form(ready, **typed))

    def withdraw(self):
        form = self.page.select_one(".editions form")
        return self.send(self.values(form), form["action"])


def numbers(game):
    return list(Edition.objects.filter(publication__game=game).values_list("number", flat=True))


def published(game):
    return unpacked(Edition.objects.filter(publication__game=game)[0])
