from dataclasses import replace

import pytest
from django.urls import reverse

from characters.storage.sheets import sheet_of
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import client_for
from tests.tabs import Tab


def play(character, user):
    return Tab(client_for(user), reverse("play:character", args=[character.pk]))


@pytest.fixture
def tab(table):
    return play(table.character, table.owner)


def test_only_those_who_may_edit_a_character_can_play_it(table):
    pk = table.character.pk
    for user in (table.fellow, table.stranger, None):
        client = client_for(user)
        assert client.get(reverse("play:character", args=[pk])).status_code == 404
        assert client.get(reverse("play:roll", args=[pk, "a-1"])).status_code == 404


def test_after_any_play_the_page_is_what_a_fresh_load_shows_and_the_build_is_the_same(table, tab):
    built = sheet_of(table.character).character
    for act in ("wound take stun", "wound take lasting", "spend quick", "position clinch"):
        assert "error" not in tab.act(*act.split(" ", 1))
    for act in ("attack quick:Sword", "wield primary "):
        assert "error" not in tab.act(*act.split(" ", 1))
    press_turn(tab)
    press_turn(tab)
    tab.assert_fresh()
    table.character.refresh_from_db()
    assert sheet_of(table.character).character == replace(built, lasting=1)


def test_defense_follows_position_and_weapons_at_once(tab):
    tab.act("position", "evading")
    assert "Melee defense +7" in tab.text("tiles.defenses")
    tab.act("wield", "primary ")
    assert "Melee defense +6" in tab.text("tiles.defenses")


def test_attacks_with_the_same_figures_are_one_button_after_the_weapon_in_hand(tab):
    buttons = tab.page.xpath("//*[@id='o-tiles-attacks']/button/@data-words")
    fists = "Unarmed Strikes, Weapon Hands"
    assert buttons == ["Sword", "Sword, powerful", fists, f"{fists}, powerful"]


@pytest.mark.parametrize("act", ["attack quick:Sword", "wound take stun", "position ground"])
def test_the_fight_can_be_ended_only_while_there_is_something_to_clear(tab, act):
    tab.act("check", "ability:Running")
    assert tab.text("ending") == ""
    tab.act(*act.split(" ", 1))
    assert tab.text("ending") == "End the fight"
    tab.act("rest")
    assert tab.text("ending") == ""


def press_turn(tab):
    """End turn, or Start turn."""
    assert "error" not in tab.act("turn", tab.page.get_element_by_id("turn").get("value"))


def test_each_step_is_undone_whole_and_named_in_words(tab):
    press_turn(tab)
    tab.act("wound", "take stun", amount="3")
    press_turn(tab)
    assert (tab.text("stun"), tab.text("state")) == ("2", "Hurt")
    assert "Stun 3 → 2" in tab.act("undo")["message"]
    assert (tab.text("stun"), tab.text("state"), tab.text("turn")) == ("3", "Well", "Start turn")


def test_undo_in_play_leaves_the_build_alone(table):
    Tab(client_for(table.owner), table.character.get_absolute_url()).set("name", "Wrenna")
    tab = play(table.character, table.owner)
    tab.act("undo")
    assert tab.text("name") == "Wrenna"


@pytest.mark.parametrize(
    ("act", "value", "more", "message"),
    [
        ("wound", "take stun", {"amount": "lots"}, "Amount: “lots” is not a number"),
        ("wound", "take stun", {"amount": "1/2"}, "only whole numbers"),
        ("wound", "take stun", {"amount": "-1"}, "0 or more"),
        ("wound", "lose hope", {}, "cannot be done"),
        ("position", "flying", {}, "flying"),
        ("position", "flanking", {}, "flanking"),
        ("wield", "primary Maul", {}, "not carrying"),
        ("spend", "sprint", {}, "can no longer do that"),
        ("spend", "quick:Sword", {}, "cannot be done"),
        ("attack", "fall", {}, "cannot be done"),
        ("attack", "quick:Maul", {}, "can no longer do that"),
        ("check", "ability:Juggling", {}, "no longer on the list"),
        ("check", "ability:Law", {"difficulty": "3"}, "Difficulty: Choose"),
        ("check", "ability:Law", {"helped": "3"}, "from 0 to 2"),
        ("check", "ability:Law", {"difficulty": "opposed", "theirs": "x"}, "Their ability: "),
        ("spend", "delay", {}, "can no longer do that"),
    ],
)
def test_what_cannot_be_done_is_refused_in_words(tab, act, value, more, message):
    assert message in tab.act(act, value, **more)["error"]
    assert tab.revision == 0


def test_fractions_of_damage_are_kept_exactly(db):
    hero = CharacterFactory(game=GameFactory(rules={"preset": "hack-and-slash"}))
    tab = play(hero, hero.owner)
    for _ in range(3):
        tab.act("wound", "take lasting", amount="1/3")
    assert play(hero, hero.owner).text("lasting") == "1"


def test_a_second_press_of_end_turn_passes_no_other(db):
    hero = CharacterFactory(game=GameFactory(rules={"preset": "blow-by-blow"}))
    tab = play(hero, hero.owner)
    value = tab.page.get_element_by_id("turn").get("value")
    assert ["error" in tab.act("turn", value) for _ in range(2)] == [False, True]
    assert tab.text("turn.number") == "2"


def test_the_turns_are_counted(tab):
    for _ in range(3):
        press_turn(tab)
        press_turn(tab)
    assert tab.text("turn.number") == "4"


def test_an_action_without_a_roll_is_refused_when_the_turn_has_no_room(tab):
    tab.act("spend", "powerful")
    assert tab.act("spend", "evade")["error"] == "Evade: Not enough actions are left."
