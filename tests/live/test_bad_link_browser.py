"""A slow link, a server that comes and goes, and people who do not wait."""

import time

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.accounts import signing
from characters.live import views
from characters.models import Character, Game, Levels, User
from characters.storage.record import amend
from tests import accessibility
from tests.factories import PASSWORD
from tests.fixtures import open_row, saved, start_blank
from tests.games.helpers import post


@pytest.fixture
def page(visit, table):
    amend(table.character, table.owner, {"mass": 70})
    page = visit(table.character.get_absolute_url(), table.owner)
    saved(page)
    return page


def stored(table):
    return Character.objects.get(pk=table.character.pk)


def slowed(monkeypatch, owner, name):
    quick = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: time.sleep(0.4) or quick(*args))


def half_type(page, field, first, rest):
    """The first keys are saved before the rest are typed."""
    field.select_text()
    field.press_sequentially(first)
    saved(page)
    field.press_sequentially(rest)


def test_a_refused_value_then_typing_elsewhere_at_once_saves_none_of_it(page, table):
    mass = page.get_by_label("Mass", exact=True)
    half_type(page, mass, "12", " sacks")
    page.keyboard.press("Tab")
    page.keyboard.type("1.8")
    expect(page.locator("#save-status")).to_have_text("A field needs fixing")
    expect(mass).to_have_value("12 sacks")
    assert (stored(table).mass, str(stored(table).height)) == (70, "9/5")


@pytest.mark.parametrize("leave", ["reload", "close"])
def test_a_refused_value_then_leaving_at_once_saves_none_of_it(page, table, leave, monkeypatch):
    power = page.locator("#f-build-power")
    half_type(page, power, "1", "")
    slowed(monkeypatch, views, "apply")
    power.press_sequentially("08")  # The 10 is on its way, and the 108 waits behind it.
    other = page.context.new_page()
    page.reload() if leave == "reload" else page.goto("about:blank")
    other.goto(reverse("builder:sheet", args=[table.character.pk]))
    expect(other.locator("#o-power")).to_have_text("8")
    assert stored(table).build["power"] == 0


def earn(page, amount, reason):
    page.get_by_label("CP earned").fill(amount)
    page.get_by_label("Reason").fill(reason)
    page.get_by_role("button", name="Add CP").dblclick()


def test_each_entry_made_offline_shows_as_waiting_and_lands_once(page, table):
    page.context.set_offline(True)
    for amount, reason in (("2", "The mill"), ("lots", "A dream"), ("3", "The ford")):
        earn(page, amount, reason)
    form = page.locator("form[data-act=earn]")
    expect(form).to_have_attribute(
        "data-waiting", "Add CP: 2, The mill; Add CP: lots, A dream; Add CP: 3, The ford"
    )
    page.context.set_offline(False)
    saved(page)
    assert stored(table).earned == 5
    expect(form.locator(".remark")).to_contain_text("“lots, A dream” was refused.")
    expect(page.get_by_label("CP earned")).to_have_value("")


def test_offline_a_stepper_shows_its_value_and_discarding_says_what_is_lost(page, table):
    running = page.get_by_label("Running", exact=True)
    page.context.set_offline(True)
    page.get_by_role("button", name="Raise Running").click(click_count=3)
    page.get_by_label("Age", exact=True).fill("31")
    expect(running).to_have_value("3")
    expect(page.locator(".field[data-waiting]")).to_have_count(2)
    page.get_by_role("button", name="See what waits").click()
    expect(page.locator("#waiting .title")).to_have_text(["Running: one up"] * 3 + ["Age: 31"])
    assert accessibility.faults(page) == []
    page.get_by_role("button", name="Discard Age: 31").click()
    page.get_by_role("button", name="Keep waiting").click()
    expect(page.get_by_label("Age", exact=True)).to_have_value("")
    page.context.set_offline(False)
    saved(page)
    assert (Levels.objects.get().value, stored(table).age) == (3, "")
    expect(page.locator("[data-waiting]")).to_have_count(0)


def test_a_double_click_on_a_button_is_one_press(page, table):
    page.get_by_text("Add equipment").click()
    page.get_by_label("Search equipment").fill("rope")
    page.get_by_role("button", name="Carry Rope").click()
    open_row(page, "Rope")
    open_row(page, "Sword")
    page.get_by_role("button", name="Remove Sword").dblclick(delay=150)
    saved(page)
    assert [row.item.name for row in stored(table).inventory.all()] == ["Rope"]


def test_a_page_says_when_its_access_has_ended_and_its_title_follows_the_name(page, table):
    page.get_by_label("Name", exact=True).fill("Wrenna $&")
    expect(page).to_have_title("Wrenna $& · Mano a Mano")
    post(table.master, "remove", table.game, table.owner)
    page.evaluate("document.dispatchEvent(new Event('live:behind'))")
    expect(page.locator("#trouble")).to_contain_text("no longer open to you")
    expect(page.locator("#save-status")).to_have_text("Closed")


def test_back_shows_the_list_as_it_is_now(visit, table):
    page = visit("/", table.owner)
    page.get_by_role("link", name="Open Wren").click()
    page.get_by_label("Name", exact=True).fill("Wrenna")
    saved(page)
    page.go_back()
    expect(page.get_by_role("link", name="Open Wrenna")).to_be_visible()


def test_a_double_click_on_sign_up_keeps_a_visitors_work(visit, starter, monkeypatch):
    page = visit(reverse("builder:new"))
    start_blank(page)
    page.goto(reverse("accounts:sign_up"))
    page.get_by_label("This is mine").check()
    page.get_by_label("Name").fill("newcomer")
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill(PASSWORD)
    slowed(monkeypatch, signing.SignUp, "form_valid")
    page.locator("main button.primary").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 150) }"
    )
    expect(page.get_by_text("Welcome, newcomer")).to_be_visible()
    expect(page.get_by_role("link", name="Open New Human")).to_be_visible()
    assert User.objects.count() == 1


def test_a_plain_form_sent_offline_waits_and_lands_once(visit, table):
    page = visit(reverse("games:new"), table.owner)
    page.get_by_label("Name").fill("Second Wind")
    page.context.set_offline(True)
    page.get_by_role("button", name="Start the game").dblclick()
    expect(page.get_by_text("this is sent as soon as it can be")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Second Wind")).to_be_visible()
    assert Game.objects.filter(name="Second Wind").count() == 1


def test_a_file_too_large_to_send_is_refused_in_its_form(visit, table, tmp_path):
    with (huge := tmp_path / "huge.json").open("wb") as file:
        file.truncate(170 * 2**20)
    page = visit(reverse("exchange:upload"), table.owner)
    page.get_by_label("Game file").set_input_files(huge)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("That file has 170 MB, and the limit is 150 MB.")).to_be_visible()
    assert page.url.endswith(reverse("exchange:upload"))


def test_a_slow_portrait_shows_its_progress_and_outlasts_the_timeout(page):
    page.evaluate("htmx.config.timeout = 100")
    held = []
    page.route("**/portrait/", lambda route: held.append(route))
    page.get_by_label("Portrait", exact=True).set_input_files(
        {"name": "note.png", "mimeType": "image/png", "buffer": b"no picture"}
    )
    page.wait_for_timeout(400)
    expect(page.get_by_role("progressbar")).to_be_visible()
    held[0].continue_()
    expect(page.locator("#portrait-error")).to_contain_text("This is not a PNG")


def test_an_explanation_has_a_close_button(page):
    page.locator("#o-health").click()
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#explanation")).to_be_hidden()
