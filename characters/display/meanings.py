"""What each figure means. It is known by its key, or else by its rule and unit."""

import re
from collections.abc import Callable
from typing import NamedTuple

from characters.display.figures import Figure
from characters.display.presentation import Presentation
from rules.names import capital
from rules.numbers import Number, show
from rules.reference.yardstick import Yardstick
from rules.ruleset import Ruleset
from rules.template import ATTRIBUTES


class Meaning(NamedTuple):
    says: str | Callable[[Ruleset], str]
    scale: Callable[[Yardstick, Number], str] | None = None
    like: str = ""  # the key of the figure on an ordinary sheet that it is compared with

    def words(self, rules: Ruleset) -> str:
        return self.says if isinstance(self.says, str) else self.says(rules)


def _encumbrance(rules: Ruleset) -> str:
    return {
        "steps": "The speed that is lost to a heavy load.",
        "thresholds": "In this game, a heavy load cuts movement, and costs no speed.",
        "ignored": "In this game, a heavy load costs no speed.",
    }[rules.encumbrance]


def _capacity(rules: Ruleset) -> str:
    return {
        "steps": "What can be carried at full speed. Any more costs speed.",
        "thresholds": f"A load of over {show(rules.walk_above)} times this slows movement.",
        "ignored": "What can be carried with ease. In this game, more slows nobody.",
    }[rules.encumbrance]


def _moves(where: str, like: str = "") -> Meaning:
    return Meaning(
        lambda rules: f"How far one goes {where} in a turn of {_turn(rules)}.", like=like
    )


def _turn(rules: Ruleset) -> str:
    return f"{show(rules.turn, decimals=True)} s"


def _lasts(what: str, like: str) -> Meaning:
    return Meaning(f"How long {what} takes. Less is faster.", like=like)


ABILITY = Meaning("Added to the die whenever it is tried.", Yardstick.ability)
DISABILITY = Meaning("A disability: the higher, the worse. Its levels give CP back.")
_EFFECTIVE_SPEED = Meaning(
    "Speed under the present load. It sets how often one acts, and how far one moves.",
    Yardstick.speed,
    "effective-speed",
)
_MELEE = Meaning("Added to the die against a blow from close by.", Yardstick.defense)
_MISSILE = Meaning("Added to the die against anything shot or thrown.", like="missile-defense")
_REMAINING = Meaning("Character points that are still there to spend.", Yardstick.budget)
_PART_PRICE = Meaning(
    "What this adds to the template’s price. Below 0, it gives CP back.", Yardstick.budget
)
_TEMPLATE_PRICE = Meaning("What it costs to be of this species.", Yardstick.template_price)
_ITEM_PRICE = Meaning(
    "What it takes of an occupation’s equipment allowance. It costs none of the budget.",
    Yardstick.allowance,
)
_EQUIPMENT_PRICE = Meaning("What the equipment is worth, all together.", Yardstick.allowance)
_ITEM_MASS = Meaning("What it adds to the load, unless it is stored.", Yardstick.mass)

