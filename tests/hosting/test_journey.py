"""On a home network a page is plain HTTP under another name, where browsers offer less."""

import pytest
from playwright.sync_api import expect

from scripts.chromium import HOME_NETWORK_NAME
from tests.fixtures import saved, start_blank, step

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_visitor_builds_under_another_name_and_becomes_the_admin(site, visit):
    address = f"http://{HOME_NETWORK_NAME}"
    with site.serving(MANO_URL=address) as server:
        page = visit("/characters/new/", url=f"{address}:{server.port}", phone=True)
        assert page.evaluate("isSecureContext") is False
        start_blank(page)
        step(page, "Details")
        page.get_by_label("Name", exact=True).fill("Wren")
        step(page, "Abilities")
        page.get_by_label("Search abilities").fill("strength")
        page.get_by_role("button", name="Raise Strength").click()
        saved(page)
        builder = page.url

        page.goto(server.admin_link)
        page.get_by_label("This is mine").check()
        page.get_by_label("Name", exact=True).fill("keeper")
        for password in page.locator("[type=password]").all():
            password.fill("nine red herrings")
        page.get_by_role("button", name="Make the admin").click()
        expect(page.get_by_text("keeper is now")).to_be_visible()

        page.goto(builder)
        expect(page.get_by_label("Name", exact=True)).to_have_value("Wren")
        step(page, "Abilities")
        expect(page.get_by_role("textbox", name="Strength", exact=True)).to_have_value("1")
