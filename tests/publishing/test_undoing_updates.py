from dataclasses import replace

import pytest

from characters.models import Ability, Gear, Note, Portrait, TakenUpdate, Template, Weapon
from characters.operations import updates
from characters.operations.removal import delete_unused
from characters.storage.book import put_in_order
from characters.storage.copier import add_entries, add_game
from characters.storage.record import amend
from rules import abilities, campaign, equipment
from rules.game import Game, Imprint
from rules.spelling import Refused
from tests.factories import CharacterFactory, UserFactory
from tests.publishing.states import picture, state_of
from tests.publishing.worlds import FIRST, adding, edited, now, numbered, take

pytestmark = pytest.mark.django_db
TENT = equipment.Gear(key="g3", name="Tent", mass=5)
CAMP = numbered(adding(FIRST, TENT), 2)
PACK = Game(name="Camping", setting=Imprint(id="camp", edition=1), gear=(TENT,))


@pytest.fixture
def game():
    return add_game(FIRST, UserFactory())


def stored(model, game, name):
    return model.objects.get(game=game, name=name)


def gear(game):
    return {each.name: "retired" if each.retired else each.mass for each in now(game).gear}


def test_a_value_that_was_changed_since_is_left_and_named(game):
    taken = take(game, numbered(edited(FIRST, "weapons:w1", reach=70, mass=3), 2))
    amend(stored(Weapon, game, "Rifle"), None, {"reach": 80, "hands": 2})
    assert updates.undo(taken, None) == (["Rifle reach"], [])
    rifle = now(game).item["Rifle"]
    assert (rifle.reach, rifle.mass, rifle.hands) == (80, 0, 2)


def test_a_value_stays_if_the_old_one_names_what_has_been_deleted(game):
    taken = take(game, numbered(edited(FIRST, "weapons:w1", ammunition="Rope"), 2))
    delete_unused([stored(Gear, game, "Shot")], game.game_masters()[0])
    assert updates.undo(taken, None) == (["Rifle ammunition"], [])


def test_what_is_in_use_is_retired_with_all_that_it_needs_and_is_known_again(game):
    second = adding(CAMP, equipment.Weapon(key="w2", name="Catapult", ammunition="Tent"))
    taken = take(game, second)
    CharacterFactory(game=game, inventory=["Catapult"])
    assert updates.undo(taken, None) == ([], ["Tent", "Catapult"])
    assert gear(game) == {"Shot": 0, "Rope": 2, "Tent": "retired"}
    assert not any(line.clashes for line in updates.plan(game, second).update.lines)
    take(game, second)
    assert gear(game) == {"Shot": 0, "Rope": 2, "Tent": 5}


def test_what_is_kept_gives_way_to_an_old_name_and_role(game):
    second = edited(FIRST, "abilities:a1", name="Jogging", role=None)
    second = adding(second, abilities.Ability(key="a3", name="Running", role="running"))
    taken = take(game, numbered(second, 2))
    CharacterFactory(game=game, abilities={"Running": 1})
    assert updates.undo(taken, None) == ([], ["Running (2)"])
    roles = {each.name: each.role for each in now(game).abilities}
    assert roles == {"Running": "running", "Guns": None, "Running (2)": None}


def test_a_new_chapter_that_was_edited_becomes_secret(game):
    wars = campaign.Note(key="n3", name="Its wars", shared=True, chapter=True)
    taken = take(game, numbered(adding(FIRST, wars), 2))
    amend(stored(Note, game, "Its wars"), None, {"description": "Ours."})
    assert updates.undo(taken, None) == ([], ["Its wars"])
    assert now(game).notes[2] == replace(wars, shared=False, description="Ours.")


def test_what_was_written_in_a_removed_chapter_is_not_revealed(game):
    taken = take(game, numbered(replace(FIRST, notes=()), 2))
    amend(stored(Note, game, "The land"), None, {"description": "The mayor did it."})
    assert updates.undo(taken, None).left == ["The land, which stays secret"]
    assert [each.name for each in now(game).chapters] == ["Its people"]


