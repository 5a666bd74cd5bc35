"""Random edits to a small setting, from few names and numbers, so that two sides often meet."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.abilities import Ability, TemplateAbility
from rules.campaign import Note
from rules.editions.fitting import misfits
from rules.editions.places import by_place, list_of, shelf_of, with_parts
from rules.equipment import Armor, Gear, NaturalWeapon, Weapon
from rules.occupation import Occupation, Requirement
from rules.references import references_in
from rules.ruleset import Ruleset
from rules.traits import Effect, Trait
from tests.publishing.worlds import FIRST, edited, without

NAMES = ("Ash", "ASH", "Birch", "Cedar", "Rope", "Shot", "Guns", "Rifle", "The land")
LIMBS = ("Hands", "Claws", "Tail")
OFTEN = ("abilities", "templates")  # Most can go wrong with these.
BLANKS = {
    "abilities": Ability(name=""),
    "traits": Trait(name=""),
    "templates": replace(FIRST.templates[0], abilities=(), key=None),
    "occupations": Occupation(name=""),
    "gear": Gear(name=""),
    "weapons": Weapon(name=""),
    "armor": Armor(name="", cover=3, absorption=2),
    "notes": Note(name="", shared=True, chapter=True),
}
HOUSE_RULES = {
    "budget": (25, 30, 40),
    "cp_unit": (1, 10, 100),
    "walk_above": (2, 4, 6),
    "stop_above": (3, 5, 7),
    "min_occupations": (0, 2),
    "max_occupations": (None, 1),
}
START = replace(
    FIRST,
    traits=(Trait(key="r1", name="Keen", effects=(Effect(ability="Guns", amount=1),)),),
    occupations=(
        Occupation(key="o1", name="Scout", requires=(Requirement(any_of=("Running",), level=1),)),
    ),
    notes=(*FIRST.notes, replace(BLANKS["notes"], key="n3", name="Its wars")),
)


class Edit(NamedTuple):
    act: str  # change, add, delete, rules, cover or order
    place: str = ""
    what: object = None


def _some(chance, parts, most=2):
    names = [each.name for each in parts]
    return tuple(chance.sample(names, chance.randint(0, min(most, len(names)))))


def _options(game, listed_in, chance):
    """For each field that may be edited, a value."""
    pick = chance.choice
    abilities = _some(chance, game.abilities)
    ability, traits = next(iter(abilities), None), _some(chance, game.traits)
    mass = pick((0, 2, Fraction(1, 3)))
    limbs = chance.sample(LIMBS, chance.randint(0, 3))
    usual = {"name": pick(NAMES), "description": pick(("", "Old.", "New."))}
    if listed_in == "notes":
        return usual | {"shared": pick((True, False))}
    own = {
        "abilities": {
            "role": pick((None, "running", "strength")),
            "disability": pick((True, False)),
        },
        "traits": {"effects": tuple(Effect(ability=each, amount=1) for each in abilities)},
        "templates": {
            "abilities": tuple(
                TemplateAbility(ability=each, modifier=pick((-2, 1))) for each in abilities
            ),
            "natural_weapons": tuple(NaturalWeapon(name=n, reach=pick((0, 1))) for n in limbs),
            "traits": traits,
        },
        "occupations": {
            "requires": (Requirement(any_of=abilities, level=1),) if abilities else (),
            "templates": _some(chance, game.templates),
        },
        "gear": {"mass": mass, "traits": traits},
        "weapons": {"ability": ability, "ammunition": next(iter(_some(chance, game.gear)), None)},
        "armor": {"mass": mass},
    }
    return usual | {"retired": pick((True, False))} | own[listed_in]


def _any_edit(game, chance):
    act = chance.choice(["change"] * 10 + ["add"] * 4 + ["delete"] * 3 + ["rules", "rules", ""])
    places = [place for place, _ in by_place(game)]
    if act == "rules":
        option = chance.choice([*HOUSE_RULES, "preset"])
        options = game.rules.house_rules | {"preset": game.rules.preset}
        options[option] = chance.choice(HOUSE_RULES.get(option, ("basic", "hack-and-slash")))
        return Edit(act, what=Ruleset.of(**options))
    if act == "add" or not places:
        listed_in = chance.choice([*BLANKS, "abilities", "gear"])
        values = _options(game, listed_in, chance)
        values = {k: v for k, v in values.items() if k == "name" or chance.random() < 0.4}
        return Edit("add", listed_in, replace(BLANKS[listed_in], **values))
    place = chance.choice(places + 2 * [each for each in places if list_of(each) in OFTEN])
    if act == "change":
        values = _options(game, list_of(place), chance)
        return Edit(act, place, dict([chance.choice(list(values.items()))]))
    if act == "delete":
        return Edit(act, place)
    if chance.random() < 0.3:
        return Edit("cover", what={"description": chance.choice(("Dry.", "Wet."))})
    notes = [place for place in places if list_of(place) == "notes"]
    return Edit("order", what=chance.sample(notes, len(notes)))


def applied(game, edit, key):
    """What it adds has this key."""
    act, place, what = edit
    if act == "change":
        return edited(game, place, **what)
    if act == "add":
        return replace(game, **{place: (*getattr(game, place), replace(what, key=key))})
    if act == "delete":
        return without(game, place)
    if act == "order":
        parts = dict(by_place(game))
        return with_parts(
            game, {p: parts[p] for p in [*(p for p in parts if p not in what), *what]}
        )
    return replace(game, **({"rules": what} if act == "rules" else what))


def random_edit(game, chance):
    """One that the site would allow."""
    while True:
        edit, parts = _any_edit(game, chance), dict(by_place(game))
        if edit.act == "delete":
            name = shelf_of(edit.place), parts[edit.place].name
            if any(name in references_in(each) for each in parts.values()):
                continue
        if not any(misfits(applied(game, edit, "trial"))):
            return edit
