import pytest

from characters.storage.sheets import sheet_of


@pytest.fixture
def master(open_tab, table):
    return open_tab(table.master)


def test_an_adjustment_costs_nothing_and_shows_in_the_explanation(master, tab):
    master.act("adjust", target="agility", amount="-1", note="Sprained ankle")
    tab.catch_up()
    assert (tab.text("agility"), tab.text("bar.total")) == ("3", "3 CP")
    assert "Sprained ankle" in tab.client.get(tab.url, {"explain": "agility"}).text


def test_an_ability_can_be_adjusted(master, running):
    master.act("adjust", target=running.split(".")[1], amount="2", note="Seven-league boots")
    assert master.text("stride") == "5 m"


def test_a_waived_problem_leaves_the_list_and_keeps_its_note(master):
    master.set("speed_bonus", "2")
    master.act("waive", problem="speed_bonus", about="", note="Raised by hares")
    assert master.text("bar.problems") == ""
    assert "Raised by hares" in master.text("sheet.rulings")
    master.assert_fresh()


def test_a_player_can_neither_make_nor_remove_a_ruling(master, tab, table):
    assert "error" in tab.act("adjust", target="health", amount="5", note="I say so")
    assert "error" in tab.act("waive", problem="over_budget", about="", note="I say so")
    master.act("adjust", target="health", amount="-1", note="Fever")
    assert "error" in tab.act("remove", "adjustments.1000")
    tab.act("restore", "0")
    table.character.refresh_from_db()
    assert sheet_of(table.character).health.number == 2
