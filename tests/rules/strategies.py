"""Any game that can be stored, drawn from the ranges that its fields declare."""

from dataclasses import replace
from fractions import Fraction

from hypothesis import strategies as st

from rules import kinds
from rules.abilities import ROLES, Ability, TemplateAbility
from rules.character import ADJUSTABLE, WIELDED, Adjustment, Build, Character, InventoryEntry
from rules.equipment import Armor, Gear, NaturalArmor, NaturalWeapon, Weapon
from rules.game import Game
from rules.numbers import exact
from rules.occupation import Occupation, Requirement
from rules.parts import kinds_of
from rules.ruleset import Ruleset
from rules.spelling import LARGEST
from rules.template import Template

ABILITIES = ("A", "B", "C", "D", "E", "F")
LIMBS = ("Hand", "Tail", "Horn")
ability_names = st.sampled_from(ABILITIES)


def amounts(kind):
    least = -LARGEST if kind.least is None else kind.least
    most = LARGEST if kind.most is None else kind.most
    low, high = max(least, -10), min(most, 16)
    usual = st.integers(low, high) | st.sampled_from([least, most])
    if not isinstance(kind, kinds.Count):
        usual |= st.integers(low * 42, high * 42).map(lambda n: exact(Fraction(n, 42)))
    return usual.filter(lambda n: n > least) if kind.above_least else usual


def values(kind):
    """None for a kind whose values depend on the rest of the game."""
    if isinstance(kind, kinds.Amount):
        drawn = amounts(kind)
    elif isinstance(kind, kinds.Flag):
        drawn = st.booleans()
    elif isinstance(kind, kinds.Choices):
        drawn = some(st.sampled_from(list(kind.options)), kind.most)
    elif isinstance(kind, kinds.Choice):
        drawn = st.sampled_from(list(kind.options))
    elif isinstance(kind, kinds.Amounts):
        drawn = some(amounts(kind.each), 3, least=1)
    elif isinstance(kind, kinds.Span):
        end = amounts(kinds.Amount(kind.label))
        drawn = st.tuples(end, end).map(sorted).map(tuple)
    else:
        return None
    return st.none() | drawn if kind.null else drawn


def some(things, most, least=0, by=lambda thing: thing):
    return st.lists(things, min_size=least, max_size=most, unique_by=by).map(tuple)


def parts(part, named=None, **given):
    drawn = {name: values(kind) for name, kind in kinds_of(part).items()}
    drawn |= {"name": st.sampled_from(named)} if named else {}
    return st.builds(part, **{name: s for name, s in drawn.items() if s is not None} | given)


def by_name(thing):
    return thing.name


skills = st.none() | ability_names
rulesets = parts(Ruleset).filter(lambda rules: not list(rules.clashes()))
abilities = st.tuples(
    *(
        parts(Ability, [name], role=st.sampled_from([role, None]))
        for name, role in zip(ABILITIES, [*ROLES, None], strict=True)
    )
)
templates = parts(
    Template,
    ["Beast"],
    abilities=some(parts(TemplateAbility, ability=ability_names), 4, by=lambda row: row.ability),
    natural_weapons=some(parts(NaturalWeapon, LIMBS, ability=skills), 2, by=by_name),
    natural_armor=some(parts(NaturalArmor, ["Hide"]), 1),
)
occupations = parts(
    Occupation,
    ["Job"],
    requires=some(parts(Requirement, any_of=some(ability_names, 2, least=1)), 2),
)
adjustments = parts(
    Adjustment, to=st.sampled_from(list(ADJUSTABLE)), note=st.just("Spell")
) | parts(Adjustment, to=st.none(), ability=ability_names, note=st.just("Spell"))
entries = st.one_of(
    parts(InventoryEntry, item=st.just(name), state=st.sampled_from(kind.states))
    for name, kind in {"Axe": Weapon, "Bow": Weapon, "Mail": Armor, "Pack": Gear}.items()
)
characters = parts(
    Character,
    ["Ada"],
    template=st.just("Beast"),
    abilities=st.dictionaries(ability_names, amounts(kinds.Level("Levels"))),
    occupations=some(st.just("Job"), 1),
    inventory=some(entries, 5, by=lambda row: row.state if row.state in WIELDED else row),
    build=parts(Build),
    lost=st.dictionaries(st.sampled_from(LIMBS), st.integers(1, 3)),
    adjustments=some(adjustments, 2),
)
games = st.builds(
    Game,
    name=st.just("Any"),
    rules=rulesets,
    abilities=abilities,
    templates=st.tuples(templates),
    occupations=st.tuples(occupations),
    weapons=st.tuples(*(parts(Weapon, [name], ability=skills) for name in ("Axe", "Bow"))),
    armor=st.tuples(parts(Armor, ["Mail"])),
    gear=st.tuples(parts(Gear, ["Pack"])),
    characters=st.tuples(characters),
)


def carrying_more(game, mass):
    (character,) = game.characters
    inventory = (*character.inventory, InventoryEntry(item="More"))
    return replace(
        game,
        gear=(*game.gear, Gear(name="More", mass=mass)),
        characters=(replace(character, inventory=inventory),),
    )
