import time
from dataclasses import replace

import pytest
from django.urls import reverse
from lxml import html

from characters.models import Gear, Publication, TakenUpdate, Template, Weapon
from characters.operations import updates
from characters.storage.copier import add_entries, add_game
from characters.storage.portraits import cleaned_game
from characters.storage.record import amend
from characters.web import allowances, held
from rules import equipment
from rules.abilities import Ability
from rules.gamefile.writer import write_game
from tests.following.pages import Preview, text_of
from tests.publishing.worlds import FIRST, edited, now, numbered
from tests.site.world import _portrait

SECOND = edited(edited(FIRST, "weapons:w1", reach=70), "gear:g2", mass=3)


def change(dust, model, called, **values):
    amend(model.objects.get(game=dust.game, name=called), dust.master, values)


@pytest.fixture
def preview(dust):
    """The rifle's reach is a clash, and the rope's mass a plain change."""
    change(dust, Weapon, "Rifle", reach=60)
    dust.publish(SECOND, "Rifles carry further.")
    return Preview(dust.client, dust.game)


def figures(dust):
    items = now(dust.game).item
    return items["Rifle"].reach, items["Rope"].mass


def test_it_shows_the_authors_words_both_values_and_whose_character_changes(dust, preview):
    shown = ["2 changes in edition 2", "Rifles carry further.", "60 m", "70 m", "2 kg → 3 kg"]
    places = [preview.text.index(each) for each in (*shown, "Wren played by player")]
    assert places == sorted(places)
    assert figures(dust) == (60, 2)


@pytest.mark.parametrize(("answer", "reach"), [("ours", 60), ("theirs", 70), ("nonsense", 60)])
def test_a_clash_goes_as_it_is_answered(dust, preview, answer, reach):
    assert preview.choose("#reach", answer).take().status_code == 302
    assert figures(dust) == (reach, 3)


def test_the_words_of_every_skipped_edition_are_shown_as_text(dust, preview):
    dust.publish(edited(SECOND, "gear:g1", mass=1), "<b>Shot</b> has weight.")
    assert "Edition 3. <b>Shot</b> has weight. Edition 2. Rifles" in (
        text_of(Preview(dust.client, dust.game).response, "//*[@class='prose']")
    )


def test_the_characters_follow_the_choices(dust):
    change(dust, Template, "Human", power=9)
    dust.publish(edited(FIRST, "templates:t1", power=10))
    preview = Preview(dust.client, dust.game)
    assert "No character changes" in preview.text
    answer = preview.choose("#power", "theirs").press("do", "impact")
    assert "Power 9 → 10" in text_of(answer, "//li")
    assert now(dust.game).templates[0].power == 9


def test_all_of_one_side_is_one_press_and_leaves_a_namesake_apart(dust):
    change(dust, Weapon, "Rifle", reach=60)
    add_entries(dust.game, [equipment.Gear(name="Lamp", mass=1)], dust.master)
    dust.publish(replace(SECOND, gear=(*SECOND.gear, equipment.Gear(key="g", name="Lamp", mass=5))))
    preview = Preview(dust.client, dust.game)
    assert preview.after(preview.press("all", "theirs")).chosen() == ["apart", "theirs"]
    assert preview.after(preview.press("all", "ours")).chosen() == ["apart", "ours"]
    preview.choose("gear:g", "theirs").take()
    assert (figures(dust), now(dust.game).item["Lamp"].mass) == ((60, 3), 5)


def test_an_entry_that_was_deleted_here_comes_back_only_if_chosen(dust):
    Weapon.objects.filter(game=dust.game).delete()
    change(dust, Gear, "Shot", mass=1)
    dust.publish(SECOND)
    preview = Preview(dust.client, dust.game)
    assert preview.chosen() == ["ours"]
    preview.choose("weapons:w1", "theirs").take()
    assert figures(dust) == (70, 3)


@pytest.mark.parametrize("by", ["the author", "the game"])
def test_what_has_changed_since_it_was_seen_is_shown_again_with_its_answers(dust, preview, by):
    if by == "the author":
        dust.publish(edited(SECOND, "weapons:w1", reach=80))
    else:
        change(dust, Weapon, "Rifle", reach=65)
    preview.after(preview.choose("#reach", "theirs").take())
    assert ("nothing is taken yet" in preview.text, preview.chosen()) == (True, ["theirs"])
    assert not TakenUpdate.objects.exists()
    preview.take()
    assert figures(dust) == (80 if by == "the author" else 70, 3)


def test_an_unrelated_edit_does_not_get_in_the_way(dust, preview):
    change(dust, Weapon, "Rifle", mass=4)
    preview.choose("#reach", "theirs").take()
    assert (figures(dust), now(dust.game).item["Rifle"].mass) == ((70, 3), 4)


