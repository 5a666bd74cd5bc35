from io import BytesIO

import pytest
from django.urls import reverse
from playwright.sync_api import expect
from pypdf import PdfReader

from characters.models import Character
from tests.factories import CharacterFactory
from tests.printing.samples import pages


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_a_player_downloads_a_sheet_and_the_paper_is_remembered(table, visit):
    page = visit(table.character.get_absolute_url(), table.owner)
    page.get_by_role("link", name="Print or PDF").click()
    page.get_by_label("Letter").check()
    page.get_by_label("Damage tracker").select_option("Calendar")
    name, data = download(page, "Download PDF")
    assert name == "Wren.pdf"
    assert PdfReader(BytesIO(data)).pages[0].mediabox.width == 612
    assert "calendar damage tracker" in pages(data)[2]
    assert pages(data)[1].startswith("how to play")
    page.goto(reverse("printing:game", args=[table.game.pk]))
    expect(page.get_by_label("Letter")).to_be_checked()


def test_a_game_master_downloads_the_party_cards_and_a_form(table, visit):
    page = visit(reverse("printing:game", args=[table.game.pk]), table.master, phone=True)
    assert pages(download(page, "Download the party")[1])[2].startswith("wren")
    page.get_by_text("Choose who gets a card").click()
    page.get_by_label("Wolf").uncheck()
    page.get_by_label("Elf", exact=True).check()
    cards = " ".join(pages(download(page, "Download the cards")[1])).split()
    assert ("elf" in cards, "wolf" in cards) == (True, False)
    assert download(page, "Occupation")[0] == "Occupation form.pdf"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_browser_prints_an_ordinary_character_on_one_leaf(
    transactional_db, starter, visit, paper
):
    page = visit(dark=True)
    for character in Character.objects.filter(game=starter, npc=False):
        page.goto(reverse("printing:character", args=[character.pk]))
        expect(page.get_by_alt_text("How to play")).to_be_visible()
        printed, _ = pages(page.pdf(format=paper))
        assert "how to roll" in printed
        assert character.name.lower() in printed
        assert "download" not in printed


def test_private_notes_can_be_left_off_the_page(table, visit):
    character = CharacterFactory(game=table.game, owner=table.owner, notes="A spy.")
    page = visit(reverse("printing:character", args=[character.pk]), table.owner)
    assert "a spy" in pages(page.pdf())[0]
    page.get_by_label("Leave out private notes").check()
    assert "a spy" not in pages(page.pdf())[0]


def test_the_browser_prints_the_back_page_and_tracker_that_are_ticked(table, visit):
    page = visit(reverse("printing:character", args=[table.character.pk]), table.owner)
    page.get_by_label("Damage tracker").select_option("Racetrack")
    expect(page.get_by_alt_text("Racetrack damage tracker")).to_be_visible()
    expect(page.get_by_role("button", name="Print this page")).to_be_enabled()
    printed = PdfReader(BytesIO(page.pdf(format="Letter", prefer_css_page_size=True))).pages
    assert [each.mediabox.width > each.mediabox.height for each in printed] == [False, False, True]
    page.get_by_role("combobox", name="Damage tracker").select_option("None")
    page.get_by_label("How to play on the back").uncheck()
    expect(page.locator("#pictures img")).to_have_count(0)
    assert len(pages(page.pdf())) == 1
