import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.fixtures import DESKTOP, PHONE, client_for
from tests.site.routes import pages
from tests.site.world import make_world

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "preload": False}
OPEN_ALL = "document.querySelectorAll('details:not(.menu)').forEach(d => d.open = true)"


def _is_a_page(response):
    return response.getvalue().lstrip().lower().startswith(b"<!doctype html")


@pytest.mark.parametrize("role", ["owner", "master", "visitor", "nobody"])
def test_every_page_passes_axe_in_both_themes_and_fits_a_phone(visit, role):
    world, faults = make_world(), []
    user = world.users[role]
    page, client = visit("/", user), client_for(user)
    for url in sorted({url for url, reader in pages(world) if reader == role}):
        if url.endswith(".pdf") or not _is_a_page(client.get(url, follow=True)):
            continue
        page.goto(url)
        page.evaluate(OPEN_ALL)
        page.wait_for_load_state("networkidle")
        for scheme, size in (("light", DESKTOP), ("dark", PHONE)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(size)
            for found in Axe().run(page, options=WCAG).response["violations"]:
                faults.append((url, scheme, found["id"], found["nodes"][0]["html"]))
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                faults.append((url, "wider than the window"))
    assert faults == []
