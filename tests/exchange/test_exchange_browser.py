from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Weapon
from characters.storage.record import amend
from tests.accessibility import faults
from tests.exchange.samples import EXAMPLES

LOOKS = pytest.mark.parametrize("look", [{}, {"phone": True, "dark": True}], ids=["desk", "phone"])


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def downloaded(page, menu, link):
    page.locator("summary", has_text=menu).first.click()
    with page.expect_download() as download:
        press(page, link, "link")
    return Path(download.value.path())


@LOOKS
def test_a_game_master_pastes_a_list_mends_it_and_exports_it(visit, table, look):
    page = visit(reverse("catalogue:list", args=[table.game.pk, "weapons"]), table.master, **look)
    page.get_by_text("More", exact=True).click()
    press(page, "Import", "link")
    page.get_by_label("Or paste cells").fill("Name\tWeight\nSword\t1,500")
    press(page, "Preview")
    expect(page.get_by_role("alert")).to_contain_text("cell B2")
    assert faults(page) == []
    page.get_by_label("Or paste cells").fill("Name\tWeight\nSword\t1,5\nWar Fan\t300 g")
    press(page, "Preview")
    expect(page.get_by_role("region", name="Preview")).to_contain_text("Wren")
    assert faults(page) == []
    press(page, "Import")
    expect(page.get_by_text("Imported: 1 added, 1 changed")).to_be_visible()
    assert b"\nWar Fan," in downloaded(page, "More", "Comma-separated (CSV)").read_bytes()
    for _ in ("the preview", "the errors"):
        page.go_back()
        expect(page.get_by_role("heading", name="Import weapons")).to_be_visible()


def test_a_game_master_maps_another_games_list_on_a_phone(visit, table):
    url = reverse("exchange:import_list", args=[table.game.pk, "weapons"])
    page = visit(url, table.master, phone=True)
    rows = "Item,Type,Price,Wt\nFlail,Melee,1 gp 5 sp,2\nPopgun,Toy,3 sp,1\nFlail,Melee,2 gp,3"
    page.get_by_label("Or paste cells").fill(rows)
    press(page, "Preview")
    page.get_by_label("“Toy”").select_option("Gun")
    page.get_by_label("Wt", exact=True).select_option("Mass in g")
    assert faults(page) == []
    page.get_by_label("1 gp").fill("20")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 row has errors.")).to_be_visible()
    expect(page.get_by_label("Or paste cells")).to_have_value(rows)
    press(page, "Skip the rows with errors")
    expect(page.get_by_role("region", name="Skipped rows")).to_contain_text("Flail. Row 4")
    page.get_by_label("1 sp").fill("1")
    expect(page.get_by_role("button", name="Import")).to_be_hidden()
    page.locator(".decision").get_by_role("button", name="Update the preview").click()
    press(page, "Import")
    expect(page.get_by_text("Imported: 2 added, 0 changed, 0 unchanged, 1 skipped")).to_be_visible()
    flail, popgun = (Weapon.objects.get(name=name) for name in ("Flail", "Popgun"))
    assert (flail.cost, flail.mass * 1000, popgun.kind) == (25, 2, "gun")


def test_the_page_shows_that_it_is_working(visit, table):
    page = visit(reverse("exchange:import_list", args=[table.game.pk, "weapons"]), table.master)
    page.get_by_label("Spreadsheet").set_input_files(EXAMPLES / "weapons-as-saved.csv")
    # An answer with no content leaves the page as it is while it waits.
    page.route("**/import/", lambda route: route.fulfill(status=204))
    page.get_by_role("button", name="Preview").click(no_wait_after=True)
    expect(page.get_by_text("Working…")).to_be_visible()


@LOOKS
def test_a_player_downloads_a_character_and_brings_it_to_another_game(visit, table, starter, look):
    amend(Weapon.objects.get(game=table.game, name="Sword"), None, {"mass": 2})
    page = visit(table.character.get_absolute_url(), table.owner, **look)
    file = downloaded(page, "More", "Download as a file")
    page.goto("/")
    page.get_by_text("More", exact=True).click()
    press(page, "Upload a file", "link")
    page.get_by_label("Game file").set_input_files(file)
    assert faults(page) == []
    press(page, "Preview")
    page.get_by_label("Add the file’s beside it").check()
    assert faults(page) == []
    press(page, "Bring in Wren")
    expect(page.get_by_text(f"Wren is in {starter}.")).to_be_visible()
    expect(page.locator("main")).to_contain_text("Sword (2)")


@pytest.mark.parametrize("host", ["localhost", "mano.test"], ids=["secure", "plain HTTP"])
def test_a_stat_block_is_copied_with_or_without_a_clipboard(
    visit, table, live_server, settings, host
):
    settings.ALLOWED_HOSTS = [host]
    path = reverse("exchange:character_stats", args=[table.character.pk])
    page = visit(path, table.owner, phone=True, url=live_server.url.replace("localhost", host))
    assert page.evaluate("isSecureContext") == (host == "localhost")
    assert faults(page) == []
    press(page, "Copy Markdown")
    expect(page.locator("#toast")).to_have_text("Copied.")
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("ControlOrMeta+V")
    block = page.locator("#markdown").text_content()
    assert block.startswith("### Wren")
    assert page.locator("textarea").input_value().strip() == block.strip()
