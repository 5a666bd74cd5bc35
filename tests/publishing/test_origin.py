"""Where an entry came from, what was changed here, and putting it back."""

from dataclasses import replace
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from characters.models import Ability, Gear, Note, Template
from characters.operations import updates
from characters.operations.entries import make_entry
from characters.operations.removal import delete_unused
from characters.storage.record import amend
from characters.workers.portraits import to_data_address
from rules import equipment
from tests.accessibility import faults
from tests.fixtures import client_for, saved
from tests.printing.samples import teal
from tests.publishing.tables import options_of, tab_of, words_in
from tests.publishing.worlds import FIRST, edited, now, numbered, take, without
from tests.tabs import Tab


def _panel(tab):
    return "".join(words_in(tab.client.get(tab.url, {"fragment": "origin"}), "//section"))


def _digest(dust):
    return dust.game.followings.get().digest


def test_it_says_what_differs_as_it_is_edited_and_is_put_back_as_one_edit(dust):
    tab = tab_of(dust.master, dust.rifle)
    assert _panel(tab).startswith("From Dust , edition 1 Not changed here")
    tab.set("reach", "60")
    tab.set("name", "Carbine")
    assert "Name Rifle Carbine Reach 50 m 60 m Put back" in _panel(tab)

    assert tab.act("put_back", _digest(dust))["message"] == "Put back to Dust, edition 1."
    assert (tab.value("name"), tab.value("reach")) == ("Rifle", "50")
    assert "already" in tab.act("put_back", _digest(dust))["message"]
    tab.act("undo")
    assert (tab.value("name"), tab.value("reach")) == ("Carbine", "60")


def test_renaming_what_it_refers_to_is_no_change_to_it(dust):
    amend(Ability.objects.get(game=dust.game, name="Guns"), None, {"name": "Firearms"})
    assert "Not changed here" in _panel(tab_of(dust.master, dust.rifle))


def test_the_games_own_entry_has_no_origin(dust):
    tab = tab_of(dust.master, make_entry(dust.game, equipment.Gear(name="Tent"), dust.master))
    assert not tab.page.xpath("//*[@id='origin']")
    assert "stays as it is" in tab.act("put_back", _digest(dust))["error"]


def _without_shot(dust):
    amend(dust.rifle, dust.master, {"ammunition": None})
    delete_unused([Gear.objects.get(game=dust.game, name="Shot")], dust.master)
    return tab_of(dust.master, dust.rifle)


def test_what_it_needs_comes_back_and_follows_its_setting_again(dust):
    taken = take(dust.game, numbered(FIRST, 2))
    tab = _without_shot(dust)
    frame = tab.page.xpath("//@data-frame")[0]
    assert "has deleted: Shot." in _panel(tab)
    told = tab.act("put_back", _digest(dust))
    assert told["message"].endswith("Brought back Shot.")
    assert told["frame"] != frame  # Its menu of ammunition lacks it.
    assert now(dust.game).item["Rifle"].ammunition == "Shot"

    taken.refresh_from_db()
    updates.undo(taken, None)
    take(dust.game, numbered(edited(FIRST, "gear:g1", mass=1), 3))
    assert {each.name: each.mass for each in now(dust.game).gear} == {"Shot": 1, "Rope": 2}


@pytest.mark.parametrize(
    ("made", "name"), [(equipment.Gear, "Shot"), (equipment.Weapon, "Shot (2)")]
)
def test_a_namesake_stands_in_for_what_was_deleted_if_it_can(dust, made, name):
    tab = _without_shot(dust)
    make_entry(dust.game, made(name="Shot"), dust.master)
    tab.act("put_back", _digest(dust))
    game = now(dust.game)
    assert (game.item["Rifle"].ammunition, len(game.gear)) == (name, 2)


def test_a_name_or_role_that_another_entry_has_stays_with_it(dust):
    running, guns = (Ability.objects.get(game=dust.game, name=n) for n in ("Running", "Guns"))
    amend(running, None, {"name": "Jogging", "role": None, "description": "Ours."})
    amend(guns, None, {"name": "Running", "role": "running"})
    tab = tab_of(dust.master, running)
    assert "calls it Running, which is taken here" in _panel(tab)
    tab.act("put_back", _digest(dust))
    jogging = now(dust.game).ability["Jogging"]
    assert (jogging.role, jogging.description) == (None, "")


def test_a_late_press_asks_about_what_its_presser_did_not_see(dust):
    tab, digest = tab_of(dust.master, dust.rifle), _digest(dust)
    tab.set("reach", "60")
    tab_of(dust.master, dust.rifle).set("attack", "2")
    assert "meanwhile" in tab.act("put_back", digest)["question"]["words"]

    take(dust.game, numbered(edited(FIRST, "weapons:w1", reach=70), 2))
    tab.catch_up()
    told = tab.act("put_back", digest)
    assert told["question"]["words"] == "By now that would put it back to Dust, edition 2."
    assert now(dust.game).item["Rifle"].reach == 60
    tab.agree(told)
    assert now(dust.game).item["Rifle"].reach == 70


