from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from characters.admin import sorting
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


def sorted_by(client, model, heading, presses=1, **query):
    page = html.fromstring(client.get(url(model), query).text)
    for _ in range(presses):
        (link,) = page.xpath("//thead//div[@class='text']/a[.=$h]/@href", h=heading)
        page = html.fromstring(client.get(url(model) + link).text)
    return [cell.text_content() for cell in page.find_class("field-title")]


def test_figures_sort_by_their_values_with_the_empty_last(staff, starter):
    masses = {"a": 10, "b": Fraction(1, 3), "c": 9, "d": None, "e": Fraction(19, 2), "f": 9}
    made = [
        equipment.Armor(name=f"Zed {name}", cover=1, absorption=1, mass=mass, fixed_points=20 - n)
        for n, (name, mass) in enumerate(masses.items())
    ]
    add_entries(starter, made, None)
    CharacterFactory(game=starter, inventory=["Zed c"])

    def order(heading, presses=1):
        return "".join(name[-1] for name in sorted_by(staff, Armor, heading, presses, q="zed"))

    assert (order("Mass"), order("Mass", 2)) == ("bcfead", "aecfbd")
    assert (order("Price"), order("Used by", 2), order("Name", 2)) == ("fedcba", "cabdef", "abcdef")


def test_every_figure_of_every_list_sorts_and_a_wrong_order_is_ignored(staff):
    for model in LISTS.values():
        page = html.fromstring(staff.get(url(model)).text)
        plain = page.xpath("//thead//div[@class='text']/span/text()")
        assert set(plain) <= {"Game", "Requires", "Effects"}
        for order in [*page.xpath("//thead//div[@class='text']/a/@href"), "?o=99", "?o=x.0"]:
            assert staff.get(url(model) + order).status_code == 200


def test_a_sorted_list_has_pages_and_saves_the_rows_that_it_shows(staff, starter, monkeypatch):
    made = [equipment.Gear(name=f"Crate {n}", mass=1000 - n) for n in range(60)]
    add_entries(starter, made, None)
    heaviest = f"{url(Gear)}?o=-3"
    assert column(staff, Gear, "title", o="-3", p=2)[:2] == ["Crate 50", "Crate 51"]
    form = Form(staff, heaviest)
    form.send({form.field("Crate 1: Mass (kg)"): "2000"})
    assert column(staff, Gear, "title", o="-3")[:2] == ["Crate 1", "Crate 0"]
    monkeypatch.setattr(sorting, "MOST_WORKED_OUT", 50)
    assert "That sorts at most 50 rows." in staff.get(url(Gear), {"o": "2"}).text


def test_cells_have_their_units(staff):
    assert [column(staff, Weapon, name, q="dagger") for name in ("mass", "reach")] == [
        ["kg"],
        ["m"],
    ]
    assert column(staff, Gear, "points", q="spyglass") == ["CP"]


def test_an_entry_is_retired_and_brought_back(staff, starter):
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
    assert queries(Weapon) <= queries(Weapon, q="pike") == queries(Weapon, q="dagger") < 25
    assert queries(Template) <= queries(Template, q="e") == queries(Template, q="tireless") < 25


def test_the_admin_edits_what_holds_and_offers_only_gear_as_ammunition(staff, starter):
    sack, bow = named(starter, "gear", "Sack"), named(starter, "weapons", "Short Bow")
    Form(staff, change_url(sack)).send(holds="40 lb")
    assert named(starter, "gear", "Sack").holds == Fraction("18.1436948")
    form, sword = Form(staff, change_url(bow)), named(starter, "weapons", "Sword")
    assert errors(form.send(ammunition=sword.pk))
    form.send(ammunition=named(starter, "gear", "Bolt").pk)
    assert named(starter, "weapons", "Short Bow").ammunition.name == "Bolt"
