"""Games and lists are stored whole or not at all, and a long list slows nothing down."""

from dataclasses import replace

import pytest
from django.db import IntegrityError

from characters.models import Change, Game
from characters.storage import copier
from characters.storage.batch import give_ids
from characters.storage.catalogue import catalogue_of
from rules.equipment import Gear
from tests.factories import GameFactory


def test_ids_that_are_given_ahead_are_given_to_nothing_else(db):
    ahead = [Game(name="One"), Game(name="Two")]
    give_ids(ahead)
    assert len({*(each.pk for each in ahead), GameFactory().pk}) == 3


def test_a_game_that_fails_at_its_last_row_leaves_nothing(db, monkeypatch):
    def fail(**_):
        raise IntegrityError

    monkeypatch.setattr(copier.Membership.objects, "create", fail)
    before = Game.objects.count(), Change.objects.count()
    with pytest.raises(IntegrityError):
        GameFactory()
    assert (Game.objects.count(), Change.objects.count()) == before


def test_a_suggestion_reads_a_few_hundred_items_of_a_long_list_and_of_every_kind(table):
    def assortment():
        table.game.refresh_from_db()
        catalogue = catalogue_of(table.game)
        return catalogue.game_with(catalogue.assortment(private=False))

    short = assortment()
    assert short.weapons == catalogue_of(table.game).game_with().weapons
    clubs = [replace(short.weapons[0], name=f"Club {n}") for n in range(1000)]
    copier.add_entries(table.game, clubs, None)
    assert 100 <= len(assortment().weapons) <= 200
    assert assortment().armor == short.armor


def test_a_long_list_is_read_whole_without_staying_in_the_catalogue_of_every_draft(table):
    copier.add_entries(table.game, [Gear(name=f"Pebble {n}") for n in range(1001)], None)
    table.game.refresh_from_db()
    catalogue = catalogue_of(table.game)
    assert catalogue.game_with().gear[-1].name == "Pebble 1000"
    assert len(catalogue.on_offer("items", private=False)) > 1001
    assert sorted(catalogue.stored["items"]) == catalogue.kit_ids(catalogue.stored["occupations"])