@pytest.mark.parametrize(("edit", "after"), [({"mass": 4}, (70, 3)), ({"reach": 65}, (65, 2))])
def test_an_edit_while_it_is_prepared_counts_the_same(dust, preview, monkeypatch, edit, after):
    take = updates.take

    def overtaken(planned, author):
        monkeypatch.setattr(updates, "take", take)
        change(dust, Weapon, "Rifle", **edit)
        return take(planned, author)

    monkeypatch.setattr(updates, "take", overtaken)
    preview.choose("#reach", "theirs").take()
    assert figures(dust) == after


def test_a_press_from_another_tab_lands_once_and_takes_no_later_edition(dust, preview):
    second, third = Preview(dust.client, dust.game), Preview(dust.client, dust.game)
    assert preview.take().url == second.choose("#reach", "theirs").take().url
    dust.publish(edited(SECOND, "gear:g2", mass=9))
    assert third.take().status_code == 200
    assert (figures(dust), TakenUpdate.objects.count()) == ((60, 3), 1)


def test_an_older_game_begins_to_follow_in_one_press_and_keeps_its_differences(dust):
    older = add_game(replace(SECOND, setting=None), dust.master)
    preview = Preview(dust.client, older)
    assert "2 differences" in preview.text
    assert not html.fromstring(preview.response.text).xpath("//details[@open]")
    preview.take()
    assert (older.followings.get().leads, now(older).item["Rifle"].reach) == (True, 70)


def test_pictures_are_shown_as_pictures_and_a_text_where_it_differs(dust):
    land = "Dust lies on everything. " * 200
    dust.publish(first := edited(FIRST, "notes:n1", description=f"{land}It is red. {land}"))
    Preview(dust.client, dust.game).take()
    second = edited(first, "notes:n1", description=f"{land}It is <i> grey. {land}")
    dust.publish(cleaned_game(edited(second, "templates:t1", portrait=_portrait())))
    preview = Preview(dust.client, dust.game)
    assert text_of(preview.response, "//mark") == "red. <i> grey."
    assert len(preview.text) < 1000
    (picture,) = html.fromstring(preview.response.text).xpath("//main//img/@src")
    assert picture.startswith("data:image/jpeg;base64,")


def test_a_value_that_cannot_be_taken_is_no_choice_and_says_why(dust):
    add_entries(dust.game, [Ability(name="Paddling", role="swimming")], dust.master)
    dust.publish(edited(FIRST, "abilities:a2", role="swimming"))
    preview = Preview(dust.client, dust.game)
    assert ("Role stays none" in preview.text, preview.chosen()) == (True, [])
    assert "Paddling has the role Swimming here." in preview.text


def test_more_clashes_than_a_form_has_fields_are_paged_and_keep_their_answers(dust, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 120

    def things(mass):
        gear = (equipment.Gear(key=f"k{n}", name=f"Thing {n:03}", mass=mass) for n in range(250))
        return replace(FIRST, gear=(*FIRST.gear, *gear))

    game = add_game(replace(things(1), setting=None), dust.master)
    dust.publish(things(2))
    preview = Preview(dust.client, game)
    preview.after(preview.press("all", "theirs"))
    preview.after(preview.choose(":k7", "ours").press("turn-clashes", "2"))
    preview.after(preview.choose(":k150", "ours").press("turn-clashes", "3"))
    assert "2 kept, 248 given up" in preview.text
    preview.take()
    assert [each.name for each in now(game).gear if each.mass == 1] == ["Thing 007", "Thing 150"]


def test_an_uploaded_edition_takes_the_same_page(dust, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    key = held.hold(write_game(numbered(SECOND, 7)).encode(), dust.master)
    preview = Preview(dust.client, dust.game, "-", held=key)
    assert "2 changes in edition 7" in preview.text
    assert preview.take().status_code == 302
    assert figures(dust) == (70, 3)
    held.forget(key)
    assert reverse("exchange:upload") in dust.client.get(preview.path).text


@pytest.mark.parametrize("why", ["archived", "by file", "itself"])
def test_it_says_why_an_edition_cannot_be_taken_even_after_its_preview(dust, preview, why):
    if why == "archived":
        amend(dust.game, dust.master, {"archived": True})
    else:
        Publication.objects.update(**{"by file": {"withdrawn": True}}.get(why, {"game": dust.game}))
    assert why in text_of(preview.take())
    assert figures(dust) == (60, 2)


def test_taking_an_edition_needs_room_in_the_days_allowance_and_keeps_the_choices(dust):
    dust.publish(SECOND)
    change(dust, Weapon, "Rifle", reach=60)
    preview = Preview(dust.client, dust.game).choose("#reach", "theirs")
    allowances._paid_off[allowances.NEW_THINGS, dust.master.pk] = time.time() + 2 * allowances.DAY
    preview.after(preview.take())
    assert "You have saved 200 MB of new things" in preview.text
    assert (preview.chosen(), dust.game.followings.get().number) == (["theirs"], 1)


@pytest.mark.database
def test_an_address_with_what_postgresql_cannot_hold_is_not_found(dust):
    assert dust.client.get(f"/games/{dust.game.pk}/update/%00/").status_code == 404
