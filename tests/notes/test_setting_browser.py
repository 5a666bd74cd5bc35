from django.urls import reverse
from playwright.sync_api import expect

from tests.printing.samples import pages
from tests.printing.test_printing_browser import download


def test_a_game_master_writes_a_chapter_sees_it_as_they_type_and_prints_it(table, visit):
    page = visit(reverse("notes:setting", args=[table.game.pk]), table.master)
    page.get_by_role("button", name="Write a chapter").click()
    page.get_by_label("Title").fill("The road")
    page.get_by_label("Text", exact=True).fill("Salt.\n\n" * 60 + "## Factions")
    expect(page.get_by_role("heading", name="Factions")).to_be_in_viewport()
    page.get_by_role("link", name="Done").click()
    page.get_by_role("link", name="Print it as a book").click()
    page.get_by_text("Choose what goes in").click()
    page.get_by_label("Creatures").uncheck()
    book = " ".join(pages(download(page, "Download the sourcebook")[1]))
    assert ("the road salt." in book, "crocodile" in book) == (True, False)
