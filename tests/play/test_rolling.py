from fractions import Fraction
from itertools import cycle

import pytest
from django.urls import reverse
from lxml import html

from characters.play.rolling import chat_roll
from characters.storage.record import amend
from tests.factories import CharacterFactory, GameFactory
from tests.holders import goods, now, tab_of

SHOT = "draw and shoot:Short Bow"


def roll(tab, act, value="", edit="a-1", **more):
    """The dialog that the press leads to."""
    assert "error" not in tab.act(act, value, id=edit, **more)
    return html.fromstring(tab.client.get(f"{tab.url}rolls/{edit}/").text)


def words(dialog):
    return " ".join(dialog.text_content().split())


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    """The first die is 5, and each after it another."""
    throws = cycle([(5, 1), (2, 1), (4, 1)])
    monkeypatch.setattr("characters.play.editor.throw_dice", throws.__next__)


@pytest.fixture
def tab(table):
    return tab_of(table.character, part="play/")


@pytest.fixture
def archer(db):
    return CharacterFactory(inventory=[("Short Bow", "primary"), ("Arrow", "carried", 2)])


def faces(dialog):
    return dialog.xpath("//@data-face")


def cases(dialog):
    return [(row[0].text, row[1].text) for row in dialog.xpath("//dl/div")]


@pytest.mark.parametrize(
    ("asked", "title", "against", "verdict"),
    [
        ({}, "slightly hard", 1, "Success"),
        ({"difficulty": "5", "theirs": "unused"}, "very hard", 6, "Success"),
        ({"difficulty": "5", "hindered": "1"}, "very hard", 7, "Half success"),
        ({"difficulty": "opposed", "theirs": "7"}, "against another’s ability", 8, "Failure"),
    ],
)
def test_a_check_shows_both_dice_both_sums_and_its_result_and_changes_nothing(
    tab, asked, title, against, verdict
):
    dialog = roll(tab, "check", "ability:Running", **asked)
    assert words(dialog).startswith(f"Running, {title} Done {verdict} ")
    assert "Running2+Die5 =Total7" in words(dialog)
    assert words(dialog).endswith(f"=Against{against}")
    assert (faces(dialog), tab.revision) == (["5", "1"], 0)


def test_the_chances_follow_the_difficulty_and_the_circumstances(tab):
    def chances(**asked):
        reply = tab.client.get(f"{tab.url}chances/", {"value": "ability:Running"} | asked)
        return html.fromstring(reply.text).xpath("//b/text() | //p[@class='bad']/text()")

    # Running 2 and 1 for circumstances leads by 3, 1, −2, −4 and −7: 30, 21, 6, 1 and 0 throws.
    chosen, ladder = ["17%", "11%", "72%"], ["83%", "58%", "17%", "3%", "0%"]
    assert chances(difficulty="5", helped="1") == chosen + ladder
    assert chances(difficulty="opposed", theirs="5", helped="1") == chosen + ladder
    assert chances(value="defense:melee") == ["That roll is no longer on the list."]


def test_an_attack_says_what_each_total_of_its_target_would_mean(tab):
    dialog = roll(tab, "attack", "quick:Sword")
    assert cases(dialog) == [
        ("8 or less", "You hit"),
        ("9", "Half a hit, for half harm"),
        ("10 or more", "You miss"),
    ]
    assert "Harm is 10, less" in words(dialog)
    assert "lasting if they come to 8 or less" in words(dialog)  # Its sharpness is 1.
    assert dialog.xpath("//input/@value") == ["/roll 1d6+4"]


def test_with_fractions_half_a_point_decides(db):
    hero = CharacterFactory(game=GameFactory(rules={"preset": "hack-and-slash"}))
    dialog = roll(tab_of(hero, part="play/"), "check", "defense:missile")
    assert [total for total, _ in cases(dialog)] == ["8½ or less", "In between", "9½ or more"]


def test_a_chat_roll_holds_the_exact_modifier():
    texts = [chat_roll(each) for each in (7, 0, -2, Fraction(9, 2))]
    assert texts == ["/roll 1d6+7", "/roll 1d6", "/roll 1d6-2", "/roll 1d6+4.5"]


def test_a_shot_is_one_edit_that_lands_once_and_shows_the_same_die_again(archer):
    tab = tab_of(archer, part="play/")
    # A browser sends it again with the revision that it first had.
    first, again = (words(roll(tab, "attack", SHOT, base=0)) for _ in range(2))
    assert first == again
    assert "Die5 =Total5" in first
    assert (goods(archer)["Arrow"], tab.text("left"), tab.revision) == (1, "0", 1)
    assert {change.note for change in archer.changes.filter(edit="a-1")} == {
        "Short Bow, draw and shoot: rolled 5, total 5"
    }


def test_a_free_roll_that_is_sent_twice_shows_the_same_die(tab):
    first, again = (words(roll(tab, "check", "defense:melee")) for _ in range(2))
    assert first == again != words(roll(tab, "check", "defense:melee", edit="a-2"))


def test_undo_gives_back_the_arrow_and_the_actions(archer):
    tab, before = tab_of(archer, part="play/"), now(archer).doc
    roll(tab, "attack", SHOT)
    roll(tab, "check", "defense:melee", edit="a-2")
    assert "Arrow quantity 2 → 1" in tab.act("undo")["message"]
    assert now(archer).doc == before
    tab.assert_fresh()


def test_a_shot_without_ammunition_is_rolled_with_a_warning(archer):
    tab = tab_of(archer, part="play/")
    dialogs = [words(roll(tab, "attack", SHOT, edit=f"a-{n}")) for n in range(3)]
    assert ["There is no Arrow left." in each for each in dialogs] == [False, False, True]
    assert "Arrow" not in goods(archer)


def test_a_thrown_weapon_is_back_when_the_fight_ends(db):
    hunter = CharacterFactory(inventory=[("Javelin", "primary")])
    tab = tab_of(hunter, part="play/")
    assert "Roll again" not in words(roll(tab, "attack", "quick:Javelin"))
    assert ("Javelin" in tab.text("tiles.attacks"), "Javelin" in tab.text("thrown")) == (
        False,
        True,
    )
    tab.act("rest")
    assert ("Javelin" in tab.text("tiles.attacks"), tab.text("thrown")) == (True, "")


def test_one_who_is_out_cannot_attack(table, tab):
    amend(table.character, None, {"lasting": 4})
    assert "You are out" in tab.act("attack", "quick:Sword")["error"]


def test_a_roll_is_shown_only_at_its_own_characters_address(table, tab):
    roll(tab, "check", "ability:Running")
    other = CharacterFactory(game=table.game, owner=table.owner)
    assert "no longer kept" in tab.client.get(reverse("play:roll", args=[other.pk, "a-1"])).text


def test_a_fall_harms_and_fells_the_one_who_rolls_it(tab):
    assert "5 stun" in words(roll(tab, "fall", metres="3 m", die="1", their_die="6"))
    shown = [tab.text(key) for key in ("lasting", "stun", "position.name")]
    assert shown == ["0", "5", "On the ground"]


def test_a_ram_shows_the_closing_speed(db):
    driver = CharacterFactory(
        game=GameFactory(rules={"mounted_combat": True}), abilities={"Driving": 3}
    )
    tab = tab_of(driver, part="play/")
    dialog = roll(tab, "ram", agility="2", own="12", other="6")
    assert "Ram +2" in words(dialog)
    assert "Closing speed18 m" in words(dialog)
    assert "Vehicle’s agility: Enter" in tab.act("ram")["error"]
