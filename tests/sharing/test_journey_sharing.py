from playwright.sync_api import expect

from characters.storage.record import amend
from tests.fixtures import saved, step


def test_a_player_shares_a_stranger_copies_and_the_link_is_revoked(
    visit, table, live_server, settings
):
    amend(table.character, table.owner, {"notes": "A spy"})
    # On a home network's plain HTTP, browsers offer no clipboard.
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "mano.test"]
    home_network = live_server.url.replace("localhost", "mano.test")
    owner = visit(table.character.get_absolute_url(), table.owner, url=home_network)
    assert owner.evaluate("navigator.clipboard") is None
    owner.get_by_text("More", exact=True).click()
    owner.get_by_role("link", name="Share").click()
    owner.get_by_role("button", name="Turn it on").click()
    expect(owner.locator(".chat-preview img")).to_have_js_property("naturalWidth", 1200)
    owner.get_by_role("button", name="Copy the link").click()
    expect(owner.locator("#toast")).to_have_text("Copied.")
    link, link_page = owner.locator("#share-link").inner_text(), owner.url
    owner.goto("/")
    owner.get_by_role("searchbox").press("ControlOrMeta+V")
    expect(owner.get_by_role("searchbox")).to_have_value(link)

    stranger = visit(link, phone=True)
    expect(stranger.get_by_role("heading", level=1)).to_have_text("Wren")
    assert stranger.locator("#sheet").bounding_box()["y"] < 280
    assert "A spy" not in stranger.content()
    stranger.get_by_role("button", name="Take a copy").click()
    expect(stranger.get_by_text("This is your own copy.")).to_be_visible()
    saved(stranger)
    step(stranger, "Details")
    stranger.get_by_label("Name", exact=True).fill("Jenny")
    expect(stranger.locator("#sheet h2")).to_have_text("Jenny")
    copy = stranger.url
    table.character.refresh_from_db()
    assert table.character.name == "Wren"

    owner.goto(link_page)
    owner.get_by_role("button", name="Revoke it").click()
    expect(owner.get_by_text("The link is off")).to_be_visible()
    assert stranger.goto(link).status == 404
    stranger.goto(copy)
    expect(stranger.locator("#sheet h2")).to_have_text("Jenny")
