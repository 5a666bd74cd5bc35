from playwright.sync_api import expect

from tests.factories import PASSWORD
from tests.fixtures import saved, start_blank, step


def build(page, name):
    page.get_by_role("link", name="Build a character").click()
    start_blank(page)
    rename(page, name)


def rename(page, name):
    saved(page)
    step(page, "Details")
    page.get_by_label("Name", exact=True).fill(name)
    expect(page.locator("#sheet h2")).to_have_text(name)
    saved(page)


def test_a_visitor_signs_up_and_finds_their_work_on_another_device(visit):
    laptop = visit("/")
    build(laptop, "Wren")
    laptop.locator("#visitor-note").get_by_role("link", name="sign up").click()
    laptop.get_by_label("This is mine").check()
    laptop.get_by_label("Name").fill("Robin")
    laptop.get_by_label("Password", exact=True).fill(PASSWORD)
    laptop.get_by_label("Password again").fill(PASSWORD)
    laptop.get_by_role("button", name="Make my account").click()
    expect(laptop.get_by_text("Welcome, Robin.")).to_be_visible()
    expect(laptop.locator("#visitor-note")).to_have_count(0)
    rename(laptop, "Wren the Bold")

    phone = visit("/", phone=True)
    build(phone, "Ash")
    phone.get_by_role("button", name="Menu").click()
    phone.get_by_role("link", name="Sign in", exact=True).click()
    expect(phone.get_by_text("Characters: Ash")).to_be_visible()
    phone.get_by_label("This is mine").check()
    phone.get_by_label("Name").fill("robin")
    phone.get_by_label("Password").fill("a slip")
    phone.get_by_label("Password").press("Enter")
    expect(phone.get_by_text("That name and password do not match.")).to_be_visible()
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_label("Password").press("Enter")
    expect(phone.get_by_text("is now in your account")).to_be_visible()
    rename(phone, "Ash the Quiet")

    for page in (laptop, phone):
        page.goto("/")
        expect(page.locator("#results .title")).to_contain_text(["Ash the Quiet", "Wren the Bold"])
    phone.get_by_role("button", name="Menu").click()
    phone.get_by_role("button", name="Sign out").click()
    expect(phone.get_by_text("You are signed out.")).to_be_visible()
    expect(phone.get_by_text("Wren the Bold")).to_have_count(0)
