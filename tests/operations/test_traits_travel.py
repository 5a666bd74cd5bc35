"""Wherever an entry or a character goes, its traits go too, and nobody else's do."""

import json
from dataclasses import replace

import pytest
from django.urls import reverse

from characters.exchange.gathering import game_file
from characters.models import LISTS, Ability, Character, Game, Template, Trait
from characters.operations.adoption import adopt
from characters.operations.copies import copy_character, copy_template
from characters.operations.handing import hand_over
from characters.operations.leaving import part_ways
from characters.operations.merge_plan import plan_merge
from characters.operations.merging import merge_for, store_merge
from characters.operations.subset import file_for
from characters.storage.catalogue import catalogue_for
from characters.storage.copier import add_entries, add_game
from characters.storage.sheets import sheet_of
from rules import abilities, traits
from rules.character import Character as Choices
from rules.equipment import Gear
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.report import sheet_report
from rules.resize import multiplied_template, resized_weapon
from rules.sheet import make_sheet
from rules.traits import Effect
from tests.exchange.samples import EXAMPLES, TRAITS, named
from tests.factories import CharacterFactory, UserFactory, starter_file
from tests.fixtures import client_for
from tests.holders import give, row_of, tab_of

KNIGHT = named(TRAITS.characters, "Knight in play")
EXPECTED = json.loads((EXAMPLES / "sheets-traits.json").read_bytes())["characters"]
OWLS = [
    abilities.Ability(name="Hooting"),
    traits.Trait(name="Silent Wings", points=3, effects=(Effect(ability="Hooting", amount=2),)),
    traits.Trait(name="Wise", points=1, effects=(Effect(to="health", amount=1),)),
    traits.Trait(name="Glow", points=2, uses=3),
    traits.Trait(name="Secret Plan"),
    replace(starter_file().template["Human"], name="Owl", traits=("Silent Wings", "Night Vision")),
    Gear(name="Firefly Jar", traits=("Glow",), cost=7),
]
USED = {"Silent Wings", "Wise", "Glow"}


def owl_of(game, owner):
    """Made of private entries, and of an ability that only a trait's effect names."""
    add_entries(game, OWLS, owner, owner=owner)
    return CharacterFactory(
        game=game, owner=owner, name="Hoot", template="Owl", traits=("Wise",),
        inventory=["Firefly Jar"], uses_spent={"Glow": 2},
    )  # fmt: skip


def report(character):
    return sheet_report(sheet_of(Character.objects.get(pk=character.pk)))


def traits_in(**where):
    return set(Trait.objects.filter(**where).values_list("name", flat=True))


def changed(name, **values):
    """The example game, with one trait altered."""
    altered = (replace(each, **values) if each.name == name else each for each in TRAITS.traits)
    return replace(TRAITS, traits=tuple(altered))


@pytest.mark.parametrize("character", [*TRAITS.characters, Choices(name="Plain", template="Human")])
def test_a_characters_file_gives_the_same_sheet(character):
    alone, _ = read_game(write_game(file_for(TRAITS, character)))
    assert sheet_report(make_sheet(alone, character)) == sheet_report(make_sheet(TRAITS, character))


def test_a_templates_file_has_its_traits_and_the_abilities_that_they_move():
    winged = replace(TRAITS.template["Human"], traits=("Borrowed Wings",))
    file = file_for(replace(TRAITS, templates=(winged,)), winged)
    assert (list(file.trait), "Flight" in file.ability) == (["Borrowed Wings"], True)


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ({"points": 9}, "Price 9 CP → 3 CP"),
        ({"effects": (Effect(ability="Law", amount=2),)}, "Effects Law +2 → Law +1"),
        (
            {"effects": (Effect(ability="Law", amount=1),) * 2},
            "Effects with Law +1 → without Law +1",
        ),
    ],
)
def test_a_trait_that_differs_is_asked_about(values, told):
    (line,) = plan_merge(changed("Rank", **values), TRAITS, KNIGHT, {}, False).questions
    assert (line.name, list(map(str, line.question.differences))) == ("Rank", [told])


def test_a_trait_brought_under_another_name_makes_what_gives_it_differ():
    merge = plan_merge(changed("Venom", uses=1), TRAITS, KNIGHT, {"traits:venom": "apart"}, False)
    assert [each.name for each in merge.added] == ["Venom (2)"]
    assert list(map(str, merge.questions[1].question.differences)) == ["Traits Venom → Venom (2)"]


def test_a_cost_that_the_file_lacks_is_no_difference_and_outlives_an_overwrite():
    rifle = replace(TRAITS.item["Rifle"], cost=90)
    game = replace(TRAITS, weapons=(*TRAITS.weapons[:2], rifle))
    assert plan_merge(game, TRAITS, KNIGHT, {}, True).questions == []
    game = replace(TRAITS, weapons=(*TRAITS.weapons[:2], replace(rifle, fixed_points=5)))
    merge = plan_merge(game, TRAITS, KNIGHT, {"weapons:rifle": "theirs"}, True)
    assert list(map(str, merge.questions[0].question.differences)) == ["Set price 5 CP → 60 CP"]
    assert merge.overwritten == [rifle]


@pytest.mark.parametrize("master", [True, False])
def test_an_upload_into_a_game_without_traits_brings_those_it_needs(table, master):
    empty = replace(TRAITS, traits=(), templates=(), occupations=(), weapons=(), gear=())
    game = add_game(replace(empty, characters=()), table.master)
    game.memberships.create(user=table.owner)
    user = table.master if master else table.owner
    made = store_merge(game, merge_for(game, user, TRAITS, KNIGHT, {}), user)
    assert traits_in(game=game, owner=None if master else user) == {
        "Rank", "Venom", "Borrowed Wings"
    }  # fmt: skip
    # A player's file cannot put him in play, so his allowance counts again.
    assert report(made) == EXPECTED[2] | ({} if master else {"problems": ["equipment_allowance"]})


