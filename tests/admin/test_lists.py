from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from characters.models import LISTS, Armor, Change, Character, Gear, Template, Weapon
from characters.storage.copier import add_entries
from characters.storage.sheets import sheet_of
from rules import equipment
from tests.admin.pages import Form, change_url, errors, history, named, url
from tests.factories import CharacterFactory, GameFactory

pytestmark = pytest.mark.database


def column(client, model, name, **query):
    page = html.fromstring(client.get(url(model), query).text)
    return [cell.text_content() for cell in page.find_class(f"field-{name}")]


def test_the_lists_show_computed_cp(staff):
    assert column(staff, Weapon, "cp", q="dagger") == ["11 CP"]
    assert column(staff, Armor, "cp", q="chainmail shirt") == ["22 CP"]
    assert column(staff, Template, "cp", q="tireless") == ["3 CP"]


def test_search_ignores_the_case_of_any_letter(staff, starter):
    add_entries(starter, [equipment.Weapon(name="Épée")], None)
    assert column(staff, Weapon, "title", q="éPÉE") == ["Épée"]


def test_a_filter_narrows_the_list(staff):
    assert column(staff, Weapon, "title", kind__exact="gun") == ["Crossbow", "Musket", "Pistol"]


def test_import_and_export_start_from_the_game_that_the_list_shows(staff, clerk, starter):
    own = GameFactory(master=clerk)
    for query, game in (({"game__id__exact": own.pk}, own), ({}, starter)):
        listing = html.fromstring(staff.get(url(Gear), query).text)
        for verb in ("Import", "Export"):
            page = html.fromstring(staff.get(listing.xpath("//a[.=$v]/@href", v=verb)[0]).text)
            assert page.xpath("//select[@name='game']/option[@selected]/@value") == [str(game.pk)]
            assert not page.find_class("errorlist")


def test_no_column_of_fractions_offers_to_sort_as_text(staff):
    for model in LISTS.values():
        page = html.fromstring(staff.get(url(model)).text)
        assert page.xpath("//thead//div[@class='text']/a/text()") == ["Name", "Retired"]


def test_an_entry_is_retired_and_brought_back_but_never_deleted(staff, starter):
    wren = CharacterFactory(game=starter, inventory=["Rope"])
    rope = named(starter, "gear", "Rope")
    assert staff.post(url(Gear, "delete", rope.pk), {"post": "yes"}).status_code == 403
    for action in ("retire", "delete_selected", "bring_back"):
        Form(staff, url(Gear)).send(action=action, _selected_action=rope.pk, button="index")
        assert sheet_of(Character.objects.get(pk=wren.pk)).holdings[0].item.name == "Rope"
    assert history(rope) == [("clerk", "Retired", "no", "yes"), ("clerk", "Retired", "yes", "no")]


def test_a_whole_list_is_retired_at_once_in_every_game(staff, clerk):
    GameFactory(master=clerk)
    first = Template.objects.first().pk
    staff.post(
        url(Template),
        {"action": "retire", "index": 0, "select_across": 1, "_selected_action": first},
    )
    assert not Template.objects.filter(retired=False)
    assert set(Change.objects.filter(author=clerk, act="edit").values_list("field", flat=True)) == {
        "retired"
    }


def test_a_list_makes_as_many_queries_for_a_full_page_as_for_one_row(staff, starter):
    add_entries(starter, [equipment.Weapon(name=f"Pike {n}") for n in range(500)], None)

    def queries(model, **query):
        with CaptureQueriesContext(connection) as made:
            staff.get(url(model), query)
        return len(made)

    queries(Weapon)  # reads the catalogue
    assert queries(Weapon) <= queries(Weapon, q="pike") == queries(Weapon, q="dagger") < 15
    assert queries(Template) <= queries(Template, q="e") == queries(Template, q="tireless") < 15


def test_the_admin_edits_what_holds_and_offers_only_gear_as_ammunition(staff, starter):
    sack, bow = named(starter, "gear", "Sack"), named(starter, "weapons", "Short Bow")
    Form(staff, change_url(sack)).send(holds="40 lb")
    assert named(starter, "gear", "Sack").holds == Fraction("18.1436948")
    form, sword = Form(staff, change_url(bow)), named(starter, "weapons", "Sword")
    assert errors(form.send(ammunition=sword.pk))
    form.send(ammunition=named(starter, "gear", "Bolt").pk)
    assert named(starter, "weapons", "Short Bow").ammunition.name == "Bolt"
