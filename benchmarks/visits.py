"""In Chromium, on a slow link: a first and a second visit to the play page."""

from collections.abc import Iterator
from statistics import median
from urllib.parse import urljoin

from django.urls import reverse
from playwright.sync_api import Browser, BrowserContext, sync_playwright

from benchmarks.link import Link
from benchmarks.measuring import Measurement, ratio
from benchmarks.samples import sample_game
from benchmarks.server import serving
from scripts import chromium

ROUNDS = 3
ROUND_TRIP, BITS_A_SECOND = 0.4, 400_000
STAY_MS = 8000
LOADED = "performance.getEntriesByType('navigation')[0].loadEventStart / 1000"


def visit(context: BrowserContext, url: str, stay: int = 0) -> float:
    """Seconds until the page has loaded, and its scripts have run."""
    page = context.new_page()
    page.goto(url)
    seconds = float(page.evaluate(LOADED))
    page.wait_for_timeout(stay)
    page.close()
    return seconds


def two_visits(browser: Browser, url: str, cookies: dict[str, str]) -> tuple[float, float]:
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        for name, value in cookies.items():
            context.add_cookies([{"name": name, "value": value, "url": urljoin(url, "/")}])
        return visit(context, url, STAY_MS), visit(context, url)


def measure() -> Iterator[Measurement]:
    usual = sample_game()
    path = reverse("play:character", args=[usual.character.pk])
    with (
        serving() as server,
        Link(server.port, ROUND_TRIP, BITS_A_SECOND) as link,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        if not browser:
            yield Measurement("In Chromium", chromium.REMEDY, met=False)
            return
        # So that no first visit also pays for the server's first drawing of the page.
        two_visits(browser, server.url + path, usual.player.cookies)
        pairs = [two_visits(browser, link.url + path, usual.player.cookies) for _ in range(ROUNDS)]
        browser.close()
    first, second = map(median, zip(*pairs, strict=True))
    work = "A second visit to the play page, at 400 ms and 400 kbit/s"
    yield ratio(work, second, "the first", first, most=0.5)