# By the last words of a key, without its numbers: "limits.out_above" and "c7.out-above" are both
# "out above". The longest ending that is listed wins.
BY_KEY = {
    # The body
    "speed": Meaning(
        "How often one acts, and how far one moves, with no load.", Yardstick.speed, "speed"
    ),
    "agility": Meaning("Helps to land a blow, and to avoid one.", like="agility"),
    "absorption": Meaning("Taken off the damage of every blow that hits.", like="absorption"),
    "power": Meaning("How hard one hits, and how much one can carry.", Yardstick.power, "power"),
    "health": Meaning(
        "How much harm one can bear. The two best athletic abilities add to it.", like="health"
    ),
    "reach": Meaning(
        "How far away a foe can be struck, or a missile’s effective range.", like="reach"
    ),
    # Turns and wounds
    "actions": Meaning("Quick blows, or other quick deeds, in each turn.", like="actions"),
    "left": Meaning("How much of this turn is still to spend."),
    "toughness": Meaning(
        "Each time that harm adds up to this, an action is lost.", like="toughness"
    ),
    "penalty": Meaning("The actions that wounds take from every turn."),
    "hurt from": Meaning(
        "With this much harm, one moves half as far and has a single quick action.",
        like="hurt-from",
    ),
    "slowed above": Meaning(
        "With more harm than this, one moves more slowly.", like="slowed-above"
    ),
    "reduced above": Meaning(
        "With more harm than this, one acts at most once a turn.", like="reduced-above"
    ),
    "out above": Meaning(
        "With more harm than this, one can neither act nor move.", like="out-above"
    ),
    "powerful": _lasts("a blow with full force", "powerful"),
    "reduced": _lasts("a blow when badly hurt, or with an awkward weapon,", "powerful"),
    "combo": _lasts("each of a run of quick blows", "combo"),
    "dual": _lasts("each of a run of quick blows with two weapons", "dual"),
    "timing found": Meaning(
        "The speed at which actions last as long as these animations.", Yardstick.speed
    ),
    "timing running": Meaning("How long one can run fast before resting."),
    "timing swimming": Meaning("How long one can swim fast before resting."),
    "timing flying": Meaning("How long one can fly fast before resting."),
    # Fighting
    "melee": _MELEE,
    "melee defense": _MELEE,
    "missile": _MISSILE,
    "missile defense": _MISSILE,
    "secondary": Meaning("Whether a second weapon or limb gives one more attack in a turn."),
    "attacks": Meaning("How many times it can strike in one turn.", like="actions"),
    "attack": Meaning("Added to the die to hit. The higher total wins.", Yardstick.attack),
    "parry": Meaning(
        "The defense that it gives against a blow from close by, if it is in hand, and easy or "
        "difficult. Only the best counts.",
        Yardstick.defense,
    ),
    "damage": Meaning(
        "The force of a hit. The foe’s absorption and armor come off it.", Yardstick.damage
    ),
    "powerful damage": Meaning(
        "The force of one great blow, made in place of quick ones.", Yardstick.damage
    ),
    "odds hit": Meaning("How often an attack lands on this foe, fully or by half."),
    "odds harm": Meaning("What one attack does to this foe, on average.", Yardstick.harm),
    "odds quick": Meaning(
        "What a turn of plain attacks does to this foe, on average.", Yardstick.harm
    ),
    "odds powerful": Meaning(
        "What a turn with a powerful blow does to this foe, on average.", Yardstick.harm
    ),
    # Moving and carrying
    "stride": Meaning("The ground that each point of speed covers.", like="stride"),
    "ground": _moves("over the ground", "ground"),
    "water": _moves("through water", "water"),
    "air": _moves("through the air"),
    "climb": _moves("up a wall or a tree", "climb"),
    "pace ground": Meaning("How fast one goes over the ground.", like="ground-speed"),
    "pace water": Meaning("How fast one goes through water.", like="water-speed"),
    "pace air": Meaning("How fast one goes through the air."),
    "pace climb": Meaning("How fast one goes up a wall or a tree.", like="climb-speed"),
    "sprint": Meaning("Going further than this in one action costs 1 stun."),
    "load": Meaning("The mass of all that is wielded, worn and carried.", Yardstick.mass),
    "capacity": Meaning(_capacity, like="capacity"),
    "encumbrance": Meaning(_encumbrance),
    "effective speed": _EFFECTIVE_SPEED,
    "now speed": _EFFECTIVE_SPEED,
    "most carried": Meaning(
        "Under any more than this, an untrained member cannot move.", Yardstick.mass
    ),
    "contents": Meaning("The mass that is inside it, and the most that it holds."),
    # Values as their author gave them
    "listed sharpness": Meaning(
        "Lower is sharper. A hit that wins by this much does lasting harm."
    ),
    "listed power": Meaning("Added to the wielder’s power, for damage."),
    "listed attack": Meaning("Added to the wielder’s roll to hit."),
    "listed parry": Meaning("Added to the wielder’s defense against a blow from close by."),
    "listed grapple": Meaning("Added to holds and takedowns."),
    "listed reach": Meaning("What it adds to the wielder’s reach, or a missile’s effective range."),
    "listed size": Meaning("The power of those for whom it is made."),
    "listed pull": Meaning("A bow’s draw or a gun’s kick."),
    "listed cover": Meaning("How many faces of the die it covers."),
    "listed absorption": Meaning("Taken off the harm of a hit that lands on it."),
    "listed build range": Meaning("How far a member’s attributes may differ from the template’s."),
    "listed height": Meaning("How tall this one is."),
    "listed mass": Meaning("What this one weighs, without what it carries."),
    "max range": Meaning("The farthest that it shoots."),
}

