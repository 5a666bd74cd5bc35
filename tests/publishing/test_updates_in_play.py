"""What an update means for the characters, and for what only some people can see."""

from dataclasses import replace

import pytest

from characters.models import Game, Gear, Note
from characters.operations import updates
from characters.operations.removal import merge_into
from characters.storage.catalogue import catalogue_of
from characters.storage.copier import add_entries, add_game
from characters.storage.drafts import CharacterDraft
from characters.storage.record import amend
from characters.storage.updating import catalogue_after
from rules import equipment
from rules.abilities import TemplateAbility
from rules.character import Waiver
from rules.editions.lines import THEIRS
from rules.editions.places import by_place, with_parts
from rules.equipment import NaturalWeapon
from rules.game import MOST_FOLLOWED, Imprint
from rules.spelling import Refused
from rules.traits import Trait
from tests import holders
from tests.factories import CharacterFactory, UserFactory
from tests.play.encounters.seats import FISTS, HIT, Ambush
from tests.publishing.states import choices_in, picture, state_of
from tests.publishing.worlds import FIRST, adding, edited, now, numbered, take, without

pytestmark = pytest.mark.django_db
HANDS, CLAWS = FIRST.templates[0].natural_weapons[0], NaturalWeapon(name="Claws", reach=1)
TAIL = NaturalWeapon(name="Tail", power=2)


@pytest.fixture
def game():
    return add_game(FIRST, UserFactory())


def with_limbs(number, *limbs):
    return numbered(edited(FIRST, "templates:t1", natural_weapons=limbs), number)


def lost_by(character, planned=None):
    """As it is, or as the preview of a plan has it."""
    draft = holders.now(character)
    if planned:
        after = catalogue_after(planned.update, catalogue_of(planned.stored))
        draft = CharacterDraft(draft.subject, draft.doc, after(draft.catalogue))
    return dict(draft.alone.lost)


@pytest.mark.parametrize(
    ("limbs", "lost"),
    [
        ((TAIL, CLAWS, replace(HANDS, reach=1)), {"Hands": 1, "Claws": 1}),
        ((HANDS, replace(CLAWS, name="Talons")), {"Hands": 1, "Talons": 1}),
        ((HANDS, replace(CLAWS, name="CLAWS", reach=2)), {"Hands": 1, "CLAWS": 1}),
        ((replace(HANDS, name="Paws", dexterity=-1), CLAWS), {"Paws": 1, "Claws": 1}),
        ((HANDS, TAIL), {"Hands": 1}),
    ],
)
def test_a_lost_limb_stays_lost_and_no_other_is(limbs, lost):
    game = add_game(with_limbs(1, HANDS, CLAWS), UserFactory())
    wren = CharacterFactory(game=game, lost={"Hands": 1, "Claws": 1})
    before, planned = state_of(game), updates.plan(game, with_limbs(2, *limbs))
    assert lost_by(wren, planned) == lost
    taken = updates.take(planned, None)
    assert (lost_by(wren), choices_in(game)) == (lost, before["choices"])
    updates.undo(taken, None)
    assert state_of(game) == before


def test_a_new_limb_is_not_taken_for_one_that_was_lost_and_removed(game):
    take(game, with_limbs(2, HANDS, CLAWS))
    wren = CharacterFactory(game=game, lost={"Claws": 1})
    take(game, with_limbs(3, HANDS))
    planned = updates.plan(game, with_limbs(4, HANDS, TAIL))
    assert lost_by(wren, planned) == {}
    updates.take(planned, None)
    assert lost_by(wren) == {}


def test_waivers_spent_uses_and_goods_follow_new_names_and_outlast_removal():
    first = adding(FIRST, Trait(key="r1", name="Lucky", uses=3))
    game = add_game(first, UserFactory())
    waiver = Waiver(problem="level_limit", about="Guns", note="A prodigy.")
    choices = {"traits": ("Lucky",), "uses_spent": {"Lucky": 2}, "waivers": (waiver,)}
    wren = CharacterFactory(game=game, abilities={"Guns": 9}, inventory=["Rope"], **choices)
    second = edited(edited(first, "traits:r1", name="Blessed"), "abilities:a2", name="Firearms")
    take(game, numbered(without(second, "gear:g2"), 2))
    after = holders.now(wren).frozen
    assert (after.uses_spent, after.abilities) == ({"Blessed": 2}, {"Firearms": 9})
    assert (after.waivers[0].about, after.inventory[0].item) == ("Firearms", "Rope")


