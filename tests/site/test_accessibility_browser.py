import pytest

from tests.accessibility import faults, overflow
from tests.fixtures import DESKTOP, PHONE, client_for
from tests.site.routes import pages
from tests.site.world import make_world

SMALL_PHONE = {"width": 320, "height": 640}
OPEN_ALL = "document.querySelectorAll('details:not(.menu)').forEach(d => d.open = true)"
# What opens or comes into view asks for its contents, a frame or two later.
FILLED_IN = """async () => {
    const deadline = Date.now() + 30_000;
    for (let calm = 0; calm < 4; calm++) {
        await new Promise(requestAnimationFrame);
        if (document.querySelector(".htmx-request, .htmx-settling")) calm = 0;
        if (Date.now() > deadline) throw new Error(`${location} is still loading`);
    }
}"""
# Two pages with the same kinds of element differ only in their words, so axe reads just one.
MARKUP = """[...new Set([...document.querySelectorAll("body *")].map((each) => [
    each.parentElement.tagName, each.parentElement.classList,
    each.tagName, each.classList, each.getAttributeNames(), each.textContent.trim() === "",
].join()))].sort().join()"""


def _is_a_page(response):
    return response.getvalue().lstrip().lower().startswith(b"<!doctype html")


@pytest.mark.parametrize("role", ["owner", "master", "visitor", "nobody"])
def test_every_page_passes_axe_in_both_themes_and_fits_a_phone(visit, role):
    world, found, audited = make_world(), [], set()
    user = world.users[role]
    page, client = visit("/", user), client_for(user)
    for url in sorted({url for url, reader in pages(world) if reader == role}):
        if url.endswith(".pdf") or not _is_a_page(client.get(url, follow=True)):
            continue
        page.goto(url)
        page.evaluate(OPEN_ALL)
        page.evaluate(FILLED_IN)
        markup = page.evaluate(MARKUP)
        check = overflow if markup in audited else faults
        audited.add(markup)
        for scheme, size in (("light", DESKTOP), ("dark", PHONE)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(size)
            found += [(scheme, *each) for each in check(page)]
        page.set_viewport_size(SMALL_PHONE)
        found += [("small", *each) for each in overflow(page)]
    assert found == []


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('<p style="color: #999">Pale</p>', "color-contrast"),
        ('<div style="background: #333"><p>Dark</p></div>', "color-contrast"),
        ('<div style="opacity: 0.3"><p>Faded</p></div>', "color-contrast"),
        ('<input aria-label="Age" value="31" style="color: #bbb">', "color-contrast"),
        ("<button></button>", "button-name"),
        ('<p style="width: 200vw">Wide</p>', "wider than the window"),
    ],
)
def test_one_fault_among_many_good_lines_is_found(browser, markup, fault):
    lines = "<div><p>A longer line, in black on white.</p></div>" * 10
    with browser.new_page() as page:
        page.set_content(f'<html lang="en"><title>Sample</title>{lines}{markup}{lines}')
        assert [each[1] for each in faults(page)] == [fault]
