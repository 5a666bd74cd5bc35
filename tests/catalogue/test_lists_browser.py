"""Editing equipment in its list."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Weapon
from characters.operations.entries import make_entry
from characters.storage.record import amend
from rules import equipment
from tests.accessibility import faults
from tests.fixtures import client_for

pytestmark = pytest.mark.django_db(transaction=True)


def weapons(table):
    return reverse("catalogue:list", args=[table.game.pk, "weapons"])


def stored(table, name):
    return Weapon.objects.get(game=table.game, name=name)


def keys(page, *presses):
    """A press in angle brackets is a key, and any other is typed."""
    for each in presses:
        if each.startswith("<"):
            page.keyboard.press(each.strip("<>"))
        else:
            page.keyboard.type(each)


def price(page, name):
    return page.locator(f"tr[data-name='{name}'] .column-price .shown")


def test_weapons_are_added_and_filled_in_by_keyboard(visit, table):
    page = visit(weapons(table), table.master)
    page.get_by_label("Name a weapon to add").focus()
    keys(page, "Gaff", "<Enter>", "Hook", "<Enter>", "<ArrowDown>")
    expect(page.get_by_label("Kind of Hook")).to_be_focused()
    keys(page, "<Tab>", "<Tab>", "<ArrowRight>", "½", "<Tab>", "<Tab>", "+2", "<Enter>")
    expect(price(page, "Hook")).to_have_text("10 CP")  # 2·½ + 3·T(2)
    keys(page, "lots", "<Tab>", "9", "<Escape>", "<Tab>", "<Tab>", "3 lb", "<Enter>")
    bad = page.get_by_label("Power bonus of Gaff")
    expect(page.locator("td", has=bad)).to_contain_text("is not a number")
    expect(page.get_by_label("Mass of Gaff")).to_have_value("1.36077711 kg")
    assert stored(table, "Gaff").attack == 0
    assert faults(page) == []

    page.reload()
    expect(bad).to_have_value("lots")
    expect(bad).to_have_attribute("aria-invalid", "true")
    bad.fill("1")
    keys(page, "<Enter>")
    expect(price(page, "Gaff")).to_have_text("3 CP")
    page.get_by_label("Set price of Gaff").fill("1")
    keys(page, "<Enter>")
    expect(price(page, "Gaff")).to_have_text("set 1 CP")
    keys(page, "<Control+z>", "<Control+z>")
    expect(price(page, "Gaff")).to_have_text("0 CP")
    page.get_by_role("button", name="Redo").click()
    expect(price(page, "Gaff")).to_have_text("3 CP")

    page.get_by_label("Name of Gaff").fill("Ho-ok")
    keys(page, "<Enter>")
    expect(page.get_by_role("link", name="Open Hook")).to_be_visible()
    page.get_by_role("button", name="Use my name anyway").click()
    expect(page.get_by_role("link", name="Ho-ok", exact=True)).to_be_visible()


def test_no_name_is_lost_when_it_is_questioned_or_the_server_is_away(visit, table):
    page = visit(reverse("catalogue:list", args=[table.game.pk, "traits"]), table.master)
    box, unadded = page.get_by_label("Name a trait to add"), page.locator("#unadded")
    page.route("**/new/", lambda route: route.abort(), times=1)
    box.focus()
    keys(page, "Wary", "<Enter>", "Night-vision", "<Enter>", "Half a na")
    expect(unadded).to_contain_text("“Night-vision” was not added. There is already a “Night Vi")
    assert faults(page) == []
    for button, name in (("Add it anyway", "Night-vision"), ("Try again", "Wary")):
        page.get_by_role("button", name=button).click()
        expect(page.locator("tbody .title").first).to_have_text(name)
    expect(box).to_have_value("Half a na")
    page.get_by_label("Restricted of Wary").select_option("Yes")
    expect(page.locator("tr[data-name=Wary] .column-restricted .shown")).to_have_text("yes")
    page.get_by_role("link", name="Delete Wary…").click()
    expect(page.get_by_role("heading", name="Delete Wary?")).to_be_visible()


def test_a_sorted_list_stays_put_and_asks_before_replacing_anothers_change(visit, table):
    client_for(table.owner).get(table.character.get_absolute_url())
    gaff = make_entry(table.game, equipment.Weapon(name="Gaff"), table.master)
    page = visit(f"{weapons(table)}?sort=mass", table.master)
    order = page.locator("tbody .title").all_inner_texts()
    page.get_by_label("Mass of Sword", exact=True).fill("30")
    amend(stored(table, "Sword"), table.fellow, {"mass": 2})
    keys(page, "<Enter>")
    expect(page.locator("#question")).to_contain_text("fellow changed Mass meanwhile")
    page.get_by_role("button", name="Use what I typed").click()
    expect(page.locator("tr[data-name=Sword] .column-mass")).to_have_text("30 kg")
    assert page.locator("tbody .title").all_inner_texts() == order
    notices = client_for(table.owner).get(table.character.get_absolute_url()).text
    assert "Sword" in notices.partition('id="notices"')[2][:2000]

    page.get_by_label("Reach of Gaff").fill("3")
    gaff.delete()
    gaff.touch()
    keys(page, "<Enter>")
    expect(page.locator("#refused")).to_contain_text("Gaff Reach: 3")
    expect(page.locator("tr.gone")).to_contain_text("Gaff")


def test_an_edit_on_a_phone_waits_for_the_server_and_lands_once(visit, table):
    page = visit(weapons(table), table.master, phone=True)
    mass = page.get_by_label("Mass of Sword", exact=True)
    expect(mass).to_be_hidden()
    page.get_by_role("button", name="Edit Sword", exact=True).click()
    assert faults(page) == []
    page.route("**/catalogue/weapons/*/", lambda route: route.abort())
    mass.fill("4")
    keys(page, "<Tab>")
    expect(page.locator("#trouble")).to_contain_text("1 edit waits")
    page.reload()
    expect(mass).to_have_value("4")
    page.unroute_all()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("tr[data-name=Sword] .column-mass")).to_have_text("4 kg")
    assert stored(table, "Sword").changes.filter(field="mass").count() == 1
