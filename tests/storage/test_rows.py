"""A row has a number for life, and outlives changes to its fields."""

import re
from dataclasses import replace

import pytest
from django.conf import settings

from characters.models import Change, Character, InventoryEntry, Template
from characters.storage.copier import overwrite_entries
from characters.storage.drafts import draft_of
from characters.storage.record import amend
from rules import character
from rules.equipment import NaturalArmor
from tests.factories import starter_file
from tests.fixtures import client_for, id_of
from tests.tabs import Tab

pytestmark = pytest.mark.database


def forget(column):
    """Makes the history as it would be had the column come later."""
    stripped = 0
    for change in Change.objects.all():
        for row in (change.old, change.new):
            if isinstance(row, dict) and column in row:
                del row[column]
                stripped += 1
        change.save()
    assert stripped


def inventory():
    return list(InventoryEntry.objects.values_list("number", "item__name", "quantity", "state"))


@pytest.mark.parametrize("column", ["quantity", "state"])
@pytest.mark.parametrize("act", ["undo", "restore"])
def test_a_removed_row_comes_back_with_the_default_of_a_column_it_lacked(tab, column, act):
    tab.set("inventory.0.quantity", "3")
    before = tab.revision
    tab.act("remove", "inventory.0")
    forget(column)
    assert "error" not in tab.act(act, before)
    kept = {"quantity": (1, "primary"), "state": (3, "carried")}[column]
    assert inventory() == [(0, "Sword", *kept)]
    tab.assert_fresh()


def test_an_added_row_is_undone_and_redone_though_its_history_lacks_a_column(table, tab):
    tab.act("take", id_of(table.game, "items", "Rope"))
    tab.act("undo")
    forget("quantity")
    assert "error" not in tab.act("redo")
    assert inventory()[1:] == [(1000, "Rope", 1, "carried")]


def test_the_history_shows_a_version_whose_row_lacks_a_column(table, tab):
    tab.act("remove", "inventory.0")
    forget("quantity")
    assert "Sword" in tab.client.get(f"{tab.url}history/", {"revision": 0}).text


def test_rows_and_options_kept_as_json_read_with_the_defaults_they_lack(table):
    waiver = {"problem": "over_budget", "note": "A gift"}
    Character.objects.update(waivers={"0": waiver}, build={"power": 1})
    frozen = draft_of(Character.objects.get()).frozen
    assert frozen.waivers == (character.Waiver(about="", **waiver),)
    assert frozen.build == character.Build(power=1)


def test_a_row_keeps_its_number_from_table_to_sheet(table, tab):
    for name in ("Rope", "Lantern"):
        tab.act("take", id_of(table.game, "items", name))
    tab.act("remove", "inventory.1000")
    draft = draft_of(Character.objects.get())
    assert [row.number for row in draft.frozen.inventory] == [0, 1001]
    assert {held.number: held.item.name for held in draft.sheet.holdings} == {
        0: "Sword",
        1001: "Lantern",
    }


def test_a_draft_becomes_a_changed_character_row_by_row(table):
    draft = draft_of(table.character).with_row(character.InventoryEntry(item="Rope"))
    _, rope = draft.frozen.inventory
    rows = (replace(rope, quantity=2), character.InventoryEntry(item="Lantern"))
    wanted = replace(draft.frozen, age="31", inventory=rows)
    became = draft.becoming(wanted).frozen
    assert became == wanted
    assert [row.number for row in became.inventory] == [1000, 1001]


def test_an_undone_rows_number_is_not_given_to_the_next(table, tab):
    tab.act("take", id_of(table.game, "items", "Rope"))
    tab.act("undo")
    tab.act("take", id_of(table.game, "items", "Lantern"))
    assert "no longer here" in tab.set("inventory.1000.quantity", "9")["error"]
    assert inventory()[1:] == [(1001, "Lantern", 1, "carried")]


def test_no_number_is_given_twice_after_an_overwriting_import(table):
    plates = tuple(NaturalArmor(name=f"Plate {n}", cover=1, absorption=1) for n in range(6))
    human = replace(starter_file().template["Human"], natural_armor=plates)
    overwrite_entries(table.game, [human], table.master)
    stored = Template.objects.get(game=table.game, name="Human")
    tab = Tab(client_for(table.master), stored.get_absolute_url())
    tab.act("remove", "natural_armor.1005")
    tab.act("add_part", "natural_armor")
    numbers = stored.natural_armor.values_list("number", flat=True)
    assert list(numbers) == [1000, 1001, 1002, 1003, 1004, 1006]


def test_only_storage_and_live_reach_into_a_document():
    """The import contracts guard the modules. This guards the attribute."""
    sources = (settings.BASE_DIR / "characters").glob("*/**/*.py")
    reaching = {
        p.parent.name for p in sources if re.search(r"\.(with_)?doc\b", p.read_text("utf-8"))
    }
    assert reaching == {"storage", "live"}


def test_freezing_a_character_reads_all_its_items_at_once(table, tab, django_assert_num_queries):
    for name in ("Rope", "Lantern"):
        tab.act("take", id_of(table.game, "items", name))
    amend(table.game, table.master, {"description": "A new catalogue, with no item read yet."})
    draft = draft_of(Character.objects.get())
    with django_assert_num_queries(1):
        assert [row.item for row in draft.frozen.inventory] == ["Sword", "Rope", "Lantern"]
