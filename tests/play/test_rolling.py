from django.urls import reverse
from lxml import html

from characters.storage.record import amend
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import client_for
from tests.holders import tab_of


def roll(character, user, **asked):
    response = client_for(user).get(reverse("play:roll", args=[character.pk, 1]), asked)
    assert response.status_code == 200
    return html.fromstring(response.text)


def words(dialog):
    return " ".join(dialog.text_content().split())


def test_a_roll_shows_its_die_its_terms_and_its_chat_text(table):
    dialog = roll(table.character, table.owner, roll="ability:Running")
    die = int(dialog.find_class("die")[0].text_content().split()[-1])
    assert 1 <= die <= 6
    assert f"Total {die + 2}" in words(dialog)
    assert dialog.xpath("//input/@value") == ["/roll 1d6+2"]


def test_one_who_is_out_cannot_attack(table):
    amend(table.character, None, {"lasting": 4})
    assert "You are out" in words(roll(table.character, table.owner, roll="primary:Sword"))


def test_a_fall_harms_the_one_who_rolls_it(table):
    dialog = roll(table.character, table.owner, roll="fall", metres="3 m", die="1", their_die="6")
    values = dict(dialog.get_element_by_id("apply").form_values())
    tab_of(table.character, part="play/").act("hit", **values)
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