BY_RULE = {
    ("abilities", ""): ABILITY,
    ("usability", ""): Meaning(
        "How well a weapon suits its wielder’s size and strength. An easy one strikes with every "
        "action; a difficult or unwieldy one, once a turn; one too small or too big, never."
    ),
    ("occupations", ""): Meaning("What a new character’s equipment may be worth."),
    ("load", ""): Meaning("What wearing it does to speed."),
    ("riding", "kg"): Meaning("What a rider and all that they carry add to the mount’s load."),
    ("load", "kg"): _ITEM_MASS,
    ("armor", "kg"): _ITEM_MASS,
}

# Prices are looked up apart, since "speed.price" must never be taken for a speed.
PRICES_BY_KEY = {
    "remaining": _REMAINING,
    "away": Meaning("The character points still to earn, once those that are unspent are used."),
    "bar points": Meaning(
        "Character points (CP) buy a species, abilities and a better body.", Yardstick.budget
    ),
    "cp template": _TEMPLATE_PRICE,
    "template price": _TEMPLATE_PRICE,
    "cp disabilities": Meaning(
        "The character points that disabilities give back.", Yardstick.budget
    ),
    "abilities cost": _PART_PRICE,
    "speed price": _PART_PRICE,
    "agility price": _PART_PRICE,
    "absorption price": _PART_PRICE,
    "power price": _PART_PRICE,
    "natural weapons cost": _PART_PRICE,
    "natural armor cost": _PART_PRICE,
}

PRICES_BY_RULE = {
    "cp": Meaning("All the character points that are spent.", Yardstick.budget),
    "abilities": Meaning(
        "The character points spent on training. Each level costs more than the last.",
        Yardstick.budget,
    ),
    "body": Meaning("The character points spent on differing from the template.", Yardstick.budget),
    "traits": Meaning(
        "The character points spent on traits. Those that a species, occupation or item gives "
        "are not counted here.",
        Yardstick.budget,
    ),
    "plan": Meaning("What it would cost. Nothing is paid until it is bought."),
    "templates": _TEMPLATE_PRICE,
    "hands": Meaning("Two good hands are free. Poorer or fewer ones give CP back."),
    "occupations": _EQUIPMENT_PRICE,
    "weapon-price": _ITEM_PRICE,
    "armor": _ITEM_PRICE,
    "load": _ITEM_PRICE,
}


def meaning_of(figure: Figure) -> Meaning | None:
    words, value = re.findall("[a-z]+", figure.key), figure.value
    endings = [" ".join(words[start:]) for start in range(len(words))]
    if value.unit == "points":
        by_key, by_rule = PRICES_BY_KEY, PRICES_BY_RULE.get(value.rule)
    else:
        by_key, by_rule = BY_KEY, BY_RULE.get((value.rule, value.unit))
    return next((by_key[ending] for ending in endings if ending in by_key), by_rule)


def _ordinary_figures(yardstick: Yardstick) -> dict[str, Figure]:
    shown = Presentation(yardstick.ordinary)
    return {each.key: each for each in (*shown.figures(), *shown.speeds.values())}


def comparison(figure: Figure, meaning: Meaning, yardstick: Yardstick) -> str:
    if (number := figure.value.number) is None:
        return ""
    sentences = [meaning.scale(yardstick, number)] if meaning.scale else []
    if meaning.like and (usual := _ordinary_figures(yardstick).get(meaning.like)):
        theirs = "the same" if usual.value.number == number else usual.text
        if meaning.like in (*ATTRIBUTES, "health"):
            sentences.append(f"{capital(yardstick.whom)} has {theirs}.")
        else:
            sentences.append(f"For {yardstick.whom} it is {theirs}.")
    return " ".join(filter(None, sentences))
