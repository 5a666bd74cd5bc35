"""Any game that can be stored, drawn from the ranges that its fields declare, and likely ones."""

from dataclasses import replace
from fractions import Fraction

from hypothesis import strategies as st

from rules import kinds
from rules.abilities import BODY_ROLES, Ability, TemplateAbility
from rules.character import WIELDED, Adjustment, Build, Character, InventoryEntry
from rules.equipment import WEAPON_KINDS, Armor, Gear, NaturalArmor, NaturalWeapon, Weapon
from rules.game import Game
from rules.numbers import exact
from rules.occupation import Occupation, Requirement
from rules.parts import Refs, kinds_of
from rules.ruleset import ENCUMBRANCE, PRESETS, Ruleset
from rules.spelling import LARGEST
from rules.template import Template
from rules.traits import ADJUSTABLE, Effect, Trait

ABILITIES = ("A", "B", "C", "D", "E", "F")
ROLE_OF = dict(zip(ABILITIES, [*BODY_ROLES, None], strict=True))
LIMBS = ("Hand", "Tail", "Horn")
TRAITS = ("Gift", "Flaw", "Knack")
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
    elif isinstance(kind, Refs) and kind.to == "traits":
        drawn = st.just(()) | some(st.sampled_from(TRAITS), 2)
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
    *(parts(Ability, [name], role=st.sampled_from([role, None])) for name, role in ROLE_OF.items())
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
effects = parts(Effect, to=st.sampled_from(list(ADJUSTABLE))) | parts(
    Effect, to=st.none(), ability=ability_names
)
traits = st.tuples(*(parts(Trait, [name], effects=some(effects, 2)) for name in TRAITS))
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
    traits=traits,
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


