import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.accessibility import faults

pytestmark = pytest.mark.django_db(transaction=True)


def test_options_appear_when_they_apply_and_keep_their_values(visit, table):
    page = visit(reverse("catalogue:rules", args=[table.game.pk]), table.master, phone=True)
    turn, walk = page.get_by_label("Turn length"), page.get_by_label("Walk above")
    expect(turn).to_be_hidden()
    expect(walk).to_be_hidden()

    page.get_by_label("Encumbrance").select_option("Thresholds")
    expect(walk).to_be_visible()
    page.get_by_label("Turn system").select_option("Hack and Slash")
    turn.fill("1.5")
    expect(page.get_by_text("House rule (usually 2 s)")).to_be_visible()
    expect(page.get_by_label("Damage degrees")).to_be_hidden()
    page.get_by_text("Advanced").click()
    expect(page.get_by_label("Damage degrees")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")  # or the bar covers a row
    assert faults(page) == []

    page.get_by_label("Turn system").select_option("Basic")
    expect(turn).to_be_hidden()
    page.get_by_label("Turn system").select_option("Hack and Slash")
    expect(turn).to_be_visible()
    expect(turn).to_have_value("1.5")