def test_a_game_master_overwrites_a_trait_with_its_effects(table):
    game = add_game(changed("Rank", effects=(Effect(to="speed", amount=1),)), table.master)
    merge = merge_for(game, table.master, TRAITS, KNIGHT, {"traits:rank": "theirs"})
    assert report(store_merge(game, merge, table.master)) == EXPECTED[2]


def test_a_games_file_keeps_private_traits_apart_and_comes_back_the_same(table):
    owl = owl_of(table.game, table.owner)
    add_entries(table.game, [traits.Trait(name="Wise", points=5)], table.fellow, owner=table.fellow)
    CharacterFactory(game=table.game, owner=table.fellow, name="Sage", traits=("Wise", "Hardy"))
    written = write_game(game_file(Game.objects.get(pk=table.game.pk), table.master))
    file, _ = read_game(written)
    assert set(file.private.traits) == USED | {"Wise (2)"}
    assert named(file.characters, "Sage").traits == ("Hardy", "Wise (2)")
    again = add_game(file, table.stranger)
    assert write_game(game_file(again, table.stranger)) == written
    assert report(again.characters.get(name="Hoot")) == report(owl)


def test_only_its_owner_downloads_the_private_traits_that_a_character_does_not_use(table):
    url = reverse("exchange:character", args=[owl_of(table.game, table.owner).pk])
    clients = map(client_for, (table.owner, table.master))
    own, masters = (read_game(client.get(url).content)[0] for client in clients)
    assert own.trait.keys() - masters.trait.keys() == {"Secret Plan"}


@pytest.mark.parametrize("who", ["fellow", "stranger"])
def test_a_copy_from_a_link_has_only_the_traits_that_it_needs(table, who):
    owl, user = owl_of(table.game, table.owner), getattr(table, who)
    copy = copy_character(Character.objects.get(pk=owl.pk), user)
    assert traits_in(game=copy.game) == USED | {"Night Vision"}
    assert report(copy) == report(owl)

    template = copy_template(Template.objects.get(name="Owl", game=table.game), user)
    assert traits_in(game=template.game) == {"Silent Wings", "Night Vision"}
    assert Ability.objects.filter(game=template.game, name="Hooting").exists()


def test_a_character_that_is_handed_over_takes_copies_of_its_private_traits(table):
    owl = owl_of(table.game, table.master)
    before = report(owl)
    hand_over(owl, table.fellow, table.master, companion=False, open_past=True)
    assert traits_in(owner=table.fellow) == USED
    assert traits_in(owner=table.master, retired=False) == {"Secret Plan"}
    assert report(owl) == before
    assert sheet_of(Character.objects.get(pk=owl.pk)).character.uses_spent == {"Glow": 2}


def test_a_gift_takes_a_copy_of_its_private_trait(table):
    owl = owl_of(table.game, table.owner)
    friend = CharacterFactory(game=table.game, owner=table.fellow, name="Ash")
    assert "error" not in give(tab_of(owl), row_of(owl, "Firefly Jar"), friend)
    assert traits_in(owner=table.fellow) == {"Glow"}
    assert (report(friend)["traits"], "Glow" in report(owl)["traits"]) == (["Glow"], False)


def test_a_leaver_takes_every_private_trait_and_the_game_keeps_the_originals(table):
    owl = owl_of(table.game, table.owner)
    before = report(owl)
    kept = part_ways(table.game, table.owner, table.owner)
    assert traits_in(game=kept) == USED | {"Secret Plan", "Night Vision"}
    assert traits_in(game=table.game, owner=table.owner) == set()
    assert report(kept.characters.get(name="Hoot")) == report(owl) == before


def test_a_visitors_traits_join_an_account_that_has_their_names(starter):
    visitor, account = UserFactory(is_visitor=True), UserFactory()
    add_entries(starter, [traits.Trait(name="Wise", points=5)], account, owner=account)
    owl = owl_of(starter, visitor)
    before = report(owl)
    adopt(visitor, account)
    assert traits_in(owner=account) == USED | {"Secret Plan", "Wise (2)"}
    assert report(owl) == before | {"traits": ["Glow", "Night Vision", "Silent Wings", "Wise (2)"]}


def test_a_duplicate_has_the_same_traits_set_price_and_effects(table):
    game, client = add_game(TRAITS, table.master), client_for(table.master)
    for listed_in, name in (("traits", "Rank"), ("weapons", "Venomed Sword"), ("weapons", "Rifle")):
        original = LISTS[listed_in].objects.get(game=game, name=name)
        client.post(reverse("catalogue:duplicate", args=[listed_in, original.pk]))
        copy = LISTS[listed_in].objects.get(game=game, name=f"{name} (2)")
        made = catalogue_for(copy).entry(copy.shelf, copy.pk)
        assert replace(made, name=name) == named(getattr(TRAITS, listed_in), name)


def test_resizing_keeps_traits_a_set_price_and_a_cost():
    rifle = resized_weapon(replace(TRAITS.item["Rifle"], traits=("Venom",), cost=90), 10)
    assert (rifle.traits, TRAITS.price_of(rifle).number, rifle.cost) == (("Venom",), 60, 90)
    giant = multiplied_template(TRAITS.template["Cave Dweller"], 8)
    assert giant.traits == ("Night Vision", "Hardy")
