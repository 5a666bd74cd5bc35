"""A small setting in editions, and games that follow it."""

from dataclasses import replace

from characters.models import Game
from characters.operations import updates
from characters.storage.keyed import KEYED, keyed_game
from rules import game
from rules.abilities import Ability, TemplateAbility
from rules.campaign import Note
from rules.editions.places import by_place, with_parts
from rules.equipment import Gear, NaturalWeapon, Weapon
from rules.game import Imprint
from rules.references import SHELVES, renamed
from rules.template import Template

FIRST = game.Game(
    name="Dust",
    setting=Imprint(id="dust", edition=1),
    abilities=(Ability(key="a1", name="Running", role="running"), Ability(key="a2", name="Guns")),
    templates=(
        Template(
            key="t1",
            name="Human",
            speed=2,
            agility=5,
            absorption=5,
            power=8,
            abilities=(TemplateAbility(ability="Running", modifier=1),),
            natural_weapons=(NaturalWeapon(name="Hands", quantity=2, dexterity=0),),
        ),
    ),
    gear=(Gear(key="g1", name="Shot"), Gear(key="g2", name="Rope", mass=2)),
    weapons=(
        Weapon(key="w1", name="Rifle", kind="gun", ability="Guns", reach=50, ammunition="Shot"),
    ),
    notes=(
        Note(key="n1", name="The land", shared=True, chapter=True),
        Note(key="n2", name="Its people", shared=True, chapter=True),
    ),
)


def edited(file, place, **values):
    """With other values at a place such as "weapons:w1". What refers to it follows a new name."""
    parts = dict(by_place(file))
    old = SHELVES.get(place.partition(":")[0]), parts[place].name
    parts[place] = replace(parts[place], **values)

    def follow(shelf, name):
        return parts[place].name if (shelf, name) == old else name

    return with_parts(file, {each: renamed(part, follow) for each, part in parts.items()})


def adding(file, *parts):
    for each in parts:
        listed_in = next(name for name, model in KEYED.items() if model.part is type(each))
        file = replace(file, **{listed_in: (*getattr(file, listed_in), each)})
    return file


def without(file, place):
    return with_parts(file, {each: part for each, part in by_place(file) if each != place})


def numbered(file, number):
    return replace(file, setting=replace(file.setting, edition=number))


def take(stored, edition, author=None, answers=None):
    return updates.take(updates.plan(stored, edition, answers), author)


def now(stored):
    return keyed_game(Game.objects.get(pk=stored.pk))
