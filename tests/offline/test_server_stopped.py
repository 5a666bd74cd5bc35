"""A real browser, and a real server that is stopped."""

import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.link import Link
from tests.fixtures import saved
from tests.hosting.sites import ROOT
from tests.offline.devices import forgets, keeps, until, versions

pytestmark = pytest.mark.django_db(transaction=True)

SEED = """
from characters.models import User
from tests.factories import CharacterFactory
ann = User.objects.create_user("ann", password="nine red herrings")
print(CharacterFactory(owner=ann, inventory=[("Sword", "primary")]).get_absolute_url())
"""


@pytest.fixture
def wren(site):
    """The address of her builder."""
    return site.python(SEED)


def signed_in(visit, url, path):
    page = visit(f"/account/sign-in/?next={path}", url=url, worker=True)
    page.get_by_label("Name").fill("ann")
    page.get_by_label("Password").fill("nine red herrings")
    page.get_by_role("button", name="Sign in").click()
    saved(page)
    keeps(page, "Wren")
    return page


def wound(page):
    page.get_by_role("button", name="Take 1 lasting").click()


def is_a_copy(page):
    return page.locator("html").get_attribute("data-kept") is not None


def test_a_character_is_played_across_a_reload_and_a_sign_out(site, wren, visit):
    with site.serving() as server:
        page = signed_in(visit, f"http://127.0.0.1:{server.port}", wren)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert "standalone" in manifest["data"]

    page.reload()  # Only her builder was ever opened.
    expect(page).to_have_url(f"{wren}play/")
    expect(page.locator("#trouble")).to_contain_text("This page is from a moment ago")
    expect(page.get_by_text("This has not come from the server yet")).to_have_count(0)
    page.get_by_role("link", name="Builder").click()
    expect(page.locator("#toast")).to_contain_text("“Builder” needs the server")
    wound(page)
    page.goto("/games/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    page.get_by_role("link", name="Wren").click()
    expect(page.locator("#trouble")).to_contain_text("1 edit waits")
    expect(page.locator("#o-lasting")).to_have_text("1")

    before = versions(page)
    page.context.clear_cookies(name=page.locator("body").get_attribute("data-cookie"))
    with site.serving(port=server.port):
        saved(page)
        expect(page.locator("#o-lasting")).to_have_text("1")
        until(page, lambda: versions(page) != before)

    page.reload()
    expect(page.locator("#o-lasting")).to_have_text("1")
    other = page.context.new_page()
    other.goto(page.url)
    wound(other)
    page.get_by_role("button", name="Sign out").click()
    asked = page.get_by_role("dialog", name="Sign out?")
    expect(asked).to_contain_text("Take 1 lasting")
    asked.get_by_role("button", name="Discard and sign out").click()
    for tab in (page, other):
        expect(tab.get_by_text("No character is kept")).to_be_visible()
    other.close()
    forgets(page, "Wren")

    with site.serving(port=server.port):
        expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
        assert page.goto(wren).status == 404


def next_release(folder):
    """This source, but for one script that says so."""
    for name in ("config", "static"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("characters", "rules", "templates", "fixtures"):
        (folder / name).symlink_to(ROOT / name)
    with (folder / "static/live/outbox.js").open("a") as script:
        script.write("window.isNext = true;\n")
    return str(folder)


def test_a_release_takes_over_behind_a_proxy_that_fails_and_hangs(site, wren, visit, tmp_path):
    with site.serving() as server:
        link = Link(server.port)
    with link:
        with site.serving(port=server.port):
            page = signed_in(visit, link.url, f"{wren}play/")
            before = versions(page)

        page.reload()  # The proxy answers 502.
        assert is_a_copy(page)
        wound(page)
        page.goto("about:blank")

        with site.serving(port=server.port, PYTHONPATH=next_release(tmp_path / "next")):
            page.goto("/")
            assert page.evaluate("window.isNext")
            until(page, lambda: page.evaluate("localStorage.length") == 0)
            page.goto(f"{wren}play/")
            assert not is_a_copy(page)
            expect(page.locator("#o-lasting")).to_have_text("1")
            until(page, lambda: versions(page) != before)

            link.open.clear()
            page.reload()
            assert is_a_copy(page)
            assert page.evaluate("window.isNext")
