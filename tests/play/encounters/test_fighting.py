from threading import Barrier, Thread

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.models import Stash, Weapon
from characters.operations.riding import trash_character
from characters.storage.copier import add_entries
from characters.storage.record import amend
from rules import equipment
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of
from tests.holders import goods, layout, now, row_of, tab_of
from tests.play.encounters.seats import FISTS, HIT, MISS, Ambush
from tests.tabs import Tab

BOW = [("Short Bow", "primary"), ("Arrow", "carried", 2), "Backpack"]


@pytest.fixture
def archers(table):
    """Wren and both Thugs have a bow and two arrows."""
    amend(table.character, None, {"trashed": True})
    table.character = CharacterFactory(game=table.game, owner=table.owner, inventory=BOW)
    ambush = Ambush(table, BOW)
    ambush.start()
    return ambush


def test_an_attack_spends_harms_one_copy_and_is_told_to_all(fight):
    told = fight.player.press("Sword", "Thug 2", **HIT)
    assert told["message"] == "Wren hits Thug 2 with Sword. Thug 2 is going down."
    assert (fight.wounds("Thug 2"), fight.wounds("Thug 1")) == ((4, 0), (0, 0))
    assert "1 left" in fight.master.row("Wren")
    assert "with Sword: 4 lasting. dice 6 and 1 (typed), success" in fight.master.text("log")
    assert fight.player.button("Sword").get("data-target") == fight.master.key("Thug 2")
    assert now(fight.thug).frozen.lasting == 0
    for seat in (fight.master, fight.player):
        seat.assert_fresh()


def test_a_character_takes_its_own_wounds_and_its_player_is_told_why(fight):
    fight.player.press("End my turn")
    fight.master.press("Sword", "Wren", **HIT)
    builder = tab_of(fight.wren)
    assert now(fight.wren).frozen.lasting == 4
    assert "Thug 1 hits Wren with Sword" in builder.text("notices")
    assert "Only its encounter" in str(tab_of(fight.wren, fight.table.master).act("undo"))
    assert now(fight.wren).frozen.lasting == 4


def test_a_press_lands_once_and_one_whose_moment_has_passed_is_refused(fight):
    sword, turn = (fight.player.button(name).get("value") for name in ("Sword", "End my turn"))
    swing = {"target": fight.master.key("Thug 1"), "id": "late-1", **MISS}
    steps = fight.steps
    for _ in range(2):
        assert "misses" in fight.player.act("do", sword, **swing)["message"]
    assert "error" not in fight.player.act("next", turn)
    assert fight.master.act("next", turn)["error"] == "That turn had already ended."
    assert "had moved on" in fight.player.act("do", sword, **swing | {"id": "late-2"})["error"]
    assert (fight.steps - steps, fight.master.text("turn")) == (2, "Round 1 Thug 1’s turn")


def test_a_second_remove_or_undo_takes_nothing_more(fight):
    key = fight.master.key("Thug 1")
    assert ["error" in fight.master.act("dismiss", key) for _ in range(2)] == [False, True]
    step = fight.master.page.get_element_by_id("back").get("value")
    assert ["error" in fight.master.act("back", step) for _ in range(2)] == [False, True]
    assert (fight.master.names(), fight.master.text("turn")) == (
        ["Wren", "Thug 1", "Thug 2"],
        "Round 1 Wren’s turn",
    )


def test_a_counterattack_is_offered_and_still_lands_after_the_turn_has_passed(fight):
    fight.player.press("Counterattack")
    fight.player.press("End my turn")
    fight.master.press("Sword", "Wren", **MISS)
    answer = fight.player.button("Wren: Counterattack Thug 1")
    fight.master.press("Next")
    told = fight.player.act("do", answer.get("value"), target=answer.get("data-target"), **HIT)
    assert told["message"].startswith("Wren counterattacks. Wren hits Thug 1")
    assert fight.player.text("answers") == ""


def test_a_players_hit_waits_for_approval_if_the_game_master_asks(fight):
    fight.master.set("approval", "yes")
    fight.player.press("Sword", "Thug 1", **HIT)
    assert "Wren on Thug 1: 4 lasting" in fight.master.button("Approve").getparent().text_content()
    assert fight.wounds("Thug 1") == (0, 0)
    fight.master.press("Approve")
    assert fight.wounds("Thug 1") == (4, 0)


