"""An update in the history, beside other edits, and as its players and open pages meet it."""

from dataclasses import replace
from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Character, Game, Gear, Membership, Note, Template
from characters.operations import encounters, updates
from characters.panels.notices import dismiss_changes
from characters.storage.alterations import unseen
from characters.storage.copier import add_game
from characters.storage.drafts import load
from characters.storage.fights import StoredFight
from characters.storage.record import amend
from characters.storage.snapshots import snapshot_of
from rules.abilities import Ability
from rules.editions.lines import THEIRS
from rules.editions.places import by_place, with_parts
from rules.equipment import Gear as FrozenGear
from rules.gamefile.reader import read_game
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for
from tests.publishing.tables import options_of, tab_of, words_in
from tests.publishing.worlds import FIRST, edited, now, numbered, take, without

LONGER = numbered(edited(FIRST, "weapons:w1", reach=70), 2)
SECOND = replace(
    LONGER,
    rules=replace(FIRST.rules, currency="scrip"),
    gear=(*FIRST.gear, FrozenGear(key="g3", name="Lamp")),
    abilities=(*FIRST.abilities, Ability(key="a3", name="Piloting")),
)


def _history(dust):
    page = client_for(dust.master).get(reverse("history:game", args=[dust.game.pk]))
    return words_in(page, "//ol/li")


def _undo(dust, taken):
    address = reverse("history:undo_update", args=[dust.game.pk, taken.run])
    return client_for(dust.master).post(address, follow=True).text


def _reach(dust):
    return now(dust.game).item["Rifle"].reach


def _news(dust):
    return tab_of(dust.player, dust.wren).text("notices")


def _dismiss(dust):
    [seen] = tab_of(dust.player, dust.wren).page.xpath("//input[@name='changes']/@value")
    dismiss_changes(dust.wren, dust.player, seen)


def test_it_is_one_step_with_its_rules_a_summary_and_who_took_it(dust):
    take(dust.game, SECOND, dust.master)
    step, _made = _history(dust)
    assert step.startswith("Update Took edition 2 of Dust Currency")
    assert "Added Piloting and Lamp. Changed the rules and Rifle. You" in step
    own = client_for(dust.master).get(reverse("history:entry", args=["weapons", dust.rifle.pk]))
    assert "Reach 50 m → 70 m From edition 2 of Dust" in words_in(own, "//ol/li")[0]


def test_undo_asks_first_tells_what_stays_and_is_harmless_twice(dust):
    take(dust.game, numbered(FIRST, 2))
    taken = take(dust.game, numbered(SECOND, 3), dust.master)
    amend(dust.rifle, dust.master, {"reach": 80})
    CharacterFactory(game=dust.game, inventory=["Lamp"])
    address = reverse("history:undo_update", args=[dust.game.pk, taken.run])
    assert "goes back to edition 2" in client_for(dust.master).get(address).text
    assert dust.game.followings.get().number == 3

    told = _undo(dust, taken)
    assert "left alone: Rifle reach." in told
    assert "put away: Lamp." in told
    assert "already been undone" in _undo(dust, taken)
    assert dust.game.followings.get().number == 2
    assert _history(dust)[1].startswith("Update, undone")
    lamp = tab_of(dust.master, Gear.objects.get(game=dust.game, name="Lamp"))
    assert "an update that was undone" in lamp.page.text_content()


def test_it_says_why_it_cannot_be_undone(dust):
    taken = take(dust.game, LONGER)
    later = take(dust.game, numbered(LONGER, 3))
    assert "since taken Dust, edition 3" in _undo(dust, taken)
    dust.game.followings.all().delete()
    assert "stopped following" in _undo(dust, later)
    assert _reach(dust) == 70


