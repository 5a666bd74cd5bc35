import pytest

from tests.fixtures import id_of


def remedy(tab, start):
    (button,) = tab.page.xpath(f"//button[@data-act='remedy'][starts-with(., '{start}')]")
    return button.text, button.get("value")


@pytest.fixture
def knight(tab, table):
    tab.set(f"occupations.{id_of(table.game, 'occupations', 'Knight')}", "yes")
    return tab


def test_the_list_says_what_is_left_until_nothing_is(knight):
    assert "Spend 22 CP." in knight.text("tasks")
    knight.act("finish")
    assert knight.text("tasks") == ""


def test_a_remedy_is_one_edit_at_the_price_on_its_button(knight):
    label, value = remedy(knight, "Buy")
    assert label == "Buy Law 3 and One-handed Weapons 2 (9 CP)"  # T(3) + T(2)
    knight.act("remedy", value)
    assert (knight.text("bar.points"), knight.text("bar.problems")) == ("13 CP", "")
    knight.act("undo")
    assert (knight.text("bar.points"), knight.text("bar.problems")) == ("22 CP", "1 problem")
    knight.assert_fresh()


def test_a_remedy_whose_price_has_changed_does_nothing(knight, master, table):
    _, value = remedy(knight, "Buy")
    master.set(f"abilities.{id_of(table.game, 'abilities', 'Law')}", "1")
    assert "no longer applies" in knight.act("remedy", value)["error"]
    assert knight.text("bar.points") == "21 CP"


def test_a_load_that_slows_says_what_it_costs_and_what_to_store(tab, table):
    reply = tab.act("take", id_of(table.game, "items", "Saddle"))
    assert ["Actions", "2", "1"] in reply["moved"]
    assert "actions from 2 to 1" in tab.text("tasks")
    label, value = remedy(tab, "Store")
    assert label == "Store the Saddle"
    assert ["Actions", "1", "2"] in tab.act("remedy", value)["moved"]


def test_a_change_says_which_figures_it_moved(tab, running):
    moved = tab.set(running, "2")["moved"]
    assert ["CP left", "22", "19"] in moved
    assert ["Health", "3", "5"] in moved
    assert not tab.set("notes", "Afraid of geese").get("moved")


def test_the_one_primary_button_is_a_remedy_or_else_finish_or_else_play(tab, running):
    def primary():
        return [each.text for each in tab.page.get_element_by_id("main").find_class("primary")]

    assert primary() == ["Finish for me"]
    tab.act("finish")
    assert primary() == ["Begin play"]
    tab.set(running, "7")
    assert primary() == tab.page.xpath("(//*[@data-act='remedy'])[1]/text()") != []
    tab.assert_fresh()
