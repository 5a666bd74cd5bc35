import pytest
from django.urls import reverse
from lxml import html

from characters.storage.copier import add_entries
from rules.abilities import Ability
from rules.character import InventoryEntry
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.holders import PACK, row_of
from tests.tabs import Tab

PARTS = ("figures", "sheet", "primer")


class Playing(Tab):
    def __init__(self, character):
        self.pk, self.versions = character.pk, {}
        super().__init__(client_for(character.owner), reverse("play:character", args=[self.pk]))

    def fetch(self, name, headers=None, **query):
        return self.client.get(reverse("play:pocket", args=[self.pk, name]), query, headers=headers)

    def part(self, name):
        return html.fromstring(f"<div>{self.fetch(name).text}</div>")

    def renewed(self):
        """The parts that are sent again."""
        sent = set()
        for name in PARTS:
            response = self.fetch(name, {"If-None-Match": self.versions.get(name, "")})
            self.versions[name] = response["ETag"]
            if response.status_code == 200:
                sent.add(name)
        return sent


@pytest.fixture
def wren(table):
    inventory = [("Sword", "primary"), *PACK]
    return CharacterFactory(
        game=table.game, owner=table.owner, inventory=inventory, abilities={"Stamina": 3}
    )


def test_every_figure_is_explained_and_no_id_is_doubled(wren):
    tab = Playing(wren)
    tab.act("wound", "take lasting", amount="4")
    pieces = [tab.page, *map(tab.part, PARTS)]

    def every(attribute):
        return [value for piece in pieces for value in piece.xpath(f"//@{attribute}")]

    assert {"now.ground", "health"} <= set(every("data-explain")) <= set(every("data-explains"))
    assert len(every("id")) == len(set(every("id")))
    assert len(every("data-explains")) == len(set(every("data-explains")))


def test_only_what_has_changed_is_sent_again(wren, table):
    tab = Playing(wren)
    assert tab.renewed() == set(PARTS)
    tab.set("notes", "Owes the ferryman.")
    Playing(CharacterFactory(game=table.game, owner=table.fellow)).act("wound", "take stun")
    assert tab.renewed() == set()
    tab.act("wound", "take lasting", amount="4")
    assert tab.renewed() == {"figures"}
    tab.act("use", row_of(wren, "Ration"))
    assert tab.renewed() == {"figures", "sheet"}


def test_the_sheet_follows_the_builder_and_explains_itself(wren):
    tab = Playing(wren)
    assert "Wren" in tab.fetch("sheet").text
    Tab(tab.client, reverse("builder:character", args=[wren.pk])).set("name", "<b>Robin")
    assert tab.part("sheet").get_element_by_id("o-sheet-name").text == "<b>Robin"
    assert "Read the rule" in tab.fetch("sheet", explain="health").text
    assert tab.fetch("sheet", explain="nothing").status_code == 404
    assert tab.fetch("nothing").status_code == 404


def test_the_largest_character_is_all_there_within_bounds(table):
    names = [f"Art {n}" for n in range(450)]
    add_entries(table.game, [Ability(name=name) for name in names], table.master)
    rows = [InventoryEntry(write_in=f"Pebble {n}") for n in range(1000)]
    hoarder = CharacterFactory(
        game=table.game, owner=table.owner, inventory=rows, abilities=dict.fromkeys(names, 1)
    )
    sheet = Playing(hoarder).part("sheet")
    assert {"Pebble 999", "Art 449"} <= set(sheet.xpath("//text()"))
    explained = set(sheet.xpath("//@data-explains"))
    assert set(sheet.xpath("//@data-explain")) <= explained
    assert len(explained) < 1000
