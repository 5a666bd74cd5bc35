"""What spares a request work gives what the long way would."""

from dataclasses import replace

import pytest
from django.db import IntegrityError, connection

from characters.models import Change, Game, Membership, Setting, User
from characters.models.compiled import compiled
from characters.storage import copier
from characters.storage.batch import give_ids
from characters.storage.catalogue import catalogue_of
from characters.storage.recall import recalled
from rules.equipment import Gear
from tests.factories import GameFactory, UserFactory
from tests.fixtures import client_for
from tests.tabs import Tab


@compiled
def named(name, *ids, staff=False):
    return User.objects.filter(username=name, is_staff=staff).exclude(pk__in=ids)


def test_a_compiled_query_takes_new_values_and_shapes(db):
    wren, pip = UserFactory(username="wren"), UserFactory(username="p'%s", is_staff=True)
    assert named("wren", 0) == [wren]
    assert named("wren", wren.pk) == named("wren", 0, wren.pk) == named("p'%s", 0) == []
    assert named("p'%s", 0, staff=True) == [pip]
    assert named("wren", 0)[0].date_joined == wren.date_joined


def test_recalled_work_is_done_again_when_its_rows_change_and_only_then(db):
    Setting.objects.create(key="mood", value="calm")
    runs = []

    def ask():
        return recalled(ask, lambda: runs.append(1) or Setting.objects.get(key="mood").value)

    assert [ask() for _ in range(5)] == ["calm"] * 5
    assert len(runs) == 2
    Setting.objects.filter(key="mood").update(value="cross")
    assert ask() == "cross"


def test_a_change_during_recalled_work_is_not_hidden(db):
    Setting.objects.create(key="mood", value="calm")
    moods = iter(["calm", "cross"])

    def work():
        seen = Setting.objects.get(key="mood").value
        if mood := next(moods, None):  # Past Django, as another process would.
            connection.connection.execute(f"UPDATE characters_setting SET value = '{mood}'")
        return seen

    assert [recalled(work, work) for _ in range(3)] == ["calm", "calm", "cross"]


def test_an_idle_tab_hears_of_an_edit_and_of_being_shut_out(table, tab):
    party = Tab(client_for(table.fellow), table.game.get_absolute_url())
    assert [party.catch_up() for _ in range(4)] == [None] * 4
    tab.set("name", "Wrenna")
    assert party.catch_up()
    assert [party.catch_up() for _ in range(4)] == [None] * 4
    Membership.objects.filter(user=table.fellow).delete()
    assert party.client.get(party.url, {"seen": party.seen}).status_code == 404


def test_one_persons_poll_does_not_answer_for_another(table, tab):
    assert [tab.catch_up() for _ in range(4)] == [None] * 4
    assert client_for(table.stranger).get(tab.url, {"seen": tab.seen}).status_code == 404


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
    assert catalogue.stored["items"] == {}
