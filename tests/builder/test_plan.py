"""Marking goals, buying them after an award, and who may know of them."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.urls import reverse
from lxml import html
from playwright.sync_api import expect

from characters.models import Ability, Character, Membership, Occupation, Trait
from characters.operations.handing import hand_over
from characters.operations.removal import merge_into
from characters.panels.plan import drawing
from characters.sharing.links import set_shared
from characters.storage.copier import add_characters, add_game
from characters.storage.drafts import draft_of
from characters.storage.record import amend
from rules import character, occupation
from rules.editions.ready_mades import ready_made
from rules.equipment import Gear
from rules.gamefile.reader import read_game
from rules.plans.buying import affordable
from rules.plans.goals import MOST_GOALS, Goal
from tests.accessibility import faults
from tests.factories import UserFactory
from tests.fixtures import client_for, id_of, saved, step
from tests.rules.builders import human
from tests.rules.test_plan import ART, CAPTAIN, ENTRIES, LAW, LUCK, saving
from tests.tabs import Tab

KIT = {"kit": (occupation.KitItem(item="Baton"),), "coins": 5}
KITTED = occupation.Occupation(name="Captain", requires=(LAW, ART), starting=False, **KIT)
CLERK = {"template": "Human", "occupations": ("Clerk",), "in_play": True}
GAME = saving(entries=(*ENTRIES, KITTED), rules={"max_occupations": 1}).game
GAME = replace(GAME, gear=(Gear(name="Baton"),), templates=(*GAME.templates, human(name="Horse")))


@pytest.fixture
def world(db):
    """Ada, a clerk, has spent all her CP. Captain costs 9 points, and Luck 4."""
    master, owner, fellow = UserFactory.create_batch(3)
    game = add_game(GAME, master)
    for player in (owner, fellow):
        Membership.objects.create(game=game, user=player)
    made = SimpleNamespace(game=game, master=master, owner=owner, fellow=fellow)

    def build(*goals, **choices):
        ada = character.Character(name="Ada", plan=goals, **CLERK | choices)
        (made.ada,) = add_characters(game, [ada], owner)
        return open_page()

    def open_page(page="builder", user=owner):
        return Tab(client_for(user), reverse(f"{page}:character", args=[made.ada.pk]))

    def award(points):
        earned = now().earned + points
        amend(Character.objects.get(pk=made.ada.pk), master, {"earned": earned})

    def now():
        return draft_of(Character.objects.get(pk=made.ada.pk)).frozen

    vars(made).update(build=build, open=open_page, award=award, now=now)
    made.id = lambda shelf, name: id_of(game, shelf, name)
    return made


def cp(points):
    return GAME.rules.show_cp(points)


def offer(tab, within="o-plan-line"):
    (button,) = tab.page.xpath(f"//*[@id='{within}']//*[@data-act='buy_plan']")
    return button.get("value")


def test_goals_are_marked_ordered_and_removed(world):
    tab = world.build()
    captain, law = world.id("occupations", "Captain"), world.id("abilities", "Law")
    for _ in range(2):
        told = tab.act("plan_occupation", captain)
        assert told["message"] == f"In the plan. Captain: {cp(9)} away."
    assert "It takes Law 3 and Art 2. It replaces Clerk" in tab.text("plan.goals")
    tab.act("plan_trait", world.id("traits", "Luck"))
    tab.act("plan_levels", f"{law} 5")
    tab.act("plan_levels", f"{law} 4")
    assert [str(goal) for goal in world.now().plan] == ["Captain", "Luck", "Law 4"]
    assert (tab.text("plan.price"), tab.text("bar.problems")) == (cp(9 + 4 + 4), "")
    tab.assert_fresh()

    luck = world.now().plan[1].number
    tab.act("plan_first", luck)
    assert tab.text("plan.line") == f"Luck: {cp(4)} away"
    tab.assert_fresh()
    assert tab.act("undo")["message"] == "Undid: Put Luck first in the plan"
    for goal in world.now().plan:
        tab.act("remove", f"plan.{goal.number}")
    assert tab.text("plan.line") == ""
    assert tab.act("plan_first", luck)["error"] == "That is no longer in the plan."
    tab.assert_fresh()


def test_finish_for_me_asks_before_it_spends_what_is_saved(world):
    world.build(Goal(trait="Luck"))
    world.award(3)
    tab = world.open()
    assert tab.text("finish.help") == "Spends your CP"
    held = tab.act("finish")
    assert held["question"]["words"] == f"Your plan is saving {cp(3)} for Luck."
    assert not world.now().abilities
    tab.agree(held)
    assert world.now().abilities


@pytest.mark.parametrize(("goals", "told"), [((), True), ((Goal(trait="Luck"),), False)])
def test_the_play_page_tells_of_cp_that_no_plan_is_saving(world, goals, told):
    world.build(*goals)
    assert world.open("play").text("unspent") == ""
    world.award(3)
    assert world.open("play").text("unspent") == f"{cp(3)} to spend" * told


def test_what_cannot_be_a_goal_is_refused(world):
    tab = world.build(*(Goal(ability="Art", levels=n + 1) for n in range(MOST_GOALS)))
    law, before = world.id("abilities", "Law"), world.now()
    for value in ("", "0 1", f"{law}", f"{law} x", f"{law} 0", f"{law} -1"):
        assert "error" in tab.act("plan_levels", value)
    told = tab.act("plan_occupation", world.id("occupations", "Clerk"))
    assert told["error"] == "Ada already has Clerk."
    assert "at most 20 goals" in tab.act("plan_trait", world.id("traits", "Luck"))["error"]
    assert world.now() == before


def test_spending_is_urged_only_of_what_the_plan_has_no_use_for(world):
    tab = world.build(LUCK, earned=3)
    assert "Spend" not in tab.text("tasks")
    world.award(3)
    tab.catch_up()
    assert tab.page.xpath("//*[@data-live]//*[@class='primary']/@data-act") == ["buy_plan"]
    tab.act("buy_plan", offer(tab))
    assert f"Spend {cp(2)}" in tab.text("tasks")


def test_the_distance_is_explained(world):
    tab = world.build(LUCK, CAPTAIN, earned=2)
    key = f"plan.{world.now().plan[1].number}.away"
    page = html.fromstring(tab.client.get(tab.url, {"explain": key}).text)
    labels = page.xpath("//tbody//td[2]/text()")
    assert labels == ["First, Luck", "Law 3", "Art 2", "Unspent"]
    assert page.xpath("//tfoot//td[3]/text()") == [cp(11)]


@pytest.mark.parametrize("page", ["builder", "play"])
def test_one_press_in_the_notice_buys_and_one_undoes(world, page):
    world.build(CAPTAIN, LUCK)
    world.award(10)
    tab, before = world.open(page), world.now()
    key = offer(tab, "notices")
    told = tab.act("buy_plan", key)["message"]
    assert told.startswith(f"Bought Law 3, Art 2 and Captain in place of Clerk for {cp(9)}.")
    assert "Baton" in told
    after = world.now()
    assert (after.occupations, after.plan, after.coins) == (("Captain",), (LUCK,), 5)
    assert [(row.item, row.found) for row in after.inventory] == [("Baton", True)]
    assert tab.text("plan.line") == f"Luck: {cp(3)} away"
    tab.assert_fresh()
    assert "Nothing more" in tab.act("buy_plan", key)["error"]
    tab.act("undo")
    assert world.now() == before
    tab.act("redo")
    assert world.now() == after


def test_a_press_is_held_if_the_price_has_changed(world):
    tab = world.build(LUCK, earned=5)
    key = offer(tab)
    amend(Trait.objects.get(game=world.game, name="Luck"), world.master, {"points": 5})
    told = tab.act("buy_plan", key)
    assert told["question"]["words"].endswith(f"would buy Luck for {cp(5)}.")
    assert world.now().traits == ()
    tab.agree(told)
    assert world.now().traits == ("Luck",)


def test_a_restore_from_the_play_page_leaves_the_build(world):
    world.build(LUCK, earned=4)
    tab = world.open("play")
    tab.act("buy_plan", offer(tab))
    tab.act("restore", 0)
    assert world.now().traits == ("Luck",)


def test_a_plan_is_worked_out_only_when_it_may_have_changed(world, monkeypatch):
    tab, worked = world.build(), []
    monkeypatch.setattr(drawing, "affordable", lambda *both: worked.append(1) or affordable(*both))
    tab.step(f"abilities.{world.id('abilities', 'Law')}")
    assert not worked
    tab.act("plan_trait", world.id("traits", "Luck"))
    tab.set("notes", "Owes Bo a drink")
    assert len(worked) == 1


def test_a_game_masters_change_is_told(world):
    world.build()
    world.open(user=world.master).act("plan_trait", world.id("traits", "Luck"))
    assert f"Added goal: Luck by {world.master}" in world.open().text("notices")


def test_a_goal_follows_a_renaming_and_a_merge_and_outlasts_retiring(world):
    world.build(Goal(ability="Art", levels=2), CAPTAIN)
    art, music = (Ability.objects.get(game=world.game, name=name) for name in ("Art", "Music"))
    merge_into(art, music, world.master)
    job = Occupation.objects.get(game=world.game, name="Captain")
    amend(job, world.master, {"name": "Major", "retired": True})
    goals = world.open().text("plan.goals")
    assert f"Music 2: {cp(3)} away" in goals
    assert "Major: out of reach Major is retired." in goals
    address = reverse("catalogue:delete", args=["occupations", job.pk])
    preview = html.fromstring(client_for(world.master).get(address).text).text_content()
    assert "Ada (only in its plan)" in preview


def test_a_plan_goes_only_to_its_player_and_game_master(world):
    world.build(LUCK)
    world.game.open_sheets = True
    world.game.save()
    pk = world.ada.pk
    for user, plan in ((world.owner, (LUCK,)), (world.master, (LUCK,)), (world.fellow, ())):
        client = client_for(user)
        for name, key in (("exchange:character", pk), ("exchange:game", world.game.pk)):
            file, _ = read_game(client.get(reverse(name, args=[key])).content)
            assert file.characters[0].plan == plan
        client.post(reverse("builder:duplicate", args=[pk]))
        copy = Character.objects.latest("pk")
        assert (copy.owner, draft_of(copy).frozen.plan) == (user, plan)
    assert "Luck" not in client.get(reverse("builder:sheet", args=[pk])).text
    assert "Luck" not in json.dumps(client.get(reverse("exchange:sheet", args=[pk])).json())
    assert ready_made(world.now(), "ada").plan == ()

    set_shared(world.ada, world.owner, shared=True)
    token = Character.objects.get(pk=pk).share
    assert "Luck" not in client.get(reverse("sharing:shared_character", args=[token])).text
    hand_over(world.ada, world.fellow, world.master, companion=False, open_past=False)
    assert world.now().plan == ()


def test_a_player_plans_in_the_builder_and_buys_in_play(visit, world):
    world.build(abilities={"Music": 1}, earned=1)
    page = visit(world.ada.get_absolute_url(), world.owner, phone=True)
    page.wait_for_load_state()
    step(page, "Abilities")
    page.locator(f"#o-abilities-{world.id('abilities', 'Music')}-total").click()
    page.get_by_role("button", name="3 levels").click()
    expect(page.locator("#plan")).to_contain_text(f"Music 3: {cp(5)} away")
    saved(page)
    assert not faults(page)
    world.award(3)
    page.goto(reverse("play:character", args=[world.ada.pk]))
    page.get_by_role("button", name=f"Buy Music 2 ({cp(2)})").click()
    expect(page.locator("#o-plan-line")).to_have_text(f"Music 3: {cp(2)} away")
    assert world.now().abilities == {"Music": 2}