@pytest.mark.parametrize("edition", [LONGER, SECOND])
def test_a_pages_undo_neither_splits_an_update_nor_passes_it_in_silence(dust, edition):
    tab = options_of(dust)
    tab.set("rules.max_level", "3")
    take(dust.game, edition, dust.master)
    taken = now(dust.game)
    told = tab.act("undo")["message"]
    assert told.startswith("Left “Took edition 2 of Dust” alone. An update is only undone whole")
    assert now(dust.game) == taken
    assert tab.act("undo")["message"].startswith("Undid")
    assert now(dust.game).rules == edition.rules


def test_an_earlier_edit_is_not_undone_over_an_updates_value(dust):
    tab = tab_of(dust.master, dust.rifle)
    tab.set("reach", "60")
    take(dust.game, LONGER, dust.master, {"weapons:w1": THEIRS})
    tab.catch_up()
    assert "From edition 2 of Dust" in tab.act("undo")["message"]
    assert tab.act("undo")["message"] == "Left Reach alone, since an update changed that later."
    assert _reach(dust) == 70


def test_nor_is_a_number_of_limbs_shifted_under_it(dust):
    tab = tab_of(dust.master, Template.objects.get(game=dust.game))
    hands = next(path for path in tab.controls() if path.endswith(".quantity"))
    tab.set(hands, "3")
    limbs = (replace(FIRST.templates[0].natural_weapons[0], quantity=6),)
    second = numbered(edited(FIRST, "templates:t1", natural_weapons=limbs), 2)
    take(dust.game, second, dust.master, {"templates:t1": THEIRS})
    tab.catch_up()
    tab.act("undo_since", "0")
    assert tab.value(hands) == "6"


@pytest.mark.parametrize("by_another", [False, True])
def test_an_undone_update_is_in_nobodys_way(dust, by_another):
    tab = tab_of(dust.master, dust.rifle)
    tab.set("reach", "60")
    taken = take(dust.game, LONGER, dust.master, {"weapons:w1": THEIRS})
    updates.undo(taken, UserFactory() if by_another else dust.master)
    tab.catch_up()
    assert tab.act("undo")["message"].startswith("Undid")
    assert _reach(dust) == 50


def test_a_restore_says_what_it_does_to_an_update(dust):
    options = options_of(dust)
    options.set("rules.max_level", "3")
    take(dust.game, LONGER, dust.master)
    assert "not take these back: Took edition 2" in options.act("restore", "0")["message"]
    told = tab_of(dust.master, dust.rifle).act("restore", "0")["message"]
    assert "reverses what an update did to reach. The rest of the update stands." in told
    assert _reach(dust) == 50


def test_no_undo_or_restore_brings_a_removed_chapter_back_into_the_book(dust):
    take(dust.game, numbered(without(FIRST, "notes:n2"), 2), dust.master)
    tab = tab_of(dust.master, Note.objects.get(game=dust.game, name="Its people"))
    assert "only undone whole" in tab.act("undo")["message"]
    assert "does not take these back" in tab.act("restore", "0")["message"]
    assert [each.name for each in now(dust.game).chapters] == ["The land"]


def test_a_player_is_told_once_with_the_edition_beside_what_it_changed(dust):
    amend(dust.rifle, dust.master, {"attack": 1})
    take(dust.game, LONGER)  # By nobody, as from the command line.
    news = _news(dust)
    assert "Rifle attack" in news.partition("From edition 2 of Dust:")[0]
    assert "From edition 2 of Dust: Rifle reach 50 m → 70 m" in news
    assert not dust.player.notices.exists()


def test_so_is_the_owner_of_a_character_in_the_starter_game(dust):
    Membership.objects.all().delete()
    Game.objects.filter(pk=dust.game.pk).update(starter=True)
    take(dust.game, replace(numbered(FIRST, 2), rules=SECOND.rules))
    assert "From edition 2 of Dust: The game’s currency" in _news(dust)


def test_an_undo_leaves_no_notice_or_tells_one_who_had_seen_the_update(dust):
    updates.undo(take(dust.game, SECOND), None)
    assert _news(dust) == ""
    assert not dust.master.notices.exists()

    taken = take(dust.game, SECOND)
    assert "Took edition 2 of Dust" in dust.master.notices.get().words
    _dismiss(dust)
    updates.undo(taken, None)
    assert "From undoing edition 2 of Dust: Rifle reach 70 m → 50 m" in _news(dust)


