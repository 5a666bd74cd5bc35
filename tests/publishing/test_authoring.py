"""Publishing a setting, withdrawing it, and what site staff do about it."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from characters.hosting.abandoned import clear
from characters.models import Character, Game, Gear, Membership, Publication, User, Weapon
from characters.operations import authoring, editions, publishing, ready_mades
from characters.operations.authoring import Proof
from characters.operations.handing import hand_over
from characters.operations.leaving import part_ways
from characters.operations.starter import load_starter
from characters.publishing import authors
from characters.storage.copier import add_entries, add_game
from characters.storage.keyed import keyed_game
from characters.storage.record import amend
from characters.workers.pool import Overrun
from rules import equipment
from rules.character import Adjustment, InventoryEntry
from rules.gamefile import text
from rules.spelling import Refused
from tests.accessibility import faults
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for
from tests.publishing.authors import Desk, numbers, published
from tests.publishing.worlds import FIRST

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return UserFactory(username="ann")


@pytest.fixture
def dust(ann):
    return add_game(replace(FIRST, setting=None), ann)


def seated(game, role="master", **more):
    return Membership.objects.create(game=game, user=UserFactory(**more), role=role).user


def change(game, model, called, **values):
    amend(model.objects.get(game=game, name=called), None, values)


def page_status(game):
    return Client().get(Publication.objects.get(game=game).get_absolute_url()).status_code


def test_the_first_edition_shows_what_it_holds_and_then_its_link(dust, ann):
    desk = Desk(dust, ann)
    assert "Chapters 2 The land and Its people" in desk.words
    assert "Weapons 1 Rifle" in desk.words
    assert desk.typed["author"] == ""
    desk.publish(author="  A. Quill ")
    assert (published(dust).imprint.author, published(dust).author) == ("A. Quill", "A. Quill")
    assert desk.page.find(id="setting-link").text.endswith(dust.publication.get_absolute_url())
    assert page_status(dust) == 200


def test_a_later_edition_shows_the_difference_and_is_refused_without_one(dust, ann):
    desk = Desk(dust, ann).publish().publish(changes="Nothing, really")
    assert "Edition 1 already has all of this" in desk.words
    change(dust, Weapon, "Rifle", reach=60)
    amend(dust, ann, {"name": "Dusk"})
    assert published(dust).weapons[0].reach == 50
    assert desk.open().changes == [
        "The title page Name Dust → Dusk",
        "Rifle weapon Reach 50 m → 60 m",
    ]
    desk.publish(changes="A longer rifle").publish(author="Ann Quill")
    assert numbers(dust) == [3, 2, 1]
    assert "A longer rifle" in desk.words


def test_a_text_that_reading_would_tidy_is_no_change(dust, ann):
    add_entries(dust, [equipment.Gear(name="Tar", description="Sticky. \r\n")], ann)
    CharacterFactory(game=dust, owner=ann, description=" Tall ")
    assert "Nothing has changed since edition 1" in Desk(dust, ann).publish(["Wren"]).words


def test_the_difference_is_in_the_authors_terms_and_asks_no_question(dust, ann):
    desk = Desk(dust, ann).publish()
    Gear.objects.get(game=dust, name="Rope").delete()
    add_entries(dust, [equipment.Gear(name="Rope", mass=3)], ann)
    amend(dust.notes.earliest("pk"), ann, {"shared": False})
    assert desk.open().changes == [
        "Rope gear Added Mass 3 kg",
        "Rope gear Removed",
        "The land chapter Removed",
    ]
    assert not desk.page.select("[type=radio]")


def test_deleting_what_was_retired_is_a_change(dust, ann):
    desk = Desk(dust, ann).publish()
    change(dust, Gear, "Rope", retired=True)
    desk.open().publish()
    Gear.objects.get(game=dust, name="Rope").delete()
    amend(dust, ann, {"open_sheets": True})
    desk.open().publish()
    assert [each.name for each in published(dust).gear] == ["Shot"]


def test_flaws_are_shown_and_do_not_block(dust, ann):
    add_entries(dust, [equipment.Gear(name="Ro-pe")], ann)
    desk = Desk(dust, ann)
    assert "Merge into Rope" in desk.words
    desk.publish()
    assert numbers(dust) == [1]


@pytest.mark.parametrize("byline", ["", " ", "x" * 101])
def test_a_bad_byline_loses_nothing(dust, ann, byline):
    CharacterFactory(game=dust, owner=ann)
    desk = Desk(dust, ann).publish().publish(["Wren"], author=byline, changes="Wren comes")
    assert desk.page.select(".errorlist")
    assert (numbers(dust), desk.ticked, desk.typed["changes"]) == ([1], ["Wren"], "Wren comes")


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda game: change(game, Gear, "Rope", description="Unseen"),
        lambda game: amend(game.notes.earliest("pk"), None, {"description": "Unseen"}),
        lambda game: change(game, Character, "Wren", description="Unseen"),
    ],
)
def test_nothing_unseen_is_published(dust, ann, meanwhile):
    CharacterFactory(game=dust, owner=ann)
    desk = Desk(dust, ann).publish()
    meanwhile(dust)
    desk.publish(["Wren"], author="Quill", changes="Wren comes")
    assert "has changed since this page was opened" in desk.words
    assert (numbers(dust), desk.ticked, desk.typed["changes"]) == ([1], ["Wren"], "Wren comes")
    desk.publish()
    assert (numbers(dust), published(dust).imprint.author) == ([2, 1], "Quill")


def test_play_and_private_edits_do_not_hold_a_press(dust, ann):
    CharacterFactory(game=dust, owner=ann)
    CharacterFactory(game=dust, owner=ann, name="Unticked")
    desk = Desk(dust, ann)
    change(dust, Character, "Wren", lasting=2, notes="A spy")
    change(dust, Character, "Unticked", description="Other")
    desk.publish(["Wren"])
    assert numbers(dust) == [1]


def test_two_presses_make_one_edition(dust, ann):
    desk, other = Desk(dust, ann), Desk(dust, seated(dust))
    pressed = desk.form()
    assert "Edition 1 is published" in desk.send(pressed).send(pressed).words
    assert "since this page was opened" in other.publish(author="Another").words
    assert (numbers(dust), other.typed["author"]) == ([1], "Another")
    assert "ann published edition 1 of Dust" in other.words


@pytest.mark.database
@pytest.mark.parametrize("earlier", [0, 1])
def test_of_two_presses_at_once_the_lock_admits_one(dust, ann, earlier):
    if earlier:
        Desk(dust, ann).publish()
    first, second = Proof(dust, ann), Proof(dust, seated(dust))
    editions = first.edition((), "One"), second.edition((), "Two")
    authoring.publish(first, editions[0])
    with pytest.raises(Refused, match="since this page was opened"):
        authoring.publish(second, editions[1])
    assert (len(numbers(dust)), published(dust).author) == (earlier + 1, "One")


def test_turning_a_page_of_changes_keeps_what_was_typed(dust, ann):
    desk = Desk(dust, ann).publish()
    add_entries(dust, [equipment.Gear(name=f"Bead {n}") for n in range(130)], ann)
    desk.open().publish(changes="Beads", page="2")
    assert (len(desk.changes), desk.typed["changes"], numbers(dust)) == (30, "Beads", [1])


# Ready-mades


def test_only_ones_own_characters_are_offered(dust, ann):
    player, leaver = seated(dust, "player"), seated(dust, "player")
    for name, owner in {"Own": ann, "Played": player, "Left": leaver, "Co": seated(dust)}.items():
        CharacterFactory(game=dust, owner=owner, name=name)
    amend(CharacterFactory(game=dust, owner=ann, name="Binned"), ann, {"trashed": True})
    part_ways(dust, leaver, leaver)
    desk = Desk(dust, ann)
    assert (list(desk.ticks), desk.ticked) == (["Own"], [])
    played = Character.objects.get(name="Played")
    desk.send(desk.form() | {"ready": [f"{played.pk} 0"]})
    assert numbers(dust) == []


def test_one_that_uses_a_private_entry_cannot_go_even_under_a_shared_name(dust, ann):
    add_entries(dust, [equipment.Gear(name="Twine")], ann, owner=ann)
    CharacterFactory(game=dust, owner=User.objects.get(pk=ann.pk), inventory=["Twine"])
    add_entries(dust, [equipment.Gear(name="Twine")], ann)
    desk = Desk(dust, ann)
    assert "Cannot go while it uses what is private: Twine (2)" in desk.words
    desk.publish(["Wren"])
    assert numbers(dust) == []


def test_a_ready_made_is_unhurt_and_keeps_its_figures(dust, ann):
    CharacterFactory(
        game=dust,
        owner=ann,
        abilities={"Guns": 2},
        inventory=[InventoryEntry(item="Rope", quantity=2, note="Stolen")],
        adjustments=(Adjustment(to="health", amount=1, note="A curse"),),
        lasting=3,
        lost={"Hands": 1},
    )
    change(dust, Gear, "Rope", retired=True)
    desk = Desk(dust, ann)
    assert "Brings what is retired: Rope" in desk.words
    desk.publish(["Wren"])
    (wren,) = published(dust).characters
    assert (wren.abilities, wren.lasting, wren.lost) == ({"Guns": 2}, 0, {})
    assert wren.inventory == (InventoryEntry(item="Rope", quantity=2),)
    assert wren.adjustments == (Adjustment(to="health", amount=1, note="As published"),)


def test_ticks_are_remembered_and_their_changes_shown(dust, ann):
    things = ["Rope", InventoryEntry(write_in="Key", mass=1)]
    wren = CharacterFactory(game=dust, owner=ann, inventory=things, abilities={"Guns": 1})
    CharacterFactory(game=dust, owner=ann, name="Moss")
    desk = Desk(dust, ann).publish(["Wren"])
    assert (desk.ticked, desk.changes) == (["Wren"], [])
    change(dust, Gear, "Rope", name="Cord")
    wren.inventory.update(quantity=3)
    wren.levels.update(value=2)
    amend(wren, ann, {"age": "30"})
    assert desk.open().changes == [
        "Cord gear Name Rope → Cord",
        "Wren Age none → 30 Levels in Guns 1 → 2 Equipment Cord (carried); Key (carried, 1 kg) "
        "→ Cord ×3 (carried); Key ×3 (carried, 1 kg)",
    ]
    desk.publish().publish(["Moss"])
    assert [each.name for each in published(dust).characters] == ["Moss"]


def test_one_that_is_handed_on_stays_as_it_was_published(dust, ann):
    wren = CharacterFactory(game=dust, owner=ann, inventory=["Rope"])
    Desk(dust, ann).publish(["Wren"])
    hand_over(wren, seated(dust, "player"), ann, companion=False, open_past=False)
    change(dust, Character, "Wren", description="The player's own words")
    change(dust, Gear, "Rope", name="Cord")
    desk = Desk(dust, seated(dust))
    assert "Stays as in edition 1" in desk.words
    desk.publish()
    (kept,) = published(dust).characters
    assert (numbers(dust), kept.description, kept.inventory[0].item) == ([2, 1], "", "Cord")


def test_one_that_comes_to_use_a_private_entry_stays_as_it_was_published(dust, ann):
    wren = CharacterFactory(game=dust, owner=ann, inventory=["Rope"])
    desk = Desk(dust, ann).publish(["Wren"])
    (charm,) = add_entries(dust, [equipment.Gear(name="Charm")], ann, owner=ann)
    wren.inventory.update(item=charm)
    desk.open().publish(author="Quill")
    assert "Stays as in edition 2, since it now uses what is private: Charm" in desk.words
    assert published(dust).characters[0].inventory == (InventoryEntry(item="Rope"),)


# Credit


def test_a_followed_setting_is_credited_without_its_link(dust, ann):
    Desk(dust, ann).publish()
    bo, cy = UserFactory(), UserFactory()
    second = add_game(published(dust), bo)
    amend(second, bo, {"name": "More dust"})
    desk = Desk(second, bo)
    assert desk.typed["author"] == ""
    desk.publish(author="Bo")
    assert (published(second).author, published(second).follows) == ("Bo", ())
    assert published(second).imprint.based_on == "Dust by A. Quill"
    assert dust.publication.identity not in repr(published(second))
    third = add_game(published(second), cy)
    Desk(third, cy).publish()
    assert published(third).imprint.based_on == "More dust by Bo\nDust by A. Quill"


# Who


def test_a_visitor_is_led_to_sign_up_and_back(dust, ann):
    pressed = Desk(dust, ann).form()
    User.objects.filter(pk=ann.pk).update(is_visitor=True)
    desk = Desk(dust, ann).send(pressed)
    assert numbers(dust) == []
    sign_up = desk.page.main.find("a", string="Sign up")["href"]
    password = "a long way round"
    account = {"username": "quill", "password1": password, "password2": password}
    assert "What is in the first edition" in desk.send(account | {"whose": "mine"}, sign_up).words


def test_the_starter_is_never_published_or_withdrawn_by_hand():
    starter = load_starter()
    desk = Desk(starter, UserFactory(is_staff=True)).send({"author": "Staff"})
    assert "publishes itself" in desk.words
    assert numbers(starter) == []
    assert desk.client.post(reverse("publishing:withdraw", args=[starter.pk])).status_code == 404


def test_the_setting_stays_with_its_game(dust, ann):
    desk, heir = Desk(dust, ann).publish(), seated(dust)
    proof = Proof(dust, ann)
    part_ways(dust, ann, ann)
    with pytest.raises(Refused, match="no longer run"):
        authoring.publish(proof, proof.edition((), "Late"))
    assert desk.open().status == 404
    ann.delete()
    amend(dust, heir, {"archived": True})
    assert page_status(dust) == 200
    Desk(dust, heir).withdraw()
    assert page_status(dust) == 404


def test_a_visitors_game_is_kept_while_its_setting_is_in_print(dust, ann):
    Desk(dust, ann).publish()
    visitor = seated(dust, is_visitor=True)
    part_ways(dust, ann, ann)
    later = timezone.now() + timedelta(days=1)
    assert clear(later, dry_run=False).kept == 1
    Desk(dust, visitor).withdraw()
    clear(later, dry_run=False)
    assert not Game.objects.filter(pk=dust.pk)
    assert not Publication.objects.filter(name="Dust")


# Withdrawing


def test_withdrawing_ends_the_page_and_takes_nothing(dust, ann):
    desk = Desk(dust, ann).publish().publish(author="Quill")
    follower = add_game(published(dust), UserFactory())
    had = keyed_game(follower)
    desk.withdraw()
    assert page_status(dust) == 404
    assert keyed_game(Game.objects.get(pk=follower.pk)) == had
    assert follower.followings.get().number == 2
    desk.publish()
    assert (page_status(dust), numbers(dust)) == (200, [2])
    desk.withdraw().publish(author="A. Quill")
    assert (page_status(dust), numbers(dust)) == (200, [3])


def test_a_withdrawn_edition_is_offered_to_nobody(dust, ann):
    desk, bo = Desk(dust, ann).publish(), UserFactory()
    follower = add_game(published(dust), bo)
    offer = reverse("following:offer", args=[follower.pk, follower.followings.get().pk])
    change(dust, Weapon, "Rifle", reach=60)
    desk.open().publish()
    assert "edition 2" in client_for(bo).get(offer).text
    desk.withdraw()
    assert "edition 2" not in client_for(bo).get(offer).text


def test_a_setting_that_has_grown_past_comparing_can_be_withdrawn(dust, ann, monkeypatch):
    def overrun(*_):
        raise Overrun("It took too long.")

    desk = Desk(dust, ann).publish()
    monkeypatch.setattr(Proof, "review", overrun)
    assert "It took too long." in desk.open().words
    desk.withdraw()
    assert page_status(dust) == 404


def test_a_late_press_undoes_nobodys_publishing_or_withdrawal(dust, ann):
    desk = Desk(dust, ann).publish()
    other = Desk(dust, seated(dust)).publish(author="Quill")
    desk.withdraw()
    assert page_status(dust) == 200
    other.withdraw()
    desk.publish(author="Late")
    assert (page_status(dust), numbers(dust)) == (404, [2, 1])


# Site staff


def act(member, action, publication):
    client = Client()
    client.force_login(member)
    data = {"action": action, "_selected_action": publication.pk}
    return client.post(reverse("admin:characters_publication_changelist"), data, follow=True)


def offered():
    return [each.name for each in publishing.on_offer()]


def test_staff_list_a_setting_and_are_told_of_its_later_editions(dust, ann):
    desk, member = Desk(dust, ann).publish(), UserFactory(is_staff=True)
    act(ann, "put_on_list", dust.publication)
    assert "Dust" not in offered()
    assert "Listed: Dust." in act(member, "put_on_list", dust.publication).text
    desk.publish(author="Two").publish(author="Three")
    assert "Dust" in offered()
    assert [each.words for each in member.notices.all()] == [
        "Dust, which this site lists, has a new edition (3) by ann."
    ]
    act(member, "take_off_list", dust.publication)
    assert "Dust" not in offered()


def test_what_staff_withdraw_only_they_let_back(dust, ann):
    desk, member = Desk(dust, ann).publish(), UserFactory(is_staff=True)
    pressed = desk.form(author="Again")
    for action in ("put_on_list", "withdraw", "withdraw", "put_on_list"):
        act(member, action, dust.publication)
    assert "Withdrawn by site staff" in desk.send(pressed).words
    assert (page_status(dust), numbers(dust), ann.notices.count()) == (404, [1], 2)
    act(member, "allow", dust.publication)
    assert page_status(dust) == 404
    desk.open().publish()
    assert page_status(dust) == 200
    assert "Dust" not in offered()


def test_staff_can_withdraw_a_sample_but_not_the_starter():
    member = UserFactory(is_staff=True)
    starter, sample = (each.publication for each in publishing.on_offer()[:2])
    for each in (starter, sample):
        act(member, "withdraw", each)
    assert starter.name in offered()
    assert sample.name not in offered()
    for action in ("allow", "put_on_list"):
        act(member, action, sample)
    assert sample.name in offered()


# Limits


def test_editions_are_limited_in_rate_and_in_number_kept(dust, ann, monkeypatch):
    monkeypatch.setattr(authors, "EDITIONS_AN_HOUR", 3)
    monkeypatch.setattr(editions, "MOST_KEPT", 2)
    desk = Desk(dust, ann)
    for byline in "ABCD":
        desk.publish(author=byline)
    assert (desk.status, numbers(dust), desk.typed["author"]) == (429, [3, 2], "D")


def test_ready_mades_are_limited(dust, ann, monkeypatch):
    monkeypatch.setattr(ready_mades, "MOST_READY_MADES", 2)
    CharacterFactory(game=dust, owner=ann, name="A")
    desk = Desk(dust, ann).publish(["A"])
    for name in "BC":
        CharacterFactory(game=dust, owner=ann, name=name)
    assert list(desk.open().ticks) == ["A", "C"]


def test_an_edition_that_is_too_heavy_is_refused(dust, ann, monkeypatch):
    monkeypatch.setattr(authoring, "MOST_MEGABYTES", 0)
    assert "the limit is 0 MB" in Desk(dust, ann).publish().words
    assert not Publication.objects.filter(game=dust)


def test_an_edition_that_nobody_could_open_is_refused(dust, ann):
    many = range(text.MOST_BYTES // 10_000 + 1)
    add_entries(dust, [equipment.Gear(name=f"G{n}", description="x" * 10_000) for n in many], ann)
    desk = Desk(dust, ann)
    assert "over the limit of 10 MB" in desk.words
    assert "Nothing was published" in desk.publish().words
    assert numbers(dust) == []


def test_publishing_takes_two_presses_from_the_setting(visit, dust, ann):
    CharacterFactory(game=dust, owner=ann)
    page = visit(reverse("notes:setting", args=[dust.pk]), ann, phone=True)
    page.get_by_role("link", name="Publish", exact=True).click()
    page.get_by_label("Byline").fill("A. Quill")
    page.get_by_label("Wren").check()
    assert faults(page) == []
    page.get_by_role("button", name="Publish edition 1").click()
    page.get_by_role("button", name="Copy the link").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    change(dust, Character, "Wren", age="30")
    page.reload()
    page.get_by_text("Withdraw the setting").click()
    assert faults(page) == []
    page.get_by_role("link", name="See its page").click()
    expect(page.locator("main")).to_contain_text("A. Quill")
    assert [each.name for each in published(dust).characters] == ["Wren"]
