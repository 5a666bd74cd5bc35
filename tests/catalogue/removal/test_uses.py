import pytest
from django.apps import apps
from django.db import models

from characters.models import Character, Encounter, Entry, Occupation, Stash, Tracked, Trait, Weapon
from characters.models.fields import ExactJSONField
from characters.operations.encounters import bring_in, prepare
from characters.storage.copier import add_entries
from characters.storage.fights import StoredFight
from characters.storage.record import amend
from characters.storage.references import walk_of
from characters.storage.uses import USERS, places, uses_of
from rules import abilities, equipment, occupation, template, traits
from rules.character import Adjustment, Waiver
from tests.catalogue.removal.pages import delete_url, entry, words
from tests.factories import CharacterFactory, StashFactory, UserFactory
from tests.fixtures import client_for

pytestmark = pytest.mark.database

# Columns that could hold an entry's id, and why what they hold is no use of it.
NO_USE = {
    "a part of the entry itself": "Effect.trait Requirement.occupation TemplateAbility.template "
    "KitItem.occupation NaturalWeapon.template NaturalArmor.template Portrait.template "
    "Weapon.item_ptr Armor.item_ptr Gear.item_ptr",
    "the past": "Change.old Change.new Step.before Step.order Step.lines Transfer.goods "
    "Transfer.rows Transfer.told Character.snapshot Character.alterations Receipt.answer "
    "TakenUpdate.former TakenUpdate.paths TakenUpdate.added",
    "a link, which tells an update that its entry was deleted": "Following.links",
    "no entry's id": "Ability.allowed_levels Armor.special_against NaturalArmor.special_against "
    "Template.mass Template.height Character.build Character.tags Game.rules Encounter.state "
    "Combatant.standing User.former_ids Edition.rules TakenUpdate.chapters",
}


def test_every_column_that_could_name_an_entry_is_looked_in_or_accounted_for():
    def name_of(field):
        return f"{field.model.__name__}.{field.name}"

    could = {
        name_of(field)
        for model in apps.get_app_config("characters").get_models()
        for field in model._meta.local_concrete_fields
        if isinstance(field, ExactJSONField | models.JSONField)
        or (field.is_relation and issubclass(field.related_model, Entry))
    }
    looked_in = {name_of(each.table._meta.get_field(each.column)) for each in places()}
    assert could - looked_in == set(" ".join(NO_USE.values()).split())


def test_whatever_has_a_document_that_names_entries_is_a_user():
    for model in apps.get_app_config("characters").get_models():
        if issubclass(model, Tracked) and hasattr(model, "part") and model not in USERS:
            assert not any(walk_of(model, name)[0] for name in model.kinds()), model


ODD = "Odd"
BODY = {"speed": 2, "agility": 5, "absorption": 5, "power": 8}
ABILITY, TRAIT = abilities.Ability(name=ODD), traits.Trait(name=ODD)
GEAR, SPECIES = equipment.Gear(name=ODD), template.Template(name=ODD, **BODY)


@pytest.mark.parametrize(
    ("made", "choices"),
    [
        (ABILITY, {"abilities": {ODD: 1}}),
        (ABILITY, {"adjustments": (Adjustment(ability=ODD, amount=1, note="Blessed"),)}),
        (ABILITY, {"waivers": (Waiver(problem="level_limit", about=ODD, note="Agreed"),)}),
        (TRAIT, {"traits": (ODD,)}),
        (GEAR, {"inventory": [ODD]}),
        (SPECIES, {"template": ODD}),
        (occupation.Occupation(name=ODD), {"occupations": (ODD,)}),
    ],
)
def test_a_character_uses_what_it_names_even_from_the_trash(table, made, choices):
    (odd,) = add_entries(table.game, [made], None)
    assert uses_of(odd) == {}
    ada = CharacterFactory(game=table.game, owner=table.owner, **choices)
    amend(ada, None, {"trashed": True})
    assert uses_of(odd) == {Character: {ada.pk}}


@pytest.mark.parametrize(
    ("made", "user", "model"),
    [
        (ABILITY, equipment.Weapon(name="User", ability=ODD), Weapon),
        (GEAR, equipment.Weapon(name="User", ammunition=ODD), Weapon),
        (TRAIT, equipment.Weapon(name="User", traits=(ODD,)), Weapon),
        (SPECIES, occupation.Occupation(name="User", templates=(ODD,)), Occupation),
        (
            ABILITY,
            occupation.Occupation(
                name="User", requires=(occupation.Requirement(any_of=("Art", ODD), level=1),)
            ),
            Occupation,
        ),
        (
            ABILITY,
            traits.Trait(name="User", effects=(traits.Effect(ability=ODD, amount=1),)),
            Trait,
        ),
    ],
)
def test_a_private_entry_uses_what_it_names(table, made, user, model):
    (odd,) = add_entries(table.game, [made], None)
    (private,) = add_entries(table.game, [user], table.owner, owner=table.owner)
    assert uses_of(odd) == {model: {private.pk}}


def test_a_lost_limb_a_state_of_play_a_stash_and_an_encounter_are_uses(table):
    goblin, whip = entry(table.game, "templates", "Goblin"), entry(table.game, "weapons", "Whip")
    ada = CharacterFactory(game=table.game, owner=table.owner, template="Goblin", lost={"Bite": 1})
    amend(ada, None, {"template": table.character.template_id, "play.swung": ((whip.pk, 1),)})
    hoard = StashFactory(game=table.game, inventory=["Whip"])
    stored = StoredFight(prepare(table.game, "The ford", table.master))
    bring_in(stored, [goblin], 1, hidden=False)
    stored.save(table.master, "Add")
    assert uses_of(goblin) == {Character: {ada.pk}, Encounter: {stored.encounter.pk}}
    assert uses_of(whip) == {Character: {ada.pk}, Stash: {hoard.pk}}


def test_what_the_asker_may_not_see_is_only_counted(starter):
    clerk, player = UserFactory(is_staff=True), UserFactory()
    (odd,) = add_entries(starter, [ABILITY], None)
    CharacterFactory(game=starter, owner=player, name="Secret Sam", abilities={ODD: 1})
    CharacterFactory(game=starter, owner=clerk, name="Own Olga", abilities={ODD: 1})
    add_entries(starter, [equipment.Weapon(name="Secret Saw", ability=ODD)], player, owner=player)
    page = words(client_for(clerk).get(delete_url(odd)))
    assert "2 characters: Own Olga, and 1 that you cannot see" in page
    assert "1 weapon that you cannot see" in page
    assert "Secret" not in page
