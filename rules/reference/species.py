"""Templates, and what a body can carry and how far it moves."""

from rules import load
from rules.abilities import Ability, Ratings, rate
from rules.body_parts import MODEL_MASS, PARTS, fitted, in_brief, price_of_adding
from rules.body_plans import HEARTY, HEAVY, PLANS, blank_template
from rules.equipment import NaturalWeapon
from rules.game import Game
from rules.movement import movement
from rules.names import listed
from rules.numbers import Number, count, show, show_in, show_mass, signed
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
from rules.tables import POWER, SIZE_GUIDE, SPEED_WORDS, capacity_at
from rules.template import ATTRIBUTES, MISSING_HAND, SPEED, hands_price


def templates(game: Game) -> Passages:
    rules = game.rules
    yield Rule(
        "A template is a species. Its price adds up its four attributes, its abilities, its "
        "natural weapons and armor, and its hands. Mass and height are free."
    )
    yield RuleTable(
        ("Level", *(f"{name.title()} (CP)" for name in ATTRIBUTES), "That speed is"),
        [
            (
                show(level),
                *(
                    show(rules.cp(each.price(level))) if each.least <= level <= each.most else ""
                    for each in ATTRIBUTES.values()
                ),
                SPEED_WORDS.get(level, "").partition(",")[0],
            )
            for level in range(-1, len(POWER))
        ],
    )
    yield Rule(
        "A template’s ability runs from −4 to +8, priced on the scale, plus any surcharge. Its "
        "disability runs from 0 to 4, and has no surcharge.",
        WIKI,
    )
    yield Rule(
        "Natural weapons and armor are priced like any others. Having more than one of a natural "
        f"weapon adds {rules.show_cp(1)}.",
        WIKI,
    )
    yield Rule(
        "A natural weapon marked free, like a human’s fists, adds nothing. The build range says "
        "how much members differ: 0 suits machines, 1 most species, and more than that mutants.",
        OURS,
    )
    for template in [each for each in game.templates if not each.retired][:1]:
        yield priced(template.name, game.price_of(template), rules)
    yield Rule(
        "The size guide is only advice. The original chart disagrees with the published Human, so "
        "we have fitted its power and absorption to the Human.",
        OURS,
    )
    yield RuleTable(
        ("Mass from", *(show_mass(row.mass) if row.mass else "0" for row in SIZE_GUIDE)),
        [
            ("Power", *(_span(row.powers) for row in SIZE_GUIDE)),
            ("Absorption", *(show(row.absorption) for row in SIZE_GUIDE)),
            ("Agility", *(show(row.agility) for row in SIZE_GUIDE)),
        ],
        OURS,
    )


def _span(numbers: tuple[int, ...]) -> str:
    return "–".join(map(show, dict.fromkeys((numbers[0], numbers[-1]))))


def plans(game: Game) -> Passages:
    rules, model = game.rules, blank_template("", MODEL_MASS)
    yield Rule(
        "Body plans and parts are only a place to start: whatever they fill in can be changed. A "
        "plan takes power, absorption and agility from the size guide, and gives modifiers to the "
        "abilities that hold these roles. If those leave health at 1, another athletic ability "
        f"gets {signed(HEARTY)}. From {show_mass(HEAVY)}, speed is at most {SPEED.free_at}.",
        OURS,
    )
    yield RuleTable(
        ("Plan", "Speed", "Abilities, by role", "Parts"),
        [
            (
                plan.label,
                show(plan.speed),
                ", ".join(f"{role} {signed(each)}" for role, each in plan.roles.items()),
                listed(part.name.lower() for part in plan.parts),
            )
            for plan in PLANS.values()
        ],
        OURS,
        prose=True,
    )
    yield Rule(
        f"The parts below are for a body of {show_mass(MODEL_MASS)} that has no hands yet. At "
        "another mass, reach grows with the cube root of the mass, to the nearest ¼ m. Hands that "
        "reach further than these are priced as a weapon. A part strikes with the ability that the "
        "template’s other natural weapons use, or else most of the game’s.",
        OURS,
    )
    yield RuleTable(
        ("Part", "Is", "Price"),
        [
            (
                part.name,
                in_brief(fitted(part, model, rules)),
                rules.show_cp(price_of_adding(part, model, rules)),
            )
            for part in PARTS.values()
        ],
        OURS,
        prose=True,
    )


