import pytest
from django.urls import reverse
from lxml import html

from characters.odds.charts import SIZES, Scatter
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import client_for, id_of

PAGES = ("duel", "balance", "opponents", "engine")


def get(name, game, user, **asked):
    return client_for(user).get(reverse(f"odds:{name}", args=[game.pk]), asked)


def words(response):
    assert response.status_code == 200
    return " ".join(html.fromstring(response.text).text_content().split())


@pytest.mark.parametrize("name", PAGES)
def test_a_games_pages_are_for_its_table_and_leave_out_hidden_characters(table, name):
    CharacterFactory(game=table.game, owner=table.master, name="Secret", npc=True)
    assert get(name, table.game, table.stranger).status_code == 404
    assert "Secret" in get(name, table.game, table.master, show="characters").text
    assert "Secret" not in get(name, table.game, table.owner, show="characters").text


@pytest.mark.parametrize("name", PAGES)
def test_anyone_can_use_them_in_the_starter_game(starter, name):
    assert "Human" in get(name, starter, None).text


def test_a_duel_states_its_margin_and_tactics(table):
    one = f"c{table.character.pk}"
    page = words(get("duel", table.game, table.owner, one=one, one_tactic="powerful"))
    assert "Wren wins" in page
    assert "at 95% confidence" in page
    assert "WrenIn the first turn: 1 × Sword, powerful" in page
    assert "One duel" not in page


def test_a_duel_offers_an_archer_her_distance_and_reads_it_as_typed(table):
    rows = [("Short Bow", "primary"), ("Arrow", "carried")]
    one = f"c{CharacterFactory(game=table.game, owner=table.owner, inventory=rows).pk}"
    assert "Start 30 m apart" in words(get("duel", table.game, table.owner, one=one))
    page = words(get("duel", table.game, table.owner, one=one, distance="100 ft"))
    assert "From 30.5 m, in the first turn: 1 × Short Bow" in page
    assert "Closes 6 m a turn." in page
    assert "Start 30 m apart" not in page


def test_a_real_time_duel_shows_one_timeline(db):
    hero = CharacterFactory(game=GameFactory(rules={"preset": "hack-and-slash"}))
    drake = f"t{id_of(hero.game, 'templates', 'Drake')}"
    master = hero.game.memberships.get().user
    assert "WrenIs out" in words(get("duel", hero.game, master, one=f"c{hero.pk}", two=drake))


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"one": "c0"}, "First side: That one is not in this game"),
        ({"seed": "x"}, "Seed: Enter"),
        ({"distance": "-3"}, "Distance: Enter a number from 0 to 10000, not −3"),
        ({"distance": "far"}, "Distance: "),
    ],
)
def test_a_bad_choice_is_named(table, asked, message):
    assert message in words(get("duel", table.game, table.owner, **asked))


def test_the_chart_has_a_dot_and_a_row_for_every_template(table):
    page = html.fromstring(get("balance", table.game, table.owner).text)
    lines = page.xpath("//tbody/tr")
    rows = {row.findtext(".//a"): [cell.text for cell in row[1:]] for row in lines}
    assert sorted(page.xpath("//circle/title/text()")) == sorted(rows)
    # Three unarmed attacks a turn each way, at 1 stun each.
    assert rows["Human"] == ["3", "3", "3", "0"]


@pytest.mark.parametrize("opponent", ["Human", "Drake"])
def test_every_starter_template_is_named_on_both_charts(table, opponent):
    key = f"t{id_of(table.game, 'templates', opponent)}"
    page = html.fromstring(get("balance", table.game, table.owner, opponent=key).text)
    names = sorted(page.xpath("//tbody//a/text()"))
    charts = page.find_class("scatter")
    assert [sorted(chart.xpath("g/text/text()")) for chart in charts] == [names] * 2


def test_a_crowded_chart_counts_the_dots_that_it_cannot_name():
    chart = Scatter([(f"Twin {n}", 3, 0, "") for n in range(40)], *SIZES["phone"], limit=25)
    assert 0 < chart.unnamed == 40 - sum(bool(dot.label) for dot in chart.dots) < 40


def test_the_engine_export_downloads_with_weapons_and_characters(table):
    response = get("engine", table.game, table.owner)
    assert "The Salt Road (engine).json" in response["Content-Disposition"]
    assert [each["name"] for each in response.json()["characters"]] == ["Wren"]
    assert "Sword" in [each["name"] for each in response.json()["weapons"]]


def test_one_who_is_too_fast_to_simulate_is_named_and_the_rest_are_charted(table):
    flash = CharacterFactory(game=table.game, owner=table.owner, name="Flash", speed_bonus=99)
    page = words(get("balance", table.game, table.owner, show="characters"))
    assert "too many actions a turn to simulate: Flash" in page
    assert "Wren" in page.partition("Dealt")[2]
    against = get("balance", table.game, table.owner, opponent=f"c{flash.pk}")
    assert "Flash has over 20 actions" in words(against)