def test_the_game_master_alone_overrules_a_refusal_or_a_result(fight):
    fight.player.press("Sword, Powerful", "Thug 1", **MISS)
    assert "Not enough" in fight.player.press("Sword", "Thug 1", overrule="yes", **MISS)["error"]
    fight.master.press("Sword", "Thug 1", overrule="yes", **MISS)
    fight.master.press("Make it a half success")
    assert fight.wounds("Thug 1") == (0, 2)
    assert "dice 1 and 6 (typed), ruled a half success" in fight.master.text("log")


@pytest.mark.parametrize(
    "act", ["start", "end", "back", "add", "dismiss", "move", "hide", "side", "rename", "position"]
)
def test_a_player_cannot_do_what_the_game_master_does(fight, act):
    assert fight.player.on("Wren", act)["error"] == "Only the game master can do that."


def test_a_player_plays_only_their_own(fight, table):
    fellow, before = fight.seat(table.fellow), fight.state()
    sword, turn = (fight.player.button(name).get("value") for name in ("Sword", "End my turn"))
    assert "not yours" in fellow.act("do", sword, target=fight.master.key("Thug 1"))["error"]
    assert "another’s turn" in fellow.act("next", turn)["error"]
    assert "not yours" in fight.player.on("Thug 1", "wound", "take stun")["error"]
    assert "error" in fight.player.set("approval", "yes")
    assert fight.state() == before


def test_a_bad_die_is_named_and_nothing_is_spent(fight):
    before = fight.state()
    assert "Own die: " in fight.player.press("Sword", "Thug 1", die="7")["error"]
    assert "Choose a target" in fight.player.press("Sword")["error"]
    assert fight.state() == before


def test_only_what_applies_is_asked(archers):
    assert "from-above" in archers.player.button("Short Bow, draw and shoot").get("data-asks")
    assert "from-above" not in archers.player.button(FISTS).get("data-asks")
    assert "Mounted" not in archers.player.text("tiles.mounted")


def test_a_shot_takes_a_characters_own_arrow_and_each_copy_has_its_own(archers):
    for seat, target in ((archers.player, "Thug 1"), (archers.master, "Wren")):
        seat.press("Short Bow, draw and shoot", target, **MISS)
        archers.master.press("Next")
    assert (goods(archers.wren)["Arrow"], goods(archers.thug)["Arrow"]) == (1, 2)
    amend(archers.thug, None, {f"inventory.{row_of(archers.thug, 'Arrow')}": None})
    for name, left in (("Thug 1", 1), ("Thug 2", 2)):
        bow = archers.master.open(name).button("Short Bow, draw and shoot")
        assert f"Arrow ×{left}" in bow.text_content()
    told = tab_of(archers.wren).text("notices")
    assert told == "Since you last looked Began play by master Dismiss"  # and not of her own arrow


def test_the_end_picks_up_packs_and_leads_to_loot_that_is_taken_once(archers):
    tab_of(archers.wren, part="play/?gear").act("drop", f"{row_of(archers.wren, 'Backpack')} drop")
    archers.player.on("Wren", "wound", "take stun")
    archers.player.press("End my turn")
    archers.master.press("Short Bow, draw and shoot", "Wren", **MISS)
    archers.master.on("Thug 1", "wound", "take stun", amount="9")
    archers.master.press("End the fight")
    assert ("Backpack carried" in layout(archers.wren), archers.wounds("Wren")) == (True, (0, 0))
    assert "Award CP" in archers.master.text("aftermath")
    assert ["error" in archers.master.act("loot") for _ in range(2)] == [False, True]
    assert goods(Stash.objects.get()) == {"coins": 3, "Short Bow": 1, "Arrow": 1, "Backpack": 1}
    assert goods(archers.thug)["Arrow"] == 2
    assert "stays over" in archers.master.undo()["error"]


def test_a_foe_that_is_a_character_loses_what_is_looted(fight):
    fight.master.act("add", f"c{fight.thug.pk}")
    fight.master.press("End the fight")
    fight.master.press("Loot Thug")
    assert (goods(fight.thug), goods(Stash.objects.get())) == ({}, {"coins": 3, "Sword": 1})


def test_a_fight_goes_on_through_renaming_trashing_and_a_change_of_rules(fight, table):
    fight.player.press("Disarm", "Thug 1", **HIT)
    amend(Weapon.objects.get(pk=id_of(table.game, "items", "Sword")), None, {"name": "Blade"})
    trash_character(fight.thug, table.master)
    for preset in ("hack-and-slash", "blow-by-blow", "basic"):
        amend(table.game, None, {"rules.preset": preset})
        assert "error" not in fight.master.press("Next")
    assert fight.player.button("Blade, secondary") is not None
    assert "Blade" not in fight.master.open("Thug 1").button(FISTS).getparent().text_content()


