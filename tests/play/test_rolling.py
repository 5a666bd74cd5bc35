import pytest
from django.urls import reverse
from lxml import html

from characters.storage.record import amend
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import client_for


def roll(character, user, **asked):
    response = client_for(user).get(reverse("play:roll", args=[character.pk, 1]), asked)
    assert response.status_code == 200
    return html.fromstring(response.text)


def words(dialog):
    return " ".join(dialog.text_content().split())


def swing(table, user, target, **dice):
    asked = {"roll": "primary:Sword", "resolve": "yes", "target": f"{target.pk}-1"}
    return roll(table.character, user, **asked | {"die": "6", "their_die": "1"} | dice)


def press_apply(dialog, user):
    form = dialog.get_element_by_id("apply")
    return client_for(user).post(form.get("hx-post"), dict(form.form_values()))


@pytest.fixture
def thug(table):
    return CharacterFactory(game=table.game, owner=table.master, name="Thug", npc=True)


def test_a_roll_shows_its_die_its_terms_and_its_chat_text(table):
    dialog = roll(table.character, table.owner, roll="ability:Running")
    die = int(dialog.find_class("die")[0].text_content().split()[-1])
    assert 1 <= die <= 6
    assert f"Total {die + 2}" in words(dialog)
    assert dialog.xpath("//input/@value") == ["/roll 1d6+2"]


def test_a_hit_is_applied_once_with_its_dice_in_the_history(table, thug):
    dialog = swing(table, table.master, thug)
    assert "Success: 4 lasting" in words(dialog)
    assert "Undo" in press_apply(dialog, table.master).text
    assert "Undo" not in press_apply(dialog, table.master).text
    thug.refresh_from_db()
    assert (thug.lasting, thug.changes.latest("pk").note) == (4, "Wren: Sword, 6 against 1")


def test_a_player_learns_nothing_of_a_hidden_target_and_cannot_mark_a_shown_one(table, thug):
    assert "Thug" not in words(swing(table, table.owner, thug))
    amend(thug, table.master, {"shown": True})
    dialog = swing(table, table.owner, thug)
    assert "Success: 4 lasting" in words(dialog)
    assert not dialog.xpath("//*[@id='apply']")


def test_the_targets_position_counts_unless_a_circumstance_cancels_it(table, thug):
    amend(thug, table.master, {"play.position": "evading"})
    assert "Failure" in words(swing(table, table.master, thug, die="2"))
    assert "Success: 4" in words(swing(table, table.master, thug, die="2", counter="on"))


def test_a_die_out_of_range_is_named_and_kept(table, thug):
    dialog = swing(table, table.master, thug, die="7")
    assert "from 1 to 6, not 7" in words(dialog)
    assert dialog.get_element_by_id("roll-die").value == "7"


def test_a_fall_harms_the_one_who_rolls_it(table):
    dialog = roll(table.character, table.owner, roll="fall", metres="3 m", die="1", their_die="6")
    press_apply(dialog, table.owner)
    table.character.refresh_from_db()
    assert (table.character.lasting, table.character.stun) == (0, 5)


def test_a_ram_shows_the_closing_speed(db):
    driver = CharacterFactory(
        game=GameFactory(rules={"mounted_combat": True}), abilities={"Driving": 3}
    )
    dialog = roll(driver, driver.owner, roll="ram", agility="2", own="12", other="6")
    assert "Ram +2" in words(dialog)
    assert "Closing speed18 m" in words(dialog)
    assert "Vehicle’s agility: Enter" in words(roll(driver, driver.owner, roll="ram"))