def test_a_fight_goes_on_when_its_limbs_and_weapons_change(table):
    first = replace(now(table.game), setting=Imprint(id="road", edition=1))
    take(table.game, first)
    fight = Ambush(table)
    fight.start()
    fight.player.press(FISTS, "Thug 1", **HIT)
    before, parts = fight.state(), dict(by_place(first))
    for place, each in parts.items():
        if each.name == "Sword":
            parts[place] = replace(each, name="Blade")
        if each.name == "Human":
            limbs = tuple(replace(row, name=f"New {row.name}") for row in each.natural_weapons)
            parts[place] = replace(each, natural_weapons=limbs[::-1])
    take(table.game, numbered(with_parts(first, parts), 2))
    assert fight.state() == before
    assert "error" not in fight.player.press("Blade", "Thug 2", **HIT)
    for _ in range(2):
        assert "error" not in fight.master.undo()
    assert fight.wounds("Thug 1") == fight.wounds("Thug 2") == (0, 0)


def test_a_private_template_keeps_an_ability_from_becoming_a_disability(game):
    owner, rows = UserFactory(), (TemplateAbility(ability="Guns", modifier=-2),)
    add_entries(game, [replace(FIRST.templates[0], name="Ox", abilities=rows)], owner, owner=owner)
    second = numbered(edited(FIRST, "abilities:a2", disability=True), 2)
    [[offer]] = [line.offers for line in updates.plan(game, second, usual=THEIRS).update.lines]
    assert not offer.taken
    assert "private template" in offer.hindrance
    assert "Ox" not in offer.hindrance


def test_a_private_namesake_is_left_to_its_owner(game):
    owner = UserFactory()
    add_entries(game, [equipment.Gear(name="Tent", mass=1)], owner, owner=owner)
    wren = CharacterFactory(game=game, owner=owner, inventory=["Tent"])
    take(game, numbered(adding(FIRST, equipment.Gear(key="g3", name="Tent", mass=9)), 2))
    assert now(game).item["Tent"].mass == 9
    assert [held.item.mass for held in holders.now(wren).holdings] == [1]


def test_the_authors_values_never_land_on_what_an_entry_was_merged_into(game):
    shot, rope = Gear.objects.filter(game=game).order_by("pk")
    merge_into(shot, rope, game.game_masters()[0])
    take(game, numbered(edited(FIRST, "gear:g1", mass=7), 2))
    assert [(each.name, each.mass) for each in now(game).gear] == [("Rope", 2)]
    assert now(game).item["Rifle"].ammunition == "Rope"


def test_a_chapter_goes_on_following_after_a_stay_in_the_trash(game):
    amend(land := Note.objects.get(game=game, name="The land"), None, {"trashed": True})
    take(game, numbered(FIRST, 2))
    amend(land, None, {"trashed": False})
    take(game, numbered(edited(FIRST, "notes:n1", description="Dry."), 3))
    assert [each.description for each in now(game).chapters] == ["Dry.", ""]


def test_an_entry_that_two_settings_offer_is_retired_by_the_last_to_remove_it(game):
    pack = replace(FIRST, name="Ropes", setting=Imprint(id="ropes", edition=1))
    take(game, pack)
    take(game, numbered(without(FIRST, "gear:g2"), 2))
    assert not now(game).item["Rope"].retired
    take(game, numbered(without(pack, "gear:g2"), 2))
    assert now(game).item["Rope"].retired


def test_a_picture_is_a_value_like_any_other():
    def pictured(number, cover, human):
        file = edited(FIRST, "templates:t1", portrait=picture(human))
        return numbered(replace(file, portrait=picture(cover)), number)

    game = add_game(pictured(1, "red", "red"), UserFactory())
    assert updates.plan(game, pictured(2, "red", "red")).update.lines == []
    amend(game, None, {"portrait": None})
    second = updates.plan(game, pictured(2, "blue", "blue"))
    updates.take(second, None)
    assert [line.clashes for line in second.update.lines] == [True, False]
    assert now(game).portrait is None
    assert now(game).templates[0].portrait == second.edition.templates[0].portrait


def test_a_game_follows_only_so_many_settings(game):
    packs = [replace(FIRST, setting=Imprint(id=f"{n}", edition=1)) for n in range(MOST_FOLLOWED)]
    for pack in packs[1:]:
        take(game, pack)
    with pytest.raises(Refused, match="at most 5 settings"):
        updates.plan(game, packs[0])
    assert take(game, numbered(FIRST, 2))


def test_an_archived_game_stays_as_it_is(game):
    taken, planned = take(game, numbered(FIRST, 2)), updates.plan(game, numbered(FIRST, 3))
    amend(Game.objects.get(pk=game.pk), None, {"archived": True})
    with pytest.raises(Refused, match="has changed"):
        updates.take(planned, None)
    with pytest.raises(Refused, match="is archived"):
        updates.undo(taken, None)