def test_one_that_its_author_removed_or_retired_says_so(dust):
    take(dust.game, numbered(edited(without(FIRST, "gear:g2"), "weapons:w1", retired=True), 2))
    rope = tab_of(dust.master, Gear.objects.get(game=dust.game, name="Rope"))
    assert "Its author has removed it" in _panel(rope)
    assert "error" in rope.act("put_back", _digest(dust))
    assert "Its author has retired it" in _panel(tab_of(dust.master, dust.rifle))


def test_a_template_gets_back_its_picture_and_keeps_its_rows(dust):
    image = BytesIO()
    Image.new("RGB", (8, 8), "red").save(image, "PNG")
    pictured = edited(FIRST, "templates:t1", portrait=to_data_address(image.getvalue()))
    take(dust.game, numbered(pictured, 2))
    human = Template.objects.get(game=dust.game)
    before, tab = now(dust.game), tab_of(dust.master, human)
    hands = next(path for path in tab.controls() if path.endswith(".quantity"))
    assert "Not changed here" in _panel(tab)
    tab.act("remove_portrait")
    tab.set(hands, "4")
    tab.act("put_back", _digest(dust))
    assert (now(dust.game), tab.value(hands)) == (before, "2")


def test_putting_a_chapter_back_does_not_reveal_it(dust):
    chapter = Note.objects.get(game=dust.game, name="The land")
    amend(chapter, dust.master, {"shared": False, "description": "Ours."})
    tab_of(dust.master, chapter).act("put_back", _digest(dust))
    chapter.refresh_from_db()
    assert (chapter.shared, chapter.description) == (False, "")


def test_the_rules_say_which_differ_and_are_put_back(dust):
    tab = options_of(dust)
    tab.set("rules.currency", "scrip")
    assert f"{FIRST.rules.currency} scrip Put back" in _panel(tab)
    tab.act("put_back", _digest(dust))
    assert now(dust.game).rules == FIRST.rules


def test_the_cover_is_put_back_but_for_the_games_name_and_what_its_author_left_empty(dust):
    def opened():
        return Tab(client_for(dust.master), reverse("notes:edit_setting", args=[dust.game.pk]))

    assert _panel(opened()) == ""
    take(dust.game, numbered(replace(FIRST, description="Dry.", portrait=teal()), 2))
    before = now(dust.game)
    amend(dust.game, dust.master, {"name": "Tuesdays", "author": "Us"})
    tab = opened()
    assert "Not changed here" in _panel(tab)
    tab.set("description", "Wet.")
    tab.act("remove_portrait")
    assert "Dry. Wet." in _panel(tab)
    tab.act("put_back", _digest(dust))
    assert now(dust.game) == replace(before, name="Tuesdays", author="Us")


def test_players_read_where_it_came_from_and_have_no_button(dust):
    human, chapter = Template.objects.get(game=dust.game), dust.game.notes.first()
    amend(human, dust.master, {"power": 9})
    client = client_for(dust.player)
    sheet = client.get(reverse("designer:sheet", args=[human.pk])).text
    assert "From Dust, edition 1, and changed here" in sheet
    assert "put_back" not in sheet
    read = client.get(reverse("notes:chapter", args=[dust.game.pk, chapter.pk]))
    assert "From Dust, edition 1<" in read.text


def test_a_saved_edit_does_not_look_at_what_the_game_follows(dust):
    tab = tab_of(dust.master, dust.rifle)
    with CaptureQueriesContext(connection) as queries:
        tab.set("reach", "60")
    assert not [each for each in queries if "characters_following" in each["sql"]]


def test_a_list_marks_only_what_is_not_as_in_its_setting(dust):
    gear = (*FIRST.gear, equipment.Gear(key="g3", name="Lamp"))
    take(dust.game, numbered(replace(FIRST, gear=gear), 2))
    amend(Gear.objects.get(game=dust.game, name="Rope"), None, {"mass": 3})
    make_entry(dust.game, equipment.Gear(name="Tent"), dust.master)
    page = client_for(dust.player).get(reverse("catalogue:list", args=[dust.game.pk, "gear"]))
    assert words_in(page, "//tbody//th") == ["Lamp", "Rope Changed here", "Shot", "Tent Made here"]
    assert "Unless marked, these are from Dust, edition 2." in words_in(page, "//p")


def test_the_panel_follows_typing_and_puts_back(dust, visit):
    page = visit(dust.rifle.get_absolute_url(), dust.master)
    page.locator("#f-reach").fill("60")
    expect(page.locator("#origin")).to_contain_text("60 m")
    assert not faults(page, within="#origin")
    page.get_by_role("button", name="Put back").click()
    expect(page.locator("#origin")).to_contain_text("Not changed here")
    expect(page.locator("#f-reach")).to_have_value("50")
    saved(page)