def test_a_private_weapon_can_be_taken_in_a_disarm_and_goes_back_at_the_end(fight, table):
    add_entries(table.game, [equipment.Weapon(name="Fang")], table.master, owner=table.master)
    boss = CharacterFactory(
        game=table.game, owner=table.master, name="Boss", npc=True, inventory=[("Fang", "primary")]
    )
    fight.master.act("add", f"c{boss.pk}")
    fight.player.press("Disarm", "Boss", **HIT)
    fight.master.on("Boss", "dismiss")
    for _ in range(3):
        fight.master.press("Next")
    assert "with Fang" in fight.player.press("Fang", "Thug 1", **HIT)["message"]
    fight.master.press("End the fight")
    assert (layout(fight.wren), layout(boss)) == (["Sword primary"], ["Fang primary"])


def test_two_who_press_next_at_once_end_one_turn(transactional_db, fight):
    turn, together, told = fight.player.button("End my turn").get("value"), Barrier(2), []

    def press(seat):
        together.wait()
        told.append("error" in seat.act("next", turn))
        connections.close_all()

    presses = [Thread(target=press, args=[seat]) for seat in (fight.master, fight.player)]
    for step in (Thread.start, Thread.join):
        for each in presses:
            step(each)
    assert (sorted(told), fight.master.text("turn")) == ([False, True], "Round 1 Thug 1’s turn")


def test_play_leads_to_the_fight_and_the_lone_view_takes_no_turns_meanwhile(fight):
    play = reverse("play:character", args=[fight.wren.pk])
    assert fight.player.client.get(play).url == fight.player.url
    alone = tab_of(fight.wren, part="play/?gear")
    assert "fighting in The ford" in alone.act("spend", "quick")["error"]


def test_a_wound_entered_on_the_lone_view_is_a_step_of_the_fight(fight):
    alone = tab_of(fight.wren, part="play/?gear")
    alone.act("wound", "take lasting", amount="2")
    alone.assert_fresh()
    assert "Hurt soon" in fight.master.row("Wren")
    assert "Wren takes damage: 2 lasting." in fight.master.text("log")
    fight.master.undo()
    assert fight.wounds("Wren") == (0, 0)


@pytest.mark.parametrize("words", ["End the fight", "On the ground", "Nothing", "Evade", "Next"])
def test_a_press_that_arrives_in_a_later_turn_changes_nothing(fight, words):
    late = fight.master.button(words)
    fight.master.press("Next")
    before = fight.state()
    assert "turn had" in fight.master.act(late.get("data-act"), late.get("value"))["error"]
    assert fight.state() == before


def test_a_late_press_from_preparing_adds_and_renames_nobody(ambush):
    master = ambush.master.open("Thug 1")
    rename, phase = master.button("Rename").get("value"), master.page.xpath("//*[@name='phase']")[0]
    master.act("rename", rename, name="Scar")
    ambush.start()
    assert "renamed Scar" in master.act("rename", rename, name="Grim")["error"]
    added = master.act("add", f"c{ambush.thug.pk}", number="3", phase=phase.get("value"))
    assert "Nobody was added" in added["error"]
    assert master.names() == ["Wren", "Scar", "Thug 2"]


def test_the_party_card_shows_what_is_played(fight, table):
    party = Tab(client_for(table.master), table.game.get_absolute_url())
    fight.player.press("Drop to the ground")
    fight.player.on("Wren", "wound", "take lasting", amount="2")
    for _ in range(3):
        fight.master.press("Next")
    party.catch_up()
    figures = [
        party.text(f"c{fight.wren.pk}.{key}") for key in ("melee-defense", "actions", "ground")
    ]
    assert figures == ["3", "1", "2 m"]


def test_the_log_keeps_its_latest_steps(fight, monkeypatch):
    monkeypatch.setattr("characters.storage.fights.MOST_STEPS", 3)
    for _ in range(4):
        fight.master.press("Next")
    assert fight.steps == 3


def test_an_idle_poll_takes_as_many_queries_with_a_hundred_as_with_three(fight):
    def queries():
        fight.player.catch_up()
        with CaptureQueriesContext(connection) as captured:
            assert fight.player.catch_up() is None
        return len(captured)

    few = queries()
    fight.master.act("add", f"c{fight.thug.pk}", number="97")
    assert queries() == few
