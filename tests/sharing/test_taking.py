from dataclasses import replace

import pytest

from characters.models import Ability, Character, Game, Template
from characters.sharing.links import set_shared, shared_path
from characters.storage.catalogue import catalogue_for
from characters.storage.copier import add_entries
from characters.storage.record import amend
from characters.storage.sheets import sheet_of, sheets_to_hand_out
from characters.web import limits
from rules import abilities
from rules.character import Adjustment
from rules.equipment import Gear
from rules.occupation import Occupation
from tests.factories import CharacterFactory, UserFactory, starter_file
from tests.fixtures import client_for

MOTH = replace(starter_file().template["Sprite"], name="Moth")
GLOW = abilities.Ability(name="Glow")
BLESSED = Adjustment(to="power", amount=1, note="Blessed")


def take(subject, user):
    set_shared(subject, subject.owner, shared=True)
    response = client_for(user).post(f"{shared_path(subject)}copy/")
    copy = type(subject).objects.latest("pk")
    assert copy != subject
    assert response.url == copy.get_absolute_url()
    return copy


def frozen(template):
    return catalogue_for(template).entry("templates", template.pk)


def test_a_stranger_s_copy_shares_nothing_with_its_original(table, picture):
    wren = CharacterFactory(
        game=table.game, owner=table.owner, inventory=["Sword"], notes="A spy", portrait=picture
    )
    copy = take(wren, table.stranger)

    assert copy.game != table.game
    assert copy.game.is_run_by(table.stranger)
    assert (copy.owner, copy.share) == (table.stranger, None)
    taken, original = sheets_to_hand_out([copy, wren], with_notes=[copy.pk])
    assert taken.character == original.character
    assert copy.portrait.character == copy
    assert copy.template.game == copy.inventory.get().item.game == copy.game
    assert [each.author for each in copy.changes.all()] == [table.stranger]


def test_a_fellow_player_s_copy_stays_in_the_game_without_rulings(table):
    ogre = CharacterFactory(game=table.game, owner=table.master, npc=True, adjustments=(BLESSED,))
    copy = take(ogre, table.fellow)
    assert (copy.game, copy.owner) == (table.game, table.fellow)
    assert (copy.npc, sheet_of(copy).character.adjustments) == (False, ())


def test_taking_a_copy_makes_a_visitor_who_can_build_in_the_starter_game(starter):
    wren = CharacterFactory(game=starter, adjustments=(BLESSED,), notes="A spy")
    copy = take(wren, None)
    assert copy.game == starter
    assert copy.owner.is_visitor
    assert sheet_of(copy).character == replace(sheet_of(wren).character, notes="")


@pytest.mark.parametrize(
    ("private", "choices"),
    [
        (MOTH, {"template": "Moth"}),
        (GLOW, {"abilities": {"Glow": 1}}),
        (GLOW, {"adjustments": (Adjustment(ability="Glow", amount=1, note="Charmed"),)}),
        (Gear(name="Locket"), {"inventory": ["Locket"]}),
        (Gear(name="Sword"), {"inventory": ["Sword (2)"]}),
        (Occupation(name="Howler"), {"occupations": ("Howler",)}),
    ],
)
def test_what_needs_something_private_goes_to_a_game_of_the_reader_s_own(table, private, choices):
    add_entries(table.game, [private], table.owner, owner=table.owner)
    wren = CharacterFactory(game=table.game, owner=table.owner, **choices)
    copy = take(wren, table.fellow)
    assert copy.game != table.game
    assert sheet_of(copy).character == sheet_of(wren).character
    assert take(wren, table.owner).game == table.game


def test_nothing_is_copied_into_an_archived_game(table):
    amend(table.game, table.master, {"archived": True})
    assert take(table.character, table.fellow).game != table.game


def test_the_longest_name_still_makes_a_game(table):
    amend(table.character, table.owner, {"name": "W" * 100})
    assert take(table.character, table.stranger).game.name == "W" * 93 + "’s game"


def test_a_private_template_is_copied_privately_under_a_free_name(starter):
    designer, reader = UserFactory.create_batch(2)
    (moth,) = add_entries(starter, [MOTH], designer, owner=designer)
    first, second = take(moth, reader), take(moth, reader)
    assert (first.game, first.owner, first.share) == (starter, reader, None)
    assert (frozen(first), second.name) == (MOTH, "Moth (2)")


@pytest.mark.parametrize("reader", ["fellow", "stranger"])
def test_a_template_brings_the_private_ability_that_it_needs_and_no_other(table, reader):
    glowing = replace(MOTH, abilities=(abilities.TemplateAbility(ability="Glow", modifier=1),))
    private = [GLOW, replace(GLOW, name="Secret"), glowing]
    *_, moth = add_entries(table.game, private, table.owner, owner=table.owner)
    copy = take(moth, getattr(table, reader))
    assert frozen(copy) == glowing
    assert copy.game.is_run_by(getattr(table, reader))
    assert list(Template.objects.filter(game=copy.game)) == [copy]
    names = set(Ability.objects.filter(game=copy.game).values_list("name", flat=True))
    assert names == {"Glow", *starter_file().ability}


def test_a_site_without_visitors_asks_the_reader_to_sign_in(client, table, settings):
    settings.VISITORS = False
    set_shared(table.character, table.owner, shared=True)
    path = shared_path(table.character)
    assert f'?next={path}">Sign in to take a copy' in client.get(path).text
    assert "sign-in" in client.post(f"{path}copy/").url
    assert Character.objects.count() == 1


def test_copies_count_against_the_limit_on_making_things(table, monkeypatch):
    monkeypatch.setitem(limits.CREATIONS_AN_HOUR, "member", 1)
    take(table.character, table.stranger)
    again = client_for(table.stranger).post(f"{shared_path(table.character)}copy/")
    assert (again.status_code, Game.objects.run_by(table.stranger).count()) == (429, 1)
