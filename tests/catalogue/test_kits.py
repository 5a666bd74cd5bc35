"""Writing an occupation's kit, in its editor and in the admin."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.admin import item_field
from characters.models import Gear, Occupation
from characters.operations.removal import delete_unused, merge_into
from characters.storage.copier import add_entries
from characters.storage.record import amend
from rules import equipment, occupation
from tests.accessibility import faults
from tests.admin.pages import Form, change_url, errors, shown
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for, id_of, saved
from tests.tabs import Tab


@pytest.fixture
def knight(table):
    return Occupation.objects.get(game=table.game, name="Knight")


def address(entry, view="entry"):
    args = [entry.pk] if view == "kit" else ["occupations", entry.pk]
    return reverse(f"catalogue:{view}", args=args)


def kit(entry):
    return [(row.item.name, row.quantity) for row in entry.kit.order_by("number")]


def gear(table, name):
    return Gear.objects.get(game=table.game, name=name)


def test_items_are_added_counted_removed_and_brought_back(table, knight):
    tab = Tab(client_for(table.master), address(knight))
    for _ in range(2):
        tab.act("add_to_kit", id_of(table.game, "items", "Javelin"))
    tab.set("kit.0.quantity", "3")
    tab.act("remove", "kit.1")
    assert kit(knight) == [("Lantern", 3), ("Javelin", 2)]
    assert all("error" in tab.set("kit.0.quantity", none) for none in ("0", ""))
    tab.assert_fresh()
    tab.act("undo")
    assert kit(knight) == [("Lantern", 3), ("Rope", 1), ("Javelin", 2)]


def test_only_a_private_occupation_can_issue_its_owners_private_item(table, knight):
    own = [equipment.Gear(name="Eel Pie"), occupation.Occupation(name="Pieman")]
    pie, pieman = add_entries(table.game, own, table.master, owner=table.master)
    client = client_for(table.master)
    for entry, allowed in ((knight, False), (pieman, True)):
        assert ("Eel Pie" in client.get(address(entry, "kit"), {"q": "eel"}).text) == allowed
        assert ("error" not in Tab(client, address(entry)).act("add_to_kit", pie.pk)) == allowed
    assert kit(pieman) == [("Eel Pie", 1)]


def test_a_retired_item_stays_in_a_kit_and_joins_no_other(table, knight):
    for name in ("Rope", "Tent"):
        amend(gear(table, name), table.master, {"retired": True})
    tab = Tab(client_for(table.master), address(knight))
    assert "Rope Retired" in tab.text("group.kit")
    assert "error" in tab.act("add_to_kit", gear(table, "Tent").pk)


def test_an_item_in_a_kit_cannot_be_deleted_and_a_merge_takes_the_kit_along(table, knight):
    CharacterFactory(game=table.game, owner=table.fellow, occupations=("Knight",))
    assert delete_unused([gear(table, "Lantern")], table.master) == []
    merge_into(gear(table, "Lantern"), gear(table, "Torch"), table.master)
    assert kit(knight) == [("Torch", 1), ("Rope", 1)]
    assert not table.fellow.notices.exists()  # That knight has no lantern.


@pytest.fixture
def admin_form(starter):
    knight = Occupation.objects.get(game=starter, name="Knight")
    return knight, lambda: Form(client_for(UserFactory(is_staff=True)), change_url(knight))


def test_the_admin_has_a_menu_of_a_short_list(starter, admin_form):
    knight, form = admin_form
    sword = id_of(starter, "items", "Sword")
    assert form().add_row("kit", item=sword, quantity="2").send(coins="5").status_code == 302
    assert (kit(knight)[-1], Occupation.objects.get(pk=knight.pk).coins) == (("Sword", 2), 5)


def test_the_admin_takes_a_name_from_a_long_list(admin_form, monkeypatch):
    monkeypatch.setattr(item_field, "LONGEST_MENU", 10)
    knight, form = admin_form
    refused = form().add_row("kit", item="Swrod", quantity="1").send()
    assert "This game has no item named “Swrod”." in errors(refused)
    assert [shown(refused, f"kit-{n}-item") for n in range(3)] == ["Lantern", "Rope", "Swrod"]
    assert form().add_row("kit", item="sword", quantity="1").send().status_code == 302
    assert kit(knight) == [("Lantern", 1), ("Rope", 1), ("Sword", 1)]


def test_a_game_master_fills_a_kit_on_a_phone(visit, table, knight):
    page = visit(address(knight), table.master, phone=True)
    page.wait_for_load_state()
    page.get_by_text("Add an item").click()
    page.get_by_label("Search equipment").fill("javlin")
    add = page.get_by_role("button", name="Add Javelin")
    add.scroll_into_view_if_needed()
    expect(page.locator("#kit-offers button")).to_have_count(1)
    before = add.bounding_box()["y"]
    add.click()
    expect(page.get_by_label("Javelin quantity", exact=True)).to_have_value("1")
    saved(page)
    assert add.bounding_box()["y"] == pytest.approx(before, abs=2)
    assert faults(page) == []