def _likely_game(random):
    """A game with numbers near each other's limits, and one partly built character in it."""

    def pick(*choices):
        return random.choice(choices)

    def rarely(times=6):
        return random.randrange(times) == 0

    def level(least, most):
        half = Fraction(1, 2) if rarely(4 if fractions else 80) else 0
        return min(most, random.randint(least, most) + half)

    def few(things, least, most):
        return tuple(random.sample(things, random.randint(least, min(most, len(things)))))

    fractions, fewest, power = rarely(3), pick(0, 0, 0, 1, 2), pick(0, 5, 8, 8, 8, 9)
    rules = Ruleset(
        preset=pick(*PRESETS),
        fractions=fractions,
        budget=level(0, 70),
        max_level=pick(1, Fraction(5, 2), 4, 8, 8),
        min_occupations=fewest,
        max_occupations=pick(None, None, fewest, fewest + 1),
        encumbrance=pick(*ENCUMBRANCE),
        strength_carry=pick(0, Fraction(1, 5), 2),
        coin_mass=pick(0, 0, Fraction(1, 100)),
    )
    abilities = tuple(
        Ability(
            name=name,
            role=None if rarely() else role,
            athletic=rarely(2),
            disability=rarely(12),
            restricted=rarely(10),
            priced=not rarely(10),
            allowed_levels=tuple(sorted({level(1, 3), level(2, 6)})) if rarely() else None,
        )
        for name, role in ROLE_OF.items()
    )
    hand = NaturalWeapon(name="Hand", dexterity=0, quantity=pick(1, 2, 2, 4), free=True)
    horn = NaturalWeapon(name="Horn", kind=pick("melee", "gun"), ability=pick(None, *ABILITIES))
    template = Template(
        name="Beast",
        speed=pick(0, 2, 2, 3),
        agility=level(3, 6),
        absorption=level(3, 6),
        power=power,
        mass=pick(None, (1, 3), (40, 100)),
        playable=not rarely(),
        abilities=tuple(
            TemplateAbility(ability=name, modifier=level(0, 2), limit=pick(None, None, 0, 2))
            for name in few(ABILITIES, 0, 2)
        ),
        natural_weapons=pick((), (horn,), *[(hand,), (hand, horn)] * 3),
        natural_armor=(NaturalArmor(name="Hide", cover=3, absorption=1),) * rarely(),
    )
    occupations = tuple(
        Occupation(
            name=f"Job {n}",
            requires=tuple(
                Requirement(any_of=few(ABILITIES, 1, 3), level=level(0, 3))
                for _ in range(pick(0, 1, 2, 3))
            ),
            templates=("Other",) * rarely(12),
            starting=not rarely(12),
            retired=rarely(10),
            allowance=pick(None, 0, 10, 30, 60, 200),
        )
        for n in range(4)
    )
    weapons = tuple(
        Weapon(
            name=f"Weapon {n}",
            kind=pick("melee", "melee", *WEAPON_KINDS),
            ability=pick(None, *ABILITIES),
            reach=pick(0, 1, 5),
            sharpness=pick(None, 1, 1, 4, 4, 5),
            power=level(-2, 2),
            attack=pick(0, 0, -3),
            mass=pick(0, Fraction(1, 10), 1, 3, 9),
            size=pick(None, power, power, max(0, power - 1), power + 1, max(0, power - 3)),
            strength=pick(None, 0, 0, 2, 6),
            hands=pick(0, 1, 1, 1, 2),
            ammunition=pick(None, None, None, "Shot"),
            retired=rarely(),
        )
        for n in range(pick(0, 3, 8, 8))
    )
    armor = tuple(
        Armor(
            name=f"Armor {n}",
            cover=level(0, 4),
            absorption=level(0, 3),
            mass=pick(None, None, 0, 4),
            hands=pick(0, 0, 1),
            retired=rarely(),
        )
        for n in range(pick(0, 3, 6, 6))
    )
    gear = (
        Gear(name="Pack", mass=pick(1, 9, 11, 25, 60), points=pick(0, 15), holds=pick(None, 1, 30)),
        Gear(name="Shot", mass=pick(0, Fraction(1, 20), 1), points=pick(0, 0, 1)),
    )
    rows = [
        InventoryEntry(item=item.name, state=pick(*item.states), found=rarely(), id=str(n))
        for n, item in enumerate(few([*weapons, *armor, *gear, *gear], 0, pick(0, 1, 3)))
    ]
    if packs := [row.id for row in rows if row.item == "Pack" and gear[0].holds]:
        loose = [row for row in rows if row.state == "carried" and row.item != "Pack"]
        rows = [replace(row, inside=packs[0]) if row in loose else row for row in rows]
    character = Character(
        name="Ada",
        template="Beast",
        npc=rarely(3),
        abilities={name: level(1, 3) for name in few(ABILITIES, 0, 2)},
        occupations=few([each.name for each in occupations], 0, pick(1, 1, 2)),
        inventory=tuple({r.state if r.state in WIELDED else id(r): r for r in rows}.values()),
        build=Build(power=pick(0, 0, 0, 1, -2)),
        lost={"Hand": 1} if rarely(10) else {},
        earned=pick(0, 0, 7),
        coins=pick(0, 0, 300),
    )
    return Game(
        name="Likely",
        rules=rules,
        abilities=abilities,
        templates=(template, replace(template, name="Other")),
        occupations=occupations,
        weapons=weapons,
        armor=armor,
        gear=gear,
        characters=(character,),
    )


def _likely_game_with_traits(random):
    def effect():
        on = random.choice([*ADJUSTABLE, *ABILITIES])
        amount = random.choice([-2, -1, -1, 1, 1, 1, 2, 2, 3, Fraction(1, 2)])
        return Effect(amount=amount, **{"to" if on in ADJUSTABLE else "ability": on})

    def gifted(part):
        return replace(part, traits=tuple(random.sample(names, random.choice([0, 0, 1, 2]))))

    game, names = _likely_game(random), [f"Trait {n}" for n in range(6)]
    made = tuple(
        Trait(
            name=name,
            points=random.choice([-3, -1, 0, 1, 2, 6]),
            restricted=random.randrange(6) == 0,
            effects=tuple(effect() for _ in range(random.randrange(3))),
        )
        for name in names
    )
    lists = ("templates", "occupations", "weapons", "armor", "gear", "characters")
    return replace(game, traits=made, **{n: tuple(map(gifted, getattr(game, n))) for n in lists})


# In most of `games`, no character is affordable. A plain generator draws these many times faster.
likely_games = st.randoms(use_true_random=True).map(_likely_game)
likely_games_with_traits = st.randoms(use_true_random=True).map(_likely_game_with_traits)
