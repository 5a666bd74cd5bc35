import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Ability, Game, Occupation, Template, User, Weapon
from tests.accessibility import faults
from tests.admin.pages import change_url, named, url
from tests.factories import CharacterFactory

pytestmark = pytest.mark.django_db(transaction=True)


def test_staff_edit_copy_and_retire_a_weapon(visit, clerk, starter):
    wren = CharacterFactory(game=starter, inventory=[("Sword", "primary")])
    page = visit(reverse("admin:index"), clerk)
    page.get_by_role("link", name="Weapons", exact=True).click()
    page.get_by_role("textbox", name="Search").fill("finely balanced")
    page.keyboard.press("Enter")
    expect(page.locator(".field-cp")).to_have_text("21 CP")

    page.get_by_label("Sword: Power bonus").fill("11")
    page.get_by_label("Sword: Mass").fill("1250 g")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Enter a number from −10 to 10, not 11.")).to_be_visible()
    page.get_by_label("Sword: Power bonus").fill("+3")
    page.keyboard.press("Enter")
    expect(page.locator(".field-cp")).to_have_text("30 CP")
    expect(page.get_by_label("Sword: Mass")).to_have_value("1.25")

    page.locator("#result_list").get_by_role("link", name="Sword").click()
    expect(page.get_by_text("2 characters.")).to_be_visible()
    page.get_by_label("Name").fill("Sabre")
    page.get_by_role("button", name="Save as new").click()
    expect(page.get_by_text("“Sabre” was added")).to_be_visible()

    page.get_by_label("Retired").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("row", name="Sabre").get_by_alt_text("True")).to_be_visible()
    expect(visit(wren.get_absolute_url(), wren.owner).locator("main")).to_contain_text("1.3 kg")


def test_staff_make_a_template_with_rows(visit, clerk):
    page = visit(url(Template, "add"), clerk)
    for label, text in {
        "Name": "Hare",
        "Speed": "4",
        "Agility": "6",
        "Absorption": "4",
        "Power": "4",
    }.items():
        page.get_by_label(f"{label}:", exact=True).fill(text)
    abilities = page.get_by_role("group", name="Abilities")
    for ability, modifier in (("Running", "4"), ("Stealth", "2")):
        abilities.get_by_role("button", name="Add a row").click()
        expect(abilities.get_by_label("Ability").last).to_be_focused()
        abilities.get_by_label("Ability").last.select_option(label=ability)
        abilities.get_by_label("Modifier").last.fill(modifier)
    page.get_by_role("button", name="Save and continue editing").click()
    # 15 + 3 − 3 − 20 for attributes, 10 + 3 for abilities, and −15 for having no hands.
    expect(page.locator(".field-cp .readonly")).to_have_text("−7 CP")


@pytest.mark.parametrize(("phone", "dark"), [(False, False), (True, True)])
def test_the_pages_are_accessible_and_fit_the_screen(visit, chief, starter, phone, dark):
    paths = [
        reverse("admin:index"),
        f"{url(Weapon)}?q=bow&kind__exact=bow",
        f"{url(Ability)}?q=flight",
        change_url(named(starter, "armor", "Buckler")),
        change_url(named(starter, "templates", "Wolf")),
        change_url(named(starter, "occupations", "Farmer")),
        url(Occupation, "add"),
        url(Game),
        change_url(starter),
        url(User),
        change_url(chief),
        reverse("admin:auth_user_password_change", args=[chief.pk]),
    ]
    page, found = visit(paths[0], chief, phone=phone, dark=dark), []
    for path in paths:
        page.goto(path)
        if path == url(Occupation, "add"):
            page.get_by_role("button", name="Save", exact=True).click()
            expect(page.locator(".errornote")).to_be_visible()
        found += faults(page)
    assert found == []
