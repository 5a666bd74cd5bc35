from dataclasses import replace

import pytest
from django.urls import reverse

from characters.storage.sheets import sheet_of
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import client_for
from tests.tabs import Tab


def play(character, user, copy=1):
    return Tab(client_for(user), reverse("play:copy", args=[character.pk, copy]))


@pytest.fixture
def tab(table):
    return play(table.character, table.owner)


@pytest.fixture
def wolf(table):
    return CharacterFactory(
        game=table.game, owner=table.master, name="Grey", template="Wolf", npc=True
    )


def test_only_those_who_may_edit_a_character_can_play_it(table):
    args = [table.character.pk, 1]
    for user in (table.fellow, table.stranger, None):
        client = client_for(user)
        assert client.get(reverse("play:copy", args=args)).status_code == 404
        assert client.get(reverse("play:roll", args=args)).status_code == 404
        assert client.post(reverse("play:act", args=args), {"act": "rest"}).status_code == 404


def test_after_any_play_the_page_is_what_a_fresh_load_shows_and_the_build_is_the_same(table, tab):
    built = sheet_of(table.character).character
    for act in ("wound take stun", "wound take lasting", "spend quick", "position clinch"):
        assert "error" not in tab.act(*act.split(" ", 1))
    for act in ("foe outside", "wield primary ", "pack drop", "turn end", "turn start"):
        assert "error" not in tab.act(*act.split(" ", 1))
    tab.assert_fresh()
    table.character.refresh_from_db()
    assert sheet_of(table.character).character == replace(built, lasting=1)


def test_defense_follows_position_and_weapons_at_once(tab):
    tab.act("position", "evading")
    assert tab.text("now.melee-defense") == "7"
    tab.act("wield", "primary ")
    assert tab.text("now.melee-defense") == "6"


def test_each_step_is_undone_whole_and_named_in_words(tab):
    tab.act("wound", "take stun", amount="3")
    tab.act("turn", "end")
    tab.act("turn", "start")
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
        ("wield", "primary Maul", {}, "not carrying"),
        ("spend", "sprint", {}, "no such action"),
        ("add_copy", "", {}, "Only the game master"),
        ("remove_copy", "", {}, "Only a copy"),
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


def test_each_copy_has_its_own_wounds_and_comes_back_with_them(table, wolf):
    first = play(wolf, table.master)
    first.act("add_copy")
    second = play(wolf, table.master, 2)
    second.act("wound", "take lasting", amount="4")
    first.catch_up()
    assert (first.text("lasting"), second.text("lasting")) == ("0", "4")
    second.act("remove_copy")
    assert "removed" in second.act("wound", "take stun")["error"]
    second.act("undo")
    assert (second.text("name"), second.text("lasting")) == ("Grey 2", "4")


def test_copies_stop_at_a_stated_limit(table, wolf):
    tab = play(wolf, table.master)
    assert [tab.act("add_copy") for _ in range(30)][-1]["error"].startswith("There can be at most")
    assert tab.client.get(reverse("play:copy", args=[wolf.pk, 31])).status_code == 404
