from dataclasses import replace

from django.urls import reverse

from characters.models import Character
from characters.operations.entries import make_entry
from characters.operations.offers import private_needs, version_of
from characters.storage.copier import add_characters
from characters.storage.sheets import sheet_of
from rules import character
from rules.abilities import Ability, TemplateAbility
from tests.factories import starter_file
from tests.fixtures import client_for


def url(name, *args):
    return reverse(f"games:{name}", args=[getattr(each, "pk", each) for each in args])


def get(user, name, /, *args, **query):
    return client_for(user).get(url(name, *args), query)


def post(user, name, /, *args, **data):
    return client_for(user).post(url(name, *args), data)


def post_offer(user, name, entry, **data):
    """Presses one of an offer's buttons, having seen the entry as it is now."""
    now = type(entry).objects.get(pk=entry.pk)
    seen = {"seen": version_of([now, *private_needs(now)])}
    return post(user, name, entry.listed_in, entry, **seen | data)


def history(subject):
    return list(subject.changes.order_by("pk").values_list("label", flat=True))


def fresh_sheet(stored):
    return sheet_of(Character.objects.get(pk=stored.pk))


def private_template(game, owner, name="Mothfolk", ability="Dust Cloud"):
    """A template, and the private ability that it needs."""
    needed = make_entry(game, Ability(name=ability), owner, private=True)
    rows = (TemplateAbility(ability=needed.name, modifier=2),)
    made = replace(starter_file().template["Human"], name=name, abilities=rows)
    return make_entry(game, made, owner, private=True), needed


def crowd(game, owner, size):
    many = [character.Character(name=f"Guard {n:02}", template="Human") for n in range(size)]
    add_characters(game, many, owner)
