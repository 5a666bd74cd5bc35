"""Fills in admin forms as a browser would, from what the page really holds."""

from django.urls import reverse
from lxml import html

from characters.models import LISTS


def url(model, view="changelist", *args):
    return reverse(f"admin:characters_{model._meta.model_name}_{view}", args=args)


def named(game, listed_in, name):
    return LISTS[listed_in].objects.get(game=game, owner=None, name=name)


def change_url(subject):
    return url(type(subject), "change", subject.pk)


class Form:
    def __init__(self, client, path):
        self.client, self.path = client, path
        self.after(client.get(path))

    def after(self, response):
        """Goes on with the form as this page has it."""
        page = html.fromstring(response.text)
        for blank in page.xpath("//template"):
            blank.drop_tree()
        (self.form,) = page.xpath("//main//form[@method='post']")
        self.values = {}
        for name, value in self.form.form_values():
            self.values.setdefault(name, []).append(value)
        return self

    def field(self, label):
        """The name of a field of an editable list, such as "Sword: Mass (kg)"."""
        return self.form.xpath("//*[@aria-label=$label]/@name", label=label)[0]

    def add_row(self, name, /, **cells):
        number = int(self.values[f"{name}-TOTAL_FORMS"][0])
        self.values[f"{name}-TOTAL_FORMS"] = [number + 1]
        self.values |= {f"{name}-{number}-{cell}": value for cell, value in cells.items()}
        return self

    def send(self, typed=None, button="_save", **more):
        return self.client.post(self.path, self.values | (typed or {}) | more | {button: "Save"})


def errors(response):
    assert response.status_code == 200
    return html.fromstring(response.text).xpath("//ul[contains(@class,'errorlist')]/li/text()")


def shown(response, name):
    return html.fromstring(response.text).xpath("//input[@name=$name]/@value", name=name)[0]


def history(subject):
    changes = subject.changes.exclude(field="").order_by("pk")
    return [(str(each.author), each.label, each.was, each.now) for each in changes]