def hands(game: Game) -> Passages:
    def price(*dexterities: Number) -> str:
        limbs = [NaturalWeapon(name="Hand", dexterity=each) for each in dexterities]
        return game.rules.show_cp(hands_price(limbs).number)

    yield Rule(
        "A natural weapon is a hand if it has a dexterity, from 0 (as good as a human’s) down to "
        "−4. Wielded weapons and shields each take up hands."
    )
    yield Rule(
        "Poor hands make a template cheaper. The best hand’s dexterity counts twice and the next "
        f"one’s once; a hand that is not there counts as {show(MISSING_HAND)}.",
        WIKI,
    )
    yield RuleTable(
        ("Hands", "Two at 0", "One at 0", "Two at −2", "None"),
        [("Price", price(0, 0), price(0), price(-2, -2), price())],
        WIKI,
    )


def carrying(game: Game) -> Passages:
    rules, capacity = game.rules, capacity_at(8)
    yield Rule("Your load is all that you have not stored. Power sets your carrying capacity.")
    yield RuleTable(
        ("Power", "Carrying capacity", "Weapon mass per strength point", "Think of a"),
        [
            (show(power), show_mass(row.capacity), show_mass(row.weapon_mass), row.like)
            for power, row in enumerate(POWER)
        ],
    )
    yield Rule("For a power between two rows, go the same part of the way between them.", OURS)
    if rules.encumbrance == "steps":
        yield Rule(
            "You carry up to your capacity freely. Each further capacity, or part of one, is a "
            "step of encumbrance.",
            OURS,
        )
        steps = load.encumbrance(25, capacity, rules).number
        yield Example(
            f"With a capacity of {show_mass(capacity)}, a load of 25 kg is {count(steps, 'step')}."
        )
    yield Rule(
        "Speed less encumbrance is effective speed, which stops at −1. It is the speed that "
        "movement and fighting use."
    )
    yield optional(
        "Strength carries",
        "strength_carry",
        rules.strength_carry,
        f"Each point of strength above 0 adds {show(rules.strength_carry)} of your capacity."
        if rules.strength_carry
        else "Each point of strength above 0 adds a share, such as a fifth, to your capacity.",
        WIKI,
    )
    yield Rule(
        f"Load costs no speed. Instead, over {show(rules.walk_above)} times your capacity you keep "
        f"{show(rules.walk_factor)} of your movement, and over {show(rules.stop_above)} times it "
        "you cannot move.",
        options=("encumbrance", "walk_above", "stop_above", "walk_factor")
        * (rules.encumbrance == "thresholds"),
        optional="Load thresholds",
        in_use=rules.encumbrance == "thresholds",
    )
    yield Rule(
        "Load is counted, but slows nobody.",
        options=("encumbrance",) * (rules.encumbrance == "ignored"),
        optional="No encumbrance",
        in_use=rules.encumbrance == "ignored",
    )


def moving(game: Game) -> Passages:
    rules = game.rules
    runner = Ratings([rate(Ability(name="Running", role="running"), None, 2, [])])
    ground = movement(runner, 1, 2, [], rules).ground.number
    yield Rule(
        "Movement is in metres a turn. Your pace is your effective speed, or 0 if that is "
        "negative. Your stride is 1, plus running, less lameness."
    )
    yield RuleTable(
        ("Where", "Metres a turn"),
        [
            ("Ground", "Stride × pace. A stride of 0 always moves 1, and a lower one not at all."),
            ("Water", "Swimming × pace, or 0 if swimming is negative."),
            ("Air", "Flight × pace, or 0 if flight is negative. None without flight."),
            ("Climbing", "Reach × pace."),
        ],
        prose=True,
    )
    yield Rule("Flight 0 moves at your pace, but no more than 1 m a turn.", OURS)
    yield Example(f"Running +2 at effective speed 2 covers {show_in(ground, 'm')} a turn.")
    yield optional(
        "Crawling",
        "crawl",
        rules.crawl,
        "At effective speed 0 or more you manage at least 1 m a turn on the ground if your stride "
        "is above 0, and in water if your swimming is. Without this, a turtle never moves.",
        OURS,
    )
