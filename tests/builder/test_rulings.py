from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of
from tests.live.pages import waive
from tests.tabs import Tab


def test_an_adjustment_costs_nothing_and_shows_in_the_explanation(master, tab):
    master.act("adjust", target="agility", amount="-1", note="Sprained ankle")
    tab.catch_up()
    assert (tab.text("agility"), tab.text("bar.points")) == ("3", "22 CP")
    assert "Sprained ankle" in tab.client.get(tab.url, {"explain": "agility"}).text


def test_an_ability_can_be_adjusted(master, running):
    master.act("adjust", target=running.split(".")[1], amount="2", note="Seven-league boots")
    assert master.text("stride") == "5 m"


def test_a_waived_problem_leaves_the_list_and_keeps_its_note(master):
    master.set("speed_bonus", "2")
    waive(master, "speed_bonus", "Raised by hares")
    assert master.text("bar.problems") == ""
    assert "Raised by hares" in master.text("sheet.rulings")
    master.assert_fresh()


def test_a_player_can_neither_make_nor_remove_a_ruling(master, tab, table):
    assert "error" in tab.act("adjust", target="health", amount="5", note="I say so")
    assert "error" in tab.act("waive", problem="over_budget", about="", note="I say so", up_to="")
    master.act("adjust", target="health", amount="-1", note="Fever")
    assert "error" in tab.act("remove", "adjustments.1000")
    tab.act("restore", "0")
    table.character.refresh_from_db()
    assert sheet_of(table.character).health.number == 2


def test_a_waiver_covers_the_amount_at_the_time_and_no_more(master, tab, table, running):
    amend(table.game, table.master, {"rules.budget": 2})  # A Human costs 3.
    waive(master, "over_budget", "Just this once")
    assert master.text("bar.problems") == ""
    assert "Over budget, by up to 1 CP" in master.text("master.rulings")
    tab.set(running, "2")
    assert "4 CP over budget" in tab.text("tasks")
    assert "The waiver allows only 1 CP" in tab.text("tasks")
    waive(master, "over_budget", "Oh, very well")
    assert master.text("bar.problems") == ""
    assert master.text("master.rulings").count("Waived") == 1


def test_a_waiver_covers_what_the_game_master_saw_and_not_what_came_since(
    master, tab, table, running
):
    amend(table.game, table.master, {"rules.budget": 2})
    master.catch_up()
    (form,) = master.page.xpath("//form[@data-act='waive'][input[@value='over_budget']]")
    tab.set(running, "2")
    master.act("waive", **dict(form.form_values()) | {"note": "One point is nothing"})
    assert "4 CP over budget" in master.text("tasks")


def test_a_waiver_that_does_not_say_how_much_is_refused(master):
    told = master.act("waive", problem="over_budget", about="", note="Any amount")
    assert "how much" in told["error"]


def test_a_wolf_that_becomes_a_human_has_a_budget_or_says_that_it_has_none(table, starter):
    for game, words in ((starter, "now has a budget"), (table.game, "with no budget")):
        wolf = CharacterFactory(game=game, owner=table.master, template="Wolf", npc=True)
        tab = Tab(client_for(table.master), wolf.get_absolute_url())
        assert words in tab.act("template", id_of(game, "templates", "Human"))["message"]
    assert "has no budget" in tab.text("unbudgeted")
    tab.act("budget")
    assert (tab.text("unbudgeted"), tab.text("bar.points")) == ("", "22 CP")
