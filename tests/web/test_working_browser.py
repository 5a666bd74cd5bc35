from threading import Event

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.printing import sheets
from characters.workers import progress


@pytest.mark.parametrize("phone", [False, True])
def test_a_long_download_shows_its_progress_and_is_made_once(table, visit, monkeypatch, phone):
    let_go, made, party_pdf = Event(), [], sheets.party_pdf

    def slowly(*arguments):
        made.append(1)
        progress.report("Setting the pages", 1, 4)
        assert let_go.wait(60)
        return party_pdf(*arguments)

    monkeypatch.setattr(sheets, "party_pdf", slowly)
    page = visit(reverse("printing:game", args=[table.game.pk]), table.master, phone=phone)
    # A page that is waiting for a download answers no call, so it takes its own notes.
    watch = """button => {
        button.click();
        const status = document.querySelector(".working");
        const watching = setInterval(() => {
            if (!status.textContent.includes("pages")) return;
            clearInterval(watching);
            button.click();
            const inView = status.getBoundingClientRect().bottom <= innerHeight;
            console.info(status.textContent, status.firstChild.value, inView);
        }, 50);
    }"""
    heard = []
    page.on("console", lambda message: (heard.append(message.text), let_go.set()))
    button = page.get_by_role("button", name="Download the party")
    with page.expect_download():
        button.evaluate(watch)
    assert heard[0] == "Setting the pages… 0.25 true"
    expect(page.locator(".working")).to_be_empty()
    assert made == [1]


@pytest.mark.parametrize("says_so", [True, False], ids=["new browser", "old browser"])
def test_a_download_that_was_stopped_can_be_asked_for_again(table, visit, monkeypatch, says_so):
    let_go, party_pdf = Event(), sheets.party_pdf
    monkeypatch.setattr(sheets, "party_pdf", lambda *given: let_go.wait(60) and party_pdf(*given))
    page = visit("/health", table.master)
    if not says_so:
        page.add_init_script("window.navigation = undefined")
    page.goto(reverse("printing:game", args=[table.game.pk]))
    button = page.get_by_role("button", name="Download the party")
    button.evaluate("""button => new Promise((stopped) => {
        button.click();
        setTimeout(() => stopped(window.stop()), 700);
    })""")
    if says_so:
        expect(page.locator(".working")).to_be_empty()
    let_go.set()
    expect(page.locator(".working")).to_be_empty()
    with page.expect_download():
        button.click()
