import pytest
from lxml import html

from characters.models import Template
from characters.storage.record import amend
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import client_for, id_of
from tests.tabs import Tab


def builder(character, user=None, **view):
    return Tab(client_for(user or character.owner), character.get_absolute_url(), **view)


def test_the_odds_follow_each_edit(table):
    tab = builder(table.character, odds="yes")
    # Attack 4 against an untrained Human's defense 4, for 4 harm, or 2 on a half success.
    assert [tab.text(f"odds.0.{key}") for key in ("0.hit", "0.harm", "quick")] == ["58%", "2", "4"]
    tab.step(f"abilities.{id_of(table.game, 'abilities', 'One-handed Weapons')}")
    assert (tab.text("odds.0.0.hit"), tab.text("odds.1.0.hit")) == ("72%", "28%")
    tab.assert_fresh()


def test_one_who_is_too_fast_to_simulate_still_has_the_odds_of_each_attack(table):
    amend(table.character, table.master, {"speed_bonus": 10**6})
    tab = builder(table.character, odds="yes")
    assert (tab.text("odds.0.0.hit"), tab.text("odds").count("whole turn")) == ("58%", 1)


def test_the_panel_says_when_one_side_cannot_hurt_the_other(table):
    drake = f"t{id_of(table.game, 'templates', 'Drake')}"
    mouse = CharacterFactory(game=table.game, owner=table.owner, template="Mouse")
    assert "Cannot hurt the opponent at all" in builder(mouse, odds="yes", opponent=drake).text(
        "odds"
    )


@pytest.mark.parametrize("key", ["hidden", "c0", "t999999", "x", "c" + "9" * 30])
def test_an_opponent_that_the_user_may_not_see_is_not_here(table, key):
    secret = CharacterFactory(game=table.game, owner=table.master, name="Secret", npc=True)
    opponent = f"c{secret.pk}" if key == "hidden" else key
    assert "not here" in builder(table.character, odds="yes", opponent=opponent).text("odds")


def test_an_opponent_who_is_hidden_again_is_gone_at_the_next_edit(table):
    ogre = CharacterFactory(game=table.game, owner=table.master, name="Grom", npc=True)
    amend(ogre, table.master, {"shown": True})
    tab = builder(table.character, odds="yes", opponent=f"c{ogre.pk}")
    assert tab.text("odds.name.1") == "Grom"
    amend(ogre, table.master, {"shown": False})
    tab.set("age", "20")
    assert "not here" in tab.text("odds")


@pytest.mark.parametrize(("opponent", "harm"), [("", "1.42"), ("Wren", "2.42")])
def test_in_the_designer_an_edit_changes_an_opponent_of_the_same_kind_too(table, opponent, harm):
    human = Template.objects.get(pk=id_of(table.game, "templates", "Human"))
    view = {"view-odds": "yes", "view-opponent": opponent and f"c{table.character.pk}"}
    edit = {"id": "tab-1", "field": "power", "step": "up"}
    reply = client_for(table.master).post(human.get_absolute_url(), edit | view)
    assert html.fromstring(reply.text).get_element_by_id("o-odds-1-0-harm").text == harm


def test_the_odds_follow_an_opponent_who_is_edited_elsewhere(table):
    thug = CharacterFactory(game=table.game, owner=table.master, name="Thug", npc=True)
    tab = builder(table.character, table.master, odds="yes", opponent=f"c{thug.pk}")
    assert tab.catch_up() is None
    amend(thug, table.master, {"build.agility": 1})
    tab.catch_up()
    assert tab.text("odds.0.0.hit") == "42%"


def test_attacks_with_the_same_figures_are_one_row(table):
    odds = builder(table.character, odds="yes").text("odds")
    # A quick and a powerful one, for each of two humans.
    assert odds.count("Unarmed Strikes, Weapon Hands") == odds.count("Weapon Hands") == 4


def test_an_archers_turn_is_one_of_shooting(table):
    rows = [("Short Bow", "primary"), ("Arrow", "carried")]
    tab = builder(CharacterFactory(game=table.game, owner=table.owner, inventory=rows), odds="yes")
    # Drawing takes one of two actions, which leaves one shot.
    assert tab.text("odds.0.quick") == tab.text("odds.0.0.harm")
    assert "from a distance" in tab.text("odds")


@pytest.fixture
def hero(db):
    return CharacterFactory(game=GameFactory(rules={"preset": "hack-and-slash"}))


def test_the_timing_panel_gives_durations_and_metres_a_second(hero):
    tab = builder(hero, timing="yes")
    keys = ("powerful", "reduced", "combo", "dual", "pace.0.ground")
    assert [tab.text(f"timing.{key}") for key in keys] == ["2 s", "2 s", "1 s", "0.67 s", "3 m/s"]
    tab.set("speed_bonus", "1")
    tab.assert_fresh()


def test_an_animator_is_given_hundredths(hero):
    tab = builder(hero, timing="yes", action="combo", length="1")
    tab.set("speed_bonus", "1.1")
    # 2 s ÷ 3.1 is 20/31 s.
    assert tab.text("timing.combo") == "0.65 s"
    assert "Trim it by 0.35 s to fit 0.65 s" in tab.text("timing.fit")


@pytest.mark.parametrize(
    ("length", "advice"),
    [
        ("1,5", "Trim it by 0.5 s"),
        ("750 ms", "Pad it by 0.25 s"),
        ("1", "fits exactly"),
        ("0", "above 0"),
    ],
)
def test_an_animation_is_fitted_to_its_action(hero, length, advice):
    assert advice in builder(hero, timing="yes", action="combo", length=length).text("timing.fit")


@pytest.mark.parametrize(
    ("lengths", "words"),
    [("0.5, 0.5, 1", "speed 3Apply"), ("2", "Speed bonus would have to be −1"), ("a", "Lengths:")],
)
def test_a_speed_is_offered_only_if_it_can_be_applied(hero, lengths, words):
    assert words in builder(hero, timing="yes", lengths=lengths).text("timing.speed")


@pytest.mark.parametrize(
    ("lengths", "animated", "words", "bonus"),
    [
        ("0.733, 0.867, 0.633", "combo", "near speed 2⅔, at which each lasts 0.75 s", "⅔"),
        ("0.501", "dual", "near speed 3, at which each lasts 0.5 s", "1"),
        ("0.8", "combo", "is speed 2½Apply", "½"),
    ],
)
def test_the_speed_on_offer_is_a_plain_one(hero, lengths, animated, words, bonus):
    view = {"view-timing": "yes", "view-lengths": lengths, "view-animated": animated}
    edit = {"id": "tab-1", "field": "age", "value": "20"}
    page = html.fromstring(client_for(hero.owner).post(hero.get_absolute_url(), edit | view).text)
    button = page.get_element_by_id("apply-speed")
    assert words in button.getparent().text_content()
    assert button.get("value") == bonus


def test_no_speed_is_offered_for_a_powerful_action_shorter_than_a_turn(hero):
    words = builder(hero, timing="yes", lengths="1", animated="powerful").text("timing.speed")
    assert "shorter than a turn, 2 s. Pad the animation by 1 s" in words
    assert "Apply" not in words


def test_a_tabletop_game_has_no_timing_panel(table):
    assert builder(table.character).text("timing.panel") == ""
