"""The faults that other builders shipped, and saves that fail."""

import re
from threading import Event

import pytest
from playwright.sync_api import expect

from characters.live import views
from characters.models import Character, Levels
from tests.fixtures import saved, start_blank

SAGA = "Born under a red moon, she left the salt flats at nine.\nNobody has seen her dog since."


@pytest.fixture
def page(visit, table):
    page = visit(table.character.get_absolute_url(), table.owner)
    saved(page)
    return page


def stored(table):
    return Character.objects.get(pk=table.character.pk)


def test_text_is_saved_while_typing_without_leaving_the_field(page, table):
    page.get_by_label("Description").press_sequentially(SAGA)
    saved(page)
    expect(page.get_by_label("Description")).to_be_focused()
    assert stored(table).description == SAGA


def test_text_survives_a_reload_at_the_last_key_press(page, table):
    page.get_by_label("Description").fill(SAGA)
    page.reload()
    expect(page.get_by_label("Description")).to_have_value(SAGA)
    saved(page)
    assert stored(table).description == SAGA


def test_what_is_typed_before_the_script_arrives_is_saved(page, table):
    held = []
    page.route("**/live/live.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    page.get_by_label("Age", exact=True).fill("31")
    held[0].continue_()
    saved(page)
    assert stored(table).age == "31"


def test_a_slow_reply_changes_neither_text_caret_nor_focus(page, table, monkeypatch):
    arrived, release, apply = Event(), Event(), views.apply

    def slowly(*args):
        arrived.set()
        release.wait(20)
        return apply(*args)

    monkeypatch.setattr(views, "apply", slowly)
    name = page.get_by_label("Name", exact=True)
    name.fill("Wren  of ")
    assert arrived.wait(20)
    name.press_sequentially("the Flats ")
    for _ in range(4):
        name.press("ArrowLeft")
    release.set()
    saved(page)
    expect(page.locator("#o-sheet-name")).to_have_text("Wren of the Flats")
    expect(name).to_be_focused()
    assert name.evaluate("e => [e.value, e.selectionStart]") == ["Wren  of the Flats ", 15]


def _become(page, template):
    page.get_by_role("button", name=f"Become {template}").click()
    expect(page.locator("#o-template-name")).to_have_text(template)


def _everything(page):
    return page.evaluate(
        """() => [...document.querySelectorAll('[id^=o-], [data-field]')]
            .map(e => [e.id, e.dataset.field ? [e.value, e.checked] : e.textContent])"""
    )


def test_nothing_goes_stale_on_a_change_of_template_and_going_back_restores_all(page):
    page.get_by_label("Running", exact=True).fill("2")
    page.get_by_role("button", name="Raise Weapon Hands lost").click()
    saved(page)
    as_human = _everything(page)
    page.get_by_text("Change the species").click()
    _become(page, "Sprite")
    page.get_by_role("button", name="Raise Flight").click()
    page.get_by_role("button", name="Lower Flight").click()
    saved(page)
    live = _everything(page)
    page.reload()
    assert _everything(page) == live != as_human
    page.get_by_text("Change the species").click()
    _become(page, "Human")
    assert _everything(page) == as_human


def test_a_bad_value_is_kept_and_explained_and_the_character_is_left_alone(page, table):
    power = page.locator("#f-build-power")
    power.select_text()
    power.press("1")
    saved(page)
    power.press("7")
    expect(power).to_have_accessible_description(re.compile("from −10 to 10, not 17"))
    expect(page.locator("#save-status")).to_have_text("A field needs fixing")
    power.blur()
    expect(power).to_have_value("17")
    assert stored(table).build["power"] == 0
    power.fill("-1")
    saved(page)
    expect(page.locator("#o-power")).to_have_text("7")


def test_a_bad_value_does_not_take_back_an_edit_that_was_still_waiting(page, table):
    page.context.set_offline(True)
    page.get_by_role("button", name="Raise Running").click()
    page.get_by_label("Running", exact=True).fill("lots")
    page.context.set_offline(False)
    expect(page.locator("#save-status")).to_have_text("A field needs fixing")
    assert Levels.objects.get().value == 1


def test_a_failed_save_says_so_survives_a_reload_and_lands_later(page, table, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(views, "apply", lambda *_: 1 / 0)
        page.get_by_label("Running", exact=True).fill("2")
        expect(page.locator("#save-status")).to_contain_text("Not saved")
        page.reload()
        expect(page.locator("#save-status")).to_contain_text("Not saved")
        expect(page.get_by_label("Running", exact=True)).to_have_value("2")
        assert not Levels.objects.exists()
    saved(page)
    expect(page.locator("#o-health")).to_have_text("5")


def test_edits_made_while_the_network_is_down_land_in_order_when_it_is_back(page, table):
    page.context.set_offline(True)
    page.get_by_label("Running", exact=True).fill("2")
    page.get_by_role("button", name="Raise Running").click()
    page.get_by_label("Age", exact=True).fill("31")
    expect(page.locator("#save-status")).to_contain_text("Not saved")
    page.context.set_offline(False)
    saved(page)
    assert (Levels.objects.get().value, stored(table).age) == (3, "31")


def test_an_edit_is_retried_with_a_renewed_csrf_token(page, table, settings):
    page.context.clear_cookies(name=settings.CSRF_COOKIE_NAME)
    page.get_by_label("Running", exact=True).fill("1")
    expect(page.locator("#o-health")).to_have_text("4")


def test_two_tabs_keep_both_fields_and_ask_about_one_that_both_changed(page, table):
    other = page.context.new_page()
    other.goto(page.url)
    saved(other)
    other.context.route("**/*seen=*", lambda route: route.abort())  # Neither looks up meanwhile.
    page.get_by_label("Age", exact=True).fill("31")
    page.get_by_label("Running", exact=True).fill("3")
    saved(page)
    other.get_by_label("Running", exact=True).fill("1")
    expect(other.get_by_text("Another of your pages changed Running meanwhile.")).to_be_visible()
    other.get_by_role("button", name="Use what I typed").click()
    expect(other.get_by_label("Age", exact=True)).to_have_value("31")
    other.context.unroute("**/*seen=*")
    expect(page.get_by_label("Running", exact=True)).to_have_value("1")


def test_undo_and_redo_work_by_button_and_keyboard_across_a_reload(page):
    running = page.get_by_label("Running", exact=True)
    running.fill("2")
    saved(page)
    page.reload()
    saved(page)
    page.keyboard.press("Control+z")
    expect(running).to_have_value("0")
    expect(page.locator("#toast")).to_have_text("Undid: Running 0 → 2, +3 CP")
    page.get_by_role("button", name="Redo").click()
    expect(running).to_have_value("2")
    page.get_by_role("button", name="Undo").click()
    expect(running).to_have_value("0")
    page.keyboard.press("Control+Shift+z")
    expect(page.locator("#o-health")).to_have_text("5")


def test_an_edit_made_while_the_server_is_stopped_lands_when_it_is_back(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        with site.serving() as server:
            page.goto(f"http://127.0.0.1:{server.port}/characters/new/")
            start_blank(page)
        page.get_by_label("Running", exact=True).fill("2")
        expect(page.locator("#save-status")).to_contain_text("Not saved")
        with site.serving(port=server.port):
            saved(page)
            page.reload()
            expect(page.locator("#o-health")).to_have_text("5")
