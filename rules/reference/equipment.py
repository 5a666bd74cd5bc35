"""Weapons and armor."""

from collections.abc import Iterable
from fractions import Fraction

from rules.attacks import UNWIELDY_SHORTFALL
from rules.equipment import (
    BONUS_PRICES,
    POINTS_PER_METRE,
    USUAL_WEARER,
    Armor,
    NaturalArmor,
    Weapon,
    sharpness_price,
)
from rules.game import Game
from rules.numbers import Number, show, show_in, show_mass, signed
from rules.reference.passages import (
    OURS,
    WIKI,
    Example,
    Passages,
    Rule,
    RuleTable,
    optional,
    priced,
)
from rules.resize import USUAL_SIZE, resized_weapon
from rules.scale import triangle
from rules.tables import MATERIALS


def _example_among(items: Iterable[Weapon | Armor], game: Game) -> Passages:
    """The first that the formula prices, and that is more than a blank."""
    for item in items:
        if not item.retired and item.fixed_points is None and item.plain_price.number:
            yield priced(item.name, game.price_of(item), game.rules)
            return


def weapons(game: Game) -> Passages:
    rules, bluntest = game.rules, game.rules.max_sharpness
    edges = [None, *(n for n in range(9) if bluntest is None or n <= bluntest)]
    bonuses = (-3, -2, -1, 1, 2, 3, 4)
    yield Rule(
        "A weapon’s price adds up its reach, its sharpness and its four bonuses, and can come out "
        f"below zero. Reach is {rules.show_cp(POINTS_PER_METRE)} a metre, and a missile weapon’s "
        "reach is its effective range."
    )
    yield Rule(
        "The lower its sharpness, the more often a weapon does lasting damage; with none, it only "
        f"stuns. Sharpness runs from 0 {'upward' if bluntest is None else f'to {show(bluntest)}'}.",
        options=("max_sharpness",),
    )
    yield RuleTable(
        ("Sharpness", *map(show, edges)),
        [("CP", *(show(rules.cp(sharpness_price(edge))) for edge in edges))],
    )
    yield RuleTable(
        ("Bonus", *map(signed, bonuses)),
        [
            (f"{name.title()} (CP)", *(show(rules.cp(each * triangle(n))) for n in bonuses))
            for name, each in BONUS_PRICES.items()
        ],
        WIKI,
    )
    yield from _example_among(game.weapons, game)
    yield Rule(
        "An author may set the price of a weapon or of armor, in place of all that adds up to it. "
        "It is then marked “set”, and its working still shows the formula’s price.",
        OURS,
    )

    def farthest(pull: Number) -> str:
        return show_in(Weapon(name="Bow", pull=pull).max_range.number, "m")

    yield Rule(
        f"A bow’s or gun’s pull sets its maximum range, at no cost: {farthest(0)} at pull 0, "
        f"{farthest(1)} at +1, and so on, but never under {farthest(-10)}."
    )
    sword = Weapon(name="Sword", size=8, power=4)
    yield Rule(
        "For a likely mass, add size and power bonus, take off 5, and read the carrying capacity "
        "of that power. Read a row lower for a mace and a row higher for a fist weapon: a "
        f"{show_mass(sword.suggested_mass('mace-like'))} mace strikes as hard as a "
        f"{show_mass(sword.suggested_mass('sword-like'))} sword.",
        OURS,
    )


