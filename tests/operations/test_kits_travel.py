"""Wherever an occupation goes its kit's items go too, and going issues nothing."""

from dataclasses import replace

import pytest
from django.urls import reverse

from characters.exchange.gathering import game_file
from characters.models import Character, Game, Gear, Occupation
from characters.operations.adoption import adopt
from characters.operations.copies import copy_character
from characters.operations.handing import hand_over
from characters.operations.leaving import part_ways
from characters.operations.merge_plan import plan_merge
from characters.operations.merging import merge_for, store_merge
from characters.operations.offers import private_needs
from characters.operations.removal import delete_unused, merge_into
from characters.storage.copier import add_entries, add_game
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from rules import equipment, occupation
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.occupation import KitItem
from rules.plans.goals import Goal
from tests.factories import CharacterFactory, UserFactory, starter_file
from tests.fixtures import client_for
from tests.publishing.worlds import FIRST, adding, edited, now, numbered, take

KIT = (KitItem(item="Eel Trap", quantity=2), KitItem(item="Tent"))
WAYS = {
    "held": {"occupations": ("Eeler",)},
    "issued": {"kits": ("Eeler",)},
    "planned": {"plan": (Goal(occupation="Eeler"),)},
}


def eeler(game, owner, way="held"):
    """It refers to a private occupation, and holds nothing of its kit."""
    own = [equipment.Gear(name="Eel Trap"), occupation.Occupation(name="Eeler", kit=KIT, coins=3)]
    add_entries(game, own, owner, owner=owner)
    return CharacterFactory(game=game, owner=owner, name="Elver", **WAYS[way])


def assert_whole(character, way="held"):
    sheet = sheet_of(Character.objects.get(pk=character.pk))
    assert {name: getattr(sheet.character, name) for name in WAYS[way]} == WAYS[way]
    assert sheet.game.occupation["Eeler"].kit == KIT
    assert (sheet.character.inventory, sheet.character.coins) == ((), 0)


@pytest.mark.parametrize("way", WAYS)
class TestEachWayOfNamingAnOccupation:
    def test_a_characters_file_is_read_into_a_game_that_lacks_the_kit(self, table, way):
        url = reverse("exchange:character", args=[eeler(table.game, table.owner, way).pk])
        file, warnings = read_game(client_for(table.owner).get(url).content)
        assert (warnings, {*file.item}) == ([], {"Eel Trap", "Tent"})
        game = add_game(FIRST, table.stranger)
        merge = merge_for(game, table.stranger, file, file.characters[0], {})
        assert_whole(store_merge(game, merge, table.stranger), way)

    def test_a_games_file_comes_back_the_same(self, table, way):
        eeler(table.game, table.owner, way)
        written = write_game(game_file(Game.objects.get(pk=table.game.pk), table.master))
        again = add_game(read_game(written)[0], table.stranger)
        assert write_game(game_file(again, table.stranger)) == written
        assert_whole(again.characters.get(name="Elver"), way)

    def test_a_leaver_takes_it_along(self, table, way):
        eeler(table.game, table.owner, way)
        kept = part_ways(table.game, table.owner, table.owner)
        assert_whole(kept.characters.get(name="Elver"), way)

    def test_its_new_owner_gets_a_copy(self, table, way):
        elver = eeler(table.game, table.master, way)
        hand_over(elver, table.fellow, table.master, companion=False, open_past=True)
        assert_whole(elver, way)
        assert Gear.objects.get(owner=table.fellow).name == "Eel Trap"

    def test_it_cannot_be_deleted_and_a_merge_is_followed(self, table, way):
        elver = eeler(table.game, table.owner, way)
        own, sailor = (Occupation.objects.get(name=name) for name in ("Eeler", "Sailor"))
        assert delete_unused([own], table.owner) == []
        merge_into(own, sailor, table.owner)
        frozen = sheet_of(Character.objects.get(pk=elver.pk)).character
        assert [*frozen.occupations, *frozen.kits, *map(str, frozen.plan)] == ["Sailor"]


def test_a_copy_from_a_link_has_the_kits_items(table):
    assert_whole(copy_character(eeler(table.game, table.owner), table.stranger))


def test_a_visitors_kit_joins_their_account(starter):
    visitor, account = UserFactory(is_visitor=True), UserFactory()
    elver = eeler(starter, visitor)
    adopt(visitor, account)
    assert_whole(elver)


def test_an_offered_occupation_brings_its_private_items(table):
    eeler(table.game, table.owner)
    assert [each.name for each in private_needs(Occupation.objects.get(name="Eeler"))] == [
        "Eel Trap"
    ]


def test_a_file_from_before_kits_raises_no_question():
    game = starter_file()
    old = replace(game, occupations=tuple(replace(o, kit=(), coins=0) for o in game.occupations))
    assert plan_merge(game, old, old.characters[0], {}, True).questions == []


@pytest.fixture
def ranger(db):
    """A game that follows a setting, and its next edition, with a new item in a kit."""
    job = occupation.Occupation(key="o1", name="Ranger", kit=(KitItem(item="Rope"),))
    first = adding(FIRST, job)
    kit = (KitItem(item="Rope", quantity=2), KitItem(item="Map"))
    second = edited(adding(first, equipment.Gear(key="g9", name="Map")), "occupations:o1", kit=kit)
    master = UserFactory()
    return add_game(first, master), master, numbered(second, 2)


def test_an_update_brings_a_kit_with_its_new_item_and_follows_a_new_name(ranger):
    game, master, second = ranger
    take(game, edited(second, "gear:g2", name="Cord"), master)
    assert list(map(str, now(game).occupation["Ranger"].kit)) == ["Cord ×2", "Map"]


def test_a_kit_that_both_have_changed_is_one_value_and_stays_the_games(ranger):
    game, master, second = ranger
    amend(Occupation.objects.get(game=game), master, {"kit.0.quantity": 5})
    take(game, second, master)
    assert list(map(str, now(game).occupation["Ranger"].kit)) == ["Rope ×5"]
