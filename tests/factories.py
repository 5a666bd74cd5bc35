"""Stored things for tests. They go through the copier, as everything in the app does."""

from dataclasses import replace

import factory

from characters.models import Membership, User
from characters.operations.starter import starter_file
from characters.storage.copier import add_characters, add_game, add_stashes
from rules import campaign, character
from rules.ruleset import Ruleset

PASSWORD = "correct horse battery"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"player{n}")
    password = factory.django.Password(PASSWORD)


def without_traits(game):
    lists = {
        name: tuple(replace(each, traits=()) for each in getattr(game, name))
        for name in ("templates", "occupations", "weapons", "armor", "gear", "characters")
    }
    return replace(game, traits=(), **lists)


class GameFactory(factory.Factory):
    """The starter catalogue, without its characters. `rules` is a dict of options."""

    class Meta:
        model = dict

    name = "The Salt Road"
    master = factory.SubFactory(UserFactory)
    players = ()
    rules = factory.LazyFunction(dict)
    traits = True

    @classmethod
    def _create(cls, _, name, master, players, rules, traits):
        frozen = replace(starter_file(), name=name, rules=Ruleset.of(**rules), characters=())
        game = add_game(frozen if traits else without_traits(frozen), master)
        for player in players:
            Membership.objects.create(game=game, user=player)
        return game


def _entry(given):
    if isinstance(given, character.InventoryEntry):
        return given
    values = (given,) if isinstance(given, str) else given
    return character.InventoryEntry(
        **dict(zip(("item", "state", "quantity"), values, strict=False))
    )


class CharacterFactory(factory.Factory):
    """Takes any field of `rules.character.Character`. An inventory entry may also be a name, or a
    (name, state) or (name, state, quantity)."""

    class Meta:
        model = dict

    game = factory.SubFactory(GameFactory)
    owner = factory.SubFactory(UserFactory)
    name = "Wren"
    template = "Human"
    inventory = ()

    @classmethod
    def _create(cls, _, game, owner, inventory, **choices):
        entries = tuple(map(_entry, inventory))
        (made,) = add_characters(game, [character.Character(inventory=entries, **choices)], owner)
        return made


class StashFactory(factory.Factory):
    """A hoard that the players are shown. Its inventory is given as a character's is."""

    class Meta:
        model = dict

    game = factory.SubFactory(GameFactory)
    name = "The barrow"
    shown = True
    inventory = ()

    @classmethod
    def _create(cls, _, game, inventory, **choices):
        master = game.memberships.earliest("pk").user
        stash = campaign.Stash(inventory=tuple(map(_entry, inventory)), **choices)
        return add_stashes(game, [stash], master, master)[0]
