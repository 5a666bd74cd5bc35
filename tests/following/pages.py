from django.urls import reverse
from lxml import html

from tests.admin.pages import Form


def text_of(response, path="//main"):
    found = html.fromstring(response.text).xpath(path)
    return " ".join(" ".join(each.text_content() for each in found).split())


class Preview(Form):
    """Pressed as a browser would, with all that its page holds."""

    def __init__(self, client, game, identity="dust", **query):
        super().__init__(client, reverse("following:update", args=[game.pk, identity], query=query))

    def after(self, response):
        self.response, self.text = response, text_of(response)
        return super().after(response)

    def choose(self, ending, answer):
        (name,) = (each for each in self.values if each.endswith(ending))
        self.values[name] = [answer]
        return self

    def chosen(self):
        return [each for name, (each,) in self.values.items() if name.startswith("answer:")]

    def press(self, name, value):
        return self.client.post(self.path, self.values | {name: value})

    def take(self):
        return self.press("do", "take")
