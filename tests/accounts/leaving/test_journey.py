from zipfile import ZipFile

from playwright.sync_api import expect

from tests.factories import PASSWORD


def test_a_game_master_keeps_a_copy_names_an_heir_and_leaves(table, visit):
    page = visit("/account/", table.master, phone=True)
    page.get_by_role("link", name="Delete my account").click()
    page.wait_for_load_state()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    with ZipFile(download.value.path()) as archive:
        assert "Mano a Mano/Games/The Salt Road.json" in archive.namelist()
    page.get_by_label("Who is to run The Salt Road?").select_option(label="fellow")
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert table.game.game_masters() == [table.fellow]