def test_an_order_that_was_changed_since_is_left_and_named(game):
    wars = campaign.Note(key="n3", name="Its wars", shared=True, chapter=True)
    take(game, numbered(adding(FIRST, wars), 2))
    taken = take(game, numbered(replace(FIRST, notes=(wars, *FIRST.notes)), 3))
    put_in_order(list(game.notes.chapters())[::-1])
    assert updates.undo(taken, None).left == ["The order of the chapters"]
    assert [each.name for each in now(game).chapters] == ["Its people", "The land", "Its wars"]


def test_it_is_refused_while_an_old_name_is_taken(game):
    taken = take(game, numbered(edited(FIRST, "gear:g2", name="Line"), 2))
    add_entries(game, [equipment.Gear(name="Rope")], None)
    before = state_of(game)
    with pytest.raises(Refused, match="Two of the items would be named “Rope”"):
        updates.undo(taken, None)
    assert state_of(game) == before


@pytest.mark.parametrize("private", [False, True])
def test_it_is_refused_while_a_template_rules_out_an_old_disability(private):
    game = add_game(edited(FIRST, "abilities:a2", disability=True), owner := UserFactory())
    taken = take(game, numbered(edited(FIRST, "abilities:a2", name="Firearms"), 2))
    rows = (abilities.TemplateAbility(ability="Firearms", modifier=-2),)
    ox = replace(FIRST.templates[0], name="Ox", abilities=rows)
    add_entries(game, [ox], owner, owner=owner if private else None)
    with pytest.raises(Refused, match="disability"):
        updates.undo(taken, None)
    assert not stored(Ability, game, "Firearms").disability


def test_updates_are_undone_once_each_and_the_latest_first(game):
    before = state_of(game)
    second, third = take(game, CAMP), take(game, numbered(edited(CAMP, "gear:g3", mass=6), 3))
    with pytest.raises(Refused, match="since taken Dust, edition 3"):
        updates.undo(second, None)
    for taken in (third, second):
        assert updates.undo(taken, None) == ([], [])
    assert state_of(game) == before
    with pytest.raises(Refused, match="already been undone"):
        updates.undo(second, None)


def test_what_a_later_undo_kept_is_still_known_after_an_earlier_one(game):
    second, third = take(game, numbered(FIRST, 2)), take(game, numbered(CAMP, 3))
    CharacterFactory(game=game, inventory=["Tent"])
    for taken in (third, second):
        updates.undo(taken, None)
    take(game, numbered(CAMP, 3))
    assert gear(game)["Tent"] == 5


def test_what_another_setting_offers_stays_on_offer(game):
    taken = take(game, CAMP)
    take(game, PACK)
    assert updates.undo(taken, None) == ([], [])
    take(game, numbered(edited(PACK, "gear:g3", mass=6), 2))
    assert gear(game) == {"Shot": 0, "Rope": 2, "Tent": 6}


def test_two_settings_are_undone_in_either_order(game):
    before = state_of(game)
    steps = take(game, numbered(edited(FIRST, "gear:g2", mass=3), 2)), take(game, PACK)
    for taken in steps:
        assert updates.undo(taken, None) == ([], [])
    assert state_of(game) == before


@pytest.mark.database
def test_going_to_and_fro_stores_each_picture_once(game):
    second = edited(
        replace(FIRST, portrait=picture("red")), "templates:t1", portrait=picture("blue")
    )
    for _ in range(3):
        taken = take(game, numbered(second, 2))
        assert now(game).portrait
        assert stored(Template, game, "Human").portrait
        updates.undo(taken, None)
        assert (now(game).portrait, now(game).templates[0].portrait) == (None, None)
    assert (Portrait.objects.count(), TakenUpdate.objects.count()) == (2, 0)


def test_only_the_last_few_updates_can_be_undone(game):
    for number in range(2, updates.MOST_UNDONE + 4):
        take(game, numbered(FIRST, number))
    assert TakenUpdate.objects.count() == updates.MOST_UNDONE