def usable(game: Game) -> Passages:
    gap = show(game.rules.size_tolerance)
    yield Rule(
        "A weapon’s size is the power that it was made for. Compare it with your template’s "
        "power, whatever your build, and then compare its strength requirement with your strength."
    )
    yield RuleTable(
        ("Usability", "When", "What you can do"),
        [
            ("Too small", f"More than {gap} below your size", "Nothing"),
            ("Easy", "Smaller, or your size and you are strong enough", "Everything"),
            (
                "Difficult",
                f"Your size, and you are short of strength by less than {UNWIELDY_SHORTFALL}",
                "Attack once a turn, powerfully if you like, but not as your secondary weapon",
            ),
            (
                "Unwieldy",
                f"Bigger, or your size and you are short by {UNWIELDY_SHORTFALL} or more",
                "Make one plain attack a turn, with no secondary attack",
            ),
            ("Too big", f"More than {gap} above your size", "Nothing"),
        ],
        prose=True,
    )
    yield Rule(
        f"A weapon exactly {gap} sizes from yours is still usable.", OURS, ("size_tolerance",)
    )
    yield Rule("Natural weapons are easy for their owner. A weapon with no size fits anyone.", OURS)
    yield Rule(
        "Where no strength requirement is listed, a bow needs its pull. For other weapons, divide "
        "the mass by the weapon mass per strength point for that size (see Load), round up and "
        "take off 1. It is never below 0.",
        OURS,
    )
    needed = Weapon(name="Maul", size=8, mass=2).strength_requirement(8).number
    yield Example(f"A 2 kg weapon of size 8 needs strength {show(needed)}.")


def resizing(game: Game) -> Passages:
    yield Rule("Resizing is advice. It fills in a new entry, which you may then change.", OURS)
    yield Rule(
        "To make a weapon for another size, divide the new size’s weapon mass per strength point "
        f"(see Load) by the old one’s. A weapon with no size starts from {USUAL_SIZE}. Its mass "
        "grows by that ratio, to a round figure that needs the same strength. A melee weapon’s "
        "reach grows by the ratio’s cube root, to the nearest ¼ m. A missile keeps its range.",
        OURS,
    )
    spear = Weapon(name="Spear", size=8, mass=Fraction(8, 5), reach=2)
    small = resized_weapon(spear, 6)
    yield Example(
        f"A spear of size 8 weighs {show_mass(spear.mass)} and reaches 2 m. At size 6 it weighs "
        f"{show_mass(small.mass)} and reaches {show_in(small.reach, 'm')}."
    )
    yield Rule(
        f"Armor and gear start from size {USUAL_SIZE}. A listed mass, and what a container holds, "
        "grow by the same ratio. Armor with no listed mass fits any wearer as it is.",
        OURS,
    )
    yield Rule(
        "To give a template another mass, look up that mass and the middle of its present range "
        "in the size guide (see Templates). Power, absorption and agility each move as far as the "
        "guide’s do, and stop at the ends of their ranges. The mass range grows by the ratio of "
        "the two masses, in round figures. Height grows by that ratio’s cube root, to three "
        "significant figures, and so does natural melee reach, to the nearest ¼ m.",
        OURS,
    )


def armor(game: Game) -> Passages:
    rules = game.rules
    yield Rule(
        "Armor has a cover, the number of die faces that it guards, and an absorption. Its price "
        "is its cover times its absorption’s price on the scale.",
        WIKI,
    )
    yield Rule(
        "Line up your natural and worn pieces, best absorption against the blow first, and hand "
        "out the faces of your die from 1 upward by their cover. The piece that has the face that "
        "you rolled takes the hit.",
        WIKI,
    )
    yield Rule(
        "Unless a mass is listed, each face of cover weighs a percentage of the wearer, taken at "
        "the top of the template’s mass range. The percentage is the absorption, if none is "
        "given. Natural armor is no load."
    )
    yield RuleTable(
        ("Material", "Absorption", "Percent of mass", "Price for each face"),
        [
            (
                name,
                show(each.absorption),
                show(each.mass_percent),
                rules.show_cp(
                    NaturalArmor(name=name, cover=1, absorption=each.absorption).plain_price.number
                ),
            )
            for name, each in MATERIALS.items()
        ],
    )
    yield Rule(
        f"A wearer with no mass range counts as {show_mass(USUAL_WEARER)}. A shield is a piece of "
        "armor that fills a hand.",
        OURS,
    )
    yield optional(
        "Special armor",
        "special_armor",
        rules.special_armor,
        "A piece can absorb more against one or two kinds of damage: blunt (Blu), cutting (Cut) "
        "or impaling (Imp). B/C, B/I and C/I name the pairs.",
    )
    yield Rule(
        "Each kind that a special bonus names costs a third of what that much more absorption "
        "would, even in a game where special bonuses are not used.",
        OURS,
    )
    yield from _example_among(game.armor, game)
