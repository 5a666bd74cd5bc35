"""Names have one order, whichever way they were stored."""

import sqlite3
from contextlib import closing

import pytest
from django.urls import reverse

from characters.storage.copier import add_game
from characters.storage.record import amend
from rules.folding import alphabetical
from rules.gamefile.reader import read_game
from tests.exchange.samples import EXAMPLES
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.released.test_released import RELEASES, _upgraded

IN_ORDER = ["ash", "Éowa", "Guard 2", "Guard 10", "Łucja", "Zed"]


@pytest.mark.database
def test_the_database_sorts_names_as_a_reader_would(table):
    amend(table.character, table.owner, {"name": "Éowa"})
    for name in ("Zed", "Guard 10", "Łucja", "ash", "Guard 2"):
        CharacterFactory(game=table.game, owner=table.owner, name=name)
    assert [each.name for each in table.game.characters.order_by("sort_key")] == IN_ORDER


def test_pages_and_exports_agree(table):
    game = add_game(read_game((EXAMPLES / "sorting.json").read_bytes())[0], table.master)
    people = ["ash", "Éowa", "Guard 2", "Guard 10", "Zed"]
    gear = ["awl", "Éolienne", "Łuczywo", "Net", "Ölkanne", "Rope 2 m", "Rope 10 m", "Zinc pot"]
    abilities = ["archery", "Clubs", "Éloquence", "Tracking", "Überreden", "Zither"]
    zed = game.characters.get(name="Zed").get_absolute_url()
    for url, names, form in (
        (game.get_absolute_url(), people, ">{}<"),
        (zed, abilities, "{}"),
        (zed + "stat-block/", abilities, "{}"),
        (reverse("catalogue:list", args=[game.pk, "gear"]), gear, ">{}<"),
        (reverse("exchange:export_list", args=[game.pk, "gear", "csv"]), gear, "\n{},"),
    ):
        text = client_for(table.master).get(url).text
        assert sorted(names, key=lambda name: text.index(form.format(name))) == names


def test_an_upgrade_gives_what_was_stored_its_place(tmp_path):
    site = _upgraded(RELEASES[0], tmp_path)
    with closing(sqlite3.connect(site.data / "mano.sqlite3")) as database:
        for table in ("ability", "character", "game", "item", "occupation", "template"):
            rows = database.execute(f"SELECT name, sort_key FROM characters_{table}").fetchall()
            assert {key == alphabetical(name).encode() for name, key in rows} == {True}
