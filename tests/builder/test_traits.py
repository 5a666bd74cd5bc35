"""Buying traits, reading them on a sheet, and being told when they change."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.urls import reverse
from lxml import html
from playwright.sync_api import expect

from characters.models import Character, Membership, Occupation, Template, Trait
from characters.panels.cards import bare_cards
from characters.storage.copier import add_entries, add_game
from characters.storage.drafts import draft_of
from characters.storage.record import amend
from rules import equipment, traits
from rules.character import InventoryEntry
from rules.gamefile.reader import read_game
from tests.builder.test_pickers import offers
from tests.factories import CharacterFactory, GameFactory, UserFactory
from tests.fixtures import client_for, id_of, saved, step
from tests.rules.builders import EXAMPLES
from tests.tabs import Tab

GAME, _ = read_game((EXAMPLES / "traits.json").read_bytes())


@pytest.fixture
def world(db):
    master, owner = UserFactory(), UserFactory()
    game = add_game(replace(GAME, characters=()), master)
    Membership.objects.create(game=game, user=owner)

    def build(**choices):
        made = CharacterFactory(game=game, owner=owner, **choices)
        tab = Tab(client_for(owner), made.get_absolute_url())
        tab.character = made
        return tab

    def change(model, name, values):
        amend(model.objects.get(game=game, name=name), master, values)

    ids = {each.name: id_of(game, "traits", each.name) for each in GAME.traits}
    return SimpleNamespace(game=game, owner=owner, build=build, change=change, ids=ids)


def words(text):
    return " ".join(" ".join(html.fromstring(text).itertext()).split())


def on_offer(tab, **asked):
    page = html.fromstring(tab.client.get(f"{tab.url}traits/", asked).text)
    return {row.findtext(".//b"): words(html.tostring(row)) for row in page.xpath("//li[div]")}


def test_buying_one_twice_pays_once_and_undo_takes_it_back(world):
    tab = world.build()
    for _ in range(2):
        assert "error" not in tab.act("buy_trait", world.ids["Hardy"])
    assert [tab.text(key) for key in ("cp-traits", "cp-remaining", "health")] == [
        "4 CP",
        "18 CP",
        "4",
    ]
    assert tab.text("sheet.traits") == "Traits Hardy Health +1 Bought Hard to put down."
    tab.assert_fresh()
    assert "the trait Hardy" in tab.act("undo")["message"]
    assert (tab.text("health"), tab.text("sheet.traits")) == ("3", "")
    tab.assert_fresh()


def test_the_picker_says_what_each_would_cost_this_character(world):
    tab = world.build(template="Cave Dweller", occupations=("Knight",))
    rows = on_offer(tab)
    assert [*rows] == ["Hardy", "Night Vision", "Rank", "Clumsy"]
    assert rows["Hardy"] == "Hardy Free Health +1 Hard to put down. Every Cave Dweller has it."
    assert rows["Rank"] == "Rank 3 CP Law +1 May hold court. You have it from Knight. Plan Buy"
    assert rows["Clumsy"] == "Clumsy 3 CP back disability Agility −1 Drops things. Buy"
    assert [[*on_offer(tab, q=q)] for q in ("darkness", "disability", "law")] == [
        ["Night Vision"],
        ["Clumsy"],
        ["Rank"],
    ]


def test_a_restricted_or_retired_one_is_kept_but_not_sold(world):
    world.change(Trait, "Hardy", {"retired": True})
    tab = world.build(traits=("Venom", "Hardy"))
    assert "It is restricted" in tab.text("group.traits")
    assert "It is retired" in tab.text("group.traits")
    for name in ("Venom", "Hardy"):
        tab.act("give_up_trait", world.ids[name])
        assert "error" in tab.act("buy_trait", world.ids[name])
    assert "error" in tab.act("buy_trait", "junk")
    assert tab.text("group.traits") == ""


def test_500_add_nothing_to_the_page_and_no_more_than_50_are_bought(world):
    tab = world.build()
    size = len(tab.client.get(tab.url).content)
    names = [f"Knack {n}" for n in range(traits.MOST_TRAITS - len(GAME.traits))]
    add_entries(world.game, [traits.Trait(name=name) for name in names], None)
    assert abs(len(tab.client.get(tab.url).content) - size) < 100
    full = world.build(traits=tuple(names[:50]))
    assert "more than 50 traits" in full.act("buy_trait", world.ids["Hardy"])["error"]


def test_an_item_s_trait_follows_its_use(world):
    tab = world.build(inventory=["Venomed Sword"])
    assert "Venom, while wielded" in tab.text("group.inventory")
    assert "not at work only while wielded" in tab.text("sheet.traits")
    tab.set("inventory.0.state", "primary")
    assert tab.text("sheet.traits").startswith("Traits Venom 3 uses Venomed Sword A lasting")
    assert "sharpness 1, Venom" in tab.text("sheet.attacks")
    tab.assert_fresh()
    assert "Borrowed Wings, while carried. Flight +1." in offers(tab, q="wings")["Feather Cloak"]


def test_a_set_price_is_marked_and_its_working_has_the_formula_s(world):
    tab = world.build(inventory=["Rifle"])
    assert tab.text("inventory.0.cost") == "60 CP (set)"
    assert "60 CP (set)" in offers(tab, q="rifle")["Rifle"]
    assert "60 CP (set)" in tab.client.get(f"{tab.url}sheet/").text
    # 600 for 300 m of reach, 10 for sharpness 0, and 18 for power +3
    working = words(tab.client.get(tab.url, {"explain": "inventory.0.cost"}).text)
    assert "= By the formula 628 CP Set by its author 60 CP" in working


def test_the_allowance_reads_as_closed_in_play(world):
    tab = world.build(occupations=("Knight",), inventory=["Rifle"], in_play=True)
    assert (tab.text("equipment.price"), tab.text("equipment.allowance")) == ("closed", "")


def test_every_sheet_has_them_with_the_perquisites(world):
    world.change(Occupation, "Knight", {"perquisites": "A seat at court."})
    tab = world.build(template="Cave Dweller", occupations=("Knight",))
    species = Template.objects.get(game=world.game, name="Cave Dweller")
    for url in (
        tab.url,
        f"{tab.url}sheet/",
        world.game.get_absolute_url(),
        species.get_absolute_url(),
    ):
        assert "Darkness is no hindrance." in tab.client.get(url, follow=True).text
    assert Tab(tab.client, f"{tab.url}sheet/").text("sheet.perquisites").endswith("at court.")
    cards = tab.client.get(reverse("builder:new"), {"game": world.game.pk})
    assert "Hardy and Night Vision" in cards.text


def test_a_share_link_has_them_and_their_rule(world, client):
    made = world.build(traits=("Hardy",)).character
    Character.objects.filter(pk=made.pk).update(share="t" * 22)
    assert (
        "Hard to put down." in client.get(reverse("sharing:shared_character", args=["t" * 22])).text
    )
    rules = client.get(reverse("reference:shared_character", args=["t" * 22])).text
    assert 'id="traits"' in rules
    assert "Night Vision" not in rules


def test_a_card_without_equipment_still_counts_its_traits(world):
    world.change(Trait, "Borrowed Wings", {"effects.0.ability": None, "effects.0.to": "health"})
    bearers = [world.build(inventory=[name]).character for name in ("Feather Cloak", "Sword")]
    assert [card.shown.sheet.health.number for card in bare_cards(bearers)] == [4, 3]


@pytest.mark.parametrize(("state", "health"), [("carried", 4), ("stored", 3)])
def test_a_card_without_equipment_knows_what_is_in_a_stored_container(world, state, health):
    world.change(Trait, "Borrowed Wings", {"effects.0.ability": None, "effects.0.to": "health"})
    add_entries(world.game, [equipment.Gear(name="Chest", holds=10)], None)
    chest = InventoryEntry(item="Chest", state=state, id="c")
    rows = ["Sword", chest, InventoryEntry(item="Feather Cloak", inside="c")]
    (card,) = bare_cards([world.build(inventory=rows).character])
    assert card.shown.sheet.health.number == health


def test_a_game_without_any_shows_no_sign_and_its_first_is_no_news(db):
    master = UserFactory()
    game = GameFactory(master=master, traits=False)
    wren = CharacterFactory(game=game, owner=master)
    tab = Tab(client_for(master), wren.get_absolute_url())
    for url in (tab.url, f"{tab.url}sheet/", reverse("reference:game", args=[game.pk])):
        assert not re.search(r"\btrait", words(tab.client.get(url).text), re.IGNORECASE)
    add_entries(game, [traits.Trait(name="Lucky")], None)
    tab = Tab(tab.client, tab.url)
    assert [*on_offer(tab)] == ["Lucky"]
    assert tab.text("notices") == ""
    assert 'id="traits"' in tab.client.get(reverse("reference:game", args=[game.pk])).text


@pytest.mark.parametrize(
    ("name", "values", "told"),
    [
        ("Hardy", {"effects.0.amount": 2}, ["effect on Health amount +1 → +2", "4 → 5"]),
        ("Hardy", {"effects.0": None}, ["Hardy effect on Health removed", "Health 4 → 3"]),
        ("Hardy", {"points": 6}, ["Hardy price 4 CP → 6 CP", "Traits cost 4 CP → 6 CP"]),
        ("Venom", {"uses": 1}, ["Venom uses 3 → 1"]),
        ("Venom", {"description": "It only itches."}, ["Venom reworded"]),
    ],
)
def test_a_change_to_one_is_told_with_its_cause(world, name, values, told):
    tab = world.build(traits=("Hardy",), inventory=["Venomed Sword"])
    world.change(Trait, name, values)
    tab.catch_up()
    assert [each for each in told if each not in tab.text("notices")] == []


def test_one_added_to_the_template_is_told(world):
    tab = world.build()
    human = draft_of(Template.objects.get(game=world.game, name="Human"))
    gifted = human.becoming(replace(human.frozen, traits=("Night Vision",)))
    world.change(Template, "Human", {"traits": gifted.doc["traits"]})
    tab.catch_up()
    assert "Human traits none → Night Vision" in tab.text("notices")
    assert "Template cost 3 CP → 5 CP" in tab.text("notices")
    assert human.subject.changes.latest("pk").label == "the trait Night Vision"


def test_a_player_finds_one_buys_it_and_gives_it_up(visit, world):
    add_entries(world.game, [traits.Trait(name=f"Acumen {n}") for n in range(8)], None)
    page = visit(world.build().url, world.owner)
    step(page, "Traits")
    page.get_by_text("Add a trait").click()
    page.locator("#trait-offers").get_by_role("link", name="Next").click()
    page.get_by_role("button", name="Buy Rank").click()
    expect(page.locator("#trait-offers").get_by_role("button", name="Give up Rank")).to_be_visible()
    page.get_by_label("Search traits").fill("put down")
    expect(page.locator("#trait-offers li")).to_have_count(1)
    page.get_by_role("button", name="Buy Hardy").click()
    saved(page)
    expect(page.locator("#o-bar-health")).to_have_text("4")
    page.locator("#trait-offers").get_by_role("button", name="Give up Hardy").click()
    expect(page.locator("#o-bar-health")).to_have_text("3")