def test_an_undone_update_is_not_blamed_for_the_game_masters_edit(dust):
    amend(dust.rifle, dust.master, {"reach": 60})
    updates.undo(take(dust.game, LONGER, None, {"weapons:w1": THEIRS}), None)
    assert "Rifle reach 50 m → 60 m" in _news(dust)
    assert "edition" not in _news(dust)


def test_additions_retirements_and_new_names_change_no_figure(dust):
    second = replace(without(FIRST, "weapons:w1"), abilities=SECOND.abilities, gear=SECOND.gear)
    take(dust.game, numbered(second, 2))
    assert _news(dust) == ""
    third = edited(edited(second, "abilities:a1", name="Jogging"), "templates:t1", name="Folk")
    take(dust.game, numbered(edited(third, "abilities:a2", name="Firearms"), 3))
    assert "No number on this sheet changed." in _news(dust)


def test_nor_does_renaming_every_entry_of_a_whole_game(db):
    file = read_game((Path(__file__).parents[1] / "examples/traits.json").read_bytes())[0]
    keyed = {p: replace(each, key=p) for p, each in by_place(file)}
    first = replace(with_parts(file, keyed), setting=FIRST.setting)
    game, second = add_game(first, UserFactory()), replace(first, characters=())
    for place, each in by_place(first):
        second = edited(second, place, name=f"New {each.name}")
    take(game, numbered(second, 2))
    drafts = load(game.characters.select_related("game", "owner"))
    told = [unseen(each.subject, snapshot_of(each), each.catalogue) for each in drafts]
    assert {tuple(each) for each in told} == {("causes",)}


def test_open_pages_follow_an_update_and_its_undoing(dust):
    fight = StoredFight(encounters.prepare(dust.game, "The ford", dust.master))
    encounters.start(fight)
    fight.save(dust.master, "Began")
    builder, rifle = tab_of(dust.player, dust.wren), tab_of(dust.master, dust.rifle)
    play = tab_of(dust.player, fight.encounter)
    human = tab_of(dust.master, Template.objects.get(game=dust.game))
    tabs = [builder, rifle, play, human, options_of(dust), tab_of(dust.master, fight.encounter)]

    taken = take(dust.game, SECOND, dust.master)
    assert all(each.catch_up() for each in tabs)
    assert rifle.value("reach") == "70"
    rifle.set("attack", "1")
    lamp = Gear.objects.get(game=dust.game, name="Lamp").pk
    updates.undo(taken, dust.master)

    # Each of these was sent before its page heard of the undoing.
    assert "error" not in builder.set("name", "Wyn")
    assert "error" in rifle.set("ammunition", str(lamp))
    for each in tabs:
        each.catch_up()
    assert (rifle.value("reach"), rifle.value("attack")) == ("50", "1")
    assert Character.objects.get(pk=dust.wren.pk).name == "Wyn"
    rows = reverse("catalogue:rows", args=[dust.game.pk, "gear"], query={"row": lamp})
    assert "Lamp" not in rifle.client.get(rows).text


def test_it_is_undone_from_the_history_under_an_open_builder(dust, visit):
    take(dust.game, SECOND, dust.master)
    builder = visit(dust.wren.get_absolute_url(), dust.player)
    expect(builder.locator("#notices")).to_contain_text("From edition 2 of Dust")
    page = visit(reverse("history:game", args=[dust.game.pk]), dust.master)
    page.get_by_role("link", name="Undo").click()
    page.get_by_role("button", name="Undo the update").click()
    expect(page.locator("ol.history")).to_contain_text("Undid edition 2 of Dust")
    expect(builder.locator("#notices")).to_have_count(0, timeout=15_000)
    expect(builder.get_by_text("Piloting")).to_have_count(0, timeout=15_000)
