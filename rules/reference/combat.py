"""Checks, attacks, the roll, harm, positions and holds."""

from rules.attacks import DIFFICULT, EASY, UNWIELDY, attack_rate
from rules.equipment import Weapon
from rules.fight.difficulty import DIFFICULTIES, Challenge
from rules.fight.positions import ACTIONS, POSITIONS
from rules.game import Game
from rules.numbers import percent, show, signed
from rules.reference.passages import OURS, WIKI, Passages, Rule, RuleTable, optional
from rules.turns import actions


def checks(game: Game) -> Passages:
    yield Rule(
        "A check settles any try that may fail, other than an attack. Roll a six-sided die and "
        "add your ability. The game master rolls another and adds the difficulty: 0 is slightly "
        "hard, 5 very hard and 10 nearly impossible.",
        WIKI,
    )
    yield Rule(
        "Your lead is the success level. A lead of ½ or more succeeds, and trailing by ½ or more "
        "fails. Anything closer, such as a tie, is a half success.",
        WIKI,
    )
    abilities = range(0, 9, 2)
    yield RuleTable(
        ("Chance of success, with ability", *map(signed, abilities)),
        [
            (
                f"{name} ({show(difficulty)})",
                *(percent(Challenge(difficulty).chances(each).success) for each in abilities),
            )
            for difficulty, name in DIFFICULTIES.items()
        ],
        OURS,
    )
    yield Rule("Against another character, their ability takes the difficulty’s place.", WIKI)
    yield Rule(
        "Circumstances add 1 to the side that they favor, or 2 if they are strong. Only the best "
        "on each side counts.",
        WIKI,
    )


def attacks(game: Game) -> Passages:
    yield Rule(
        "Your attack is your ability with the weapon, plus agility, plus its attack bonus. Bows "
        "and guns leave out agility. An ability that you lack counts as 0.",
        WIKI,
    )
    yield Rule(
        "A melee weapon’s parry is your ability, plus agility, plus its parry bonus. Other "
        "weapons do not parry.",
        WIKI,
    )
    yield Rule(
        "Damage is your power plus the weapon’s power bonus. A bow or gun uses its own size in "
        "place of your power.",
        OURS,
    )
    yield Rule("A melee weapon in your hand adds its reach to your body’s.", WIKI)
    yield Rule("Powerful attacks need a melee weapon that is easy or difficult for you.")
    yield Rule(
        "An easy weapon wielded as secondary gives one more attack, provided that any primary "
        "weapon is easy or difficult, and that your effective speed is "
        f"{'above 0' if game.rules.real_time else 'at least 1'}."
    )
    yield Rule("If you wield nothing, any two natural weapons give a secondary attack.", OURS)


def rate(game: Game) -> Passages:
    speeds = range(6)
    sword, bow = Weapon(name="Sword"), Weapon(name="Bow", kind="bow")
    cases = {
        "Easy weapon": (sword, EASY),
        "Difficult or unwieldy weapon": (sword, UNWIELDY),
        "Light (easy) bow": (bow, EASY),
        "Heavy (difficult) bow": (bow, DIFFICULT),
    }
    yield Rule(
        "An easy weapon attacks once for each of your actions. Any other that you can use attacks "
        "at most once a turn."
    )
    yield Rule(
        "Drawing a bow halves its rate: an easy bow takes a quick action to draw and a difficult "
        "one a whole turn, while an unwieldy one will not bend for you.",
        OURS,
    )
    yield RuleTable(
        ("Attacks at effective speed", *map(show, speeds)),
        [
            (
                name,
                *(show(attack_rate(*case, actions(n, game.rules).number).number) for n in speeds),
            )
            for name, case in cases.items()
        ],
    )
    yield Rule(
        "You can do nothing else while you hold a bow drawn. A weapon that takes turns to reload "
        "shoots once, then waits them out. Loading a loose round is a quick action."
    )


def defense(game: Game) -> Passages:
    yield Rule(
        "In melee, defend with your best parry among the natural and wielded weapons that are "
        "easy or difficult for you, or with agility if that is higher."
    )
    yield Rule("Against missiles you have only your agility.", WIKI)


def roll(game: Game) -> Passages:
    yield Rule(
        "Each side rolls a six-sided die. The attacker adds attack and the defender adds defense. "
        "The attacker’s lead is the success level.",
        WIKI,
    )
    yield Rule(
        "A lead of ½ or more succeeds, and trailing by ½ or more fails. Anything closer, such as "
        "a tie, is a half success."
    )


def harm(game: Game) -> Passages:
    yield Rule(
        "Take the target’s absorption, and that of the armor on the defender’s die, off the "
        "damage. What is left is harm. A half success does half, rounded down.",
        OURS,
    )
    yield Rule(
        "Harm is lasting when the success level, counted as at least 0, is as high as the "
        "weapon’s sharpness. All other harm is stun.",
        OURS,
    )
    yield Rule(
        "Lasting damage and stun together are total damage. One stun heals each turn, and only "
        "then is your penalty worked out again. Someone who is out can neither act nor move."
    )


def positions(game: Game) -> Passages:
    yield RuleTable(
        ("Position", "Effect"), [(each.name, each.words) for each in POSITIONS.values()], prose=True
    )
    yield Rule(
        "You hold one position at a time. An older passage has other figures for holds and a "
        "shorter evasion; we follow the table.",
        OURS,
    )
    yield RuleTable(("Action", "Quick", "Powerful"), ACTIONS, prose=True)


def grappling(game: Game) -> Passages:
    yield Rule(
        "Roll as for an attack, but add the grapple bonus instead of the attack bonus.", OURS
    )
    yield Rule(
        "Succeed, and you may take the dominant position or break off. On a half success your "
        "opponent is no longer dominant. Fail, and your opponent may break off. The greater power "
        "steers the pair; if powers are equal, whoever is dominant does."
    )
    yield Rule("To push, trip, throw or disarm, both sides add 3 × power and may add strength.")
    yield RuleTable(
        ("Move", "Effect"),
        [
            ("Push, trip", "The victim must check or fall."),
            (
                "Throw",
                "The victim falls. A roll can avoid the fall’s damage, but not the hit of a "
                "thrower who lands on top.",
            ),
            ("Hold, wrench", "A hold harms as a plain attack does. A wrench has damage +3."),
            ("Choke", "Damage +3, all of it stun, and at least 2 on a success."),
            (
                "Disarm",
                "Roll at −1, −2 or −3 with two, one or no hands free. A success takes the "
                "weapon if you have a hand for it; otherwise, or on a half success, it drops.",
            ),
        ],
        prose=True,
    )


def falls(game: Game) -> Passages:
    yield Rule(
        "The ground, or a wall that you are thrown against, strikes as a plain attack with its own "
        "sharpness and +1 for each metre. You take 2 stun at the least, even if it misses, "
        "unless you were thrown."
    )
    yield Rule(
        "The fall rolls its +1 a metre against your agility, and its damage is your own power "
        "plus 1 a metre.",
        OURS,
    )


def mounted(game: Game) -> Passages:
    yield optional(
        "Mounted combat",
        "mounted_combat",
        game.rules.mounted_combat,
        "Whenever your mount attacks or defends, make a Riding check. Check Animal Handling to "
        "rein in a fighting mount, or to stop an untrained one from bolting. To ram, attack with "
        "Driving or the vehicle’s agility, whichever is lower; a target that is hit strikes back "
        "with no roll. A charge closes at both movements added, or their difference in a chase, "
        "and the game master turns that into damage.",
    )
    yield Rule(
        "Set a die and your ability against a die and the difficulty, and read it like an attack. "
        "Riding is at difficulty 0. Reining in is at 0, or 2 once the mount is hurt; stopping a "
        "bolt is at 2, or 4. These stand for the source’s 10, 15 and 20, which are older than its "
        "six-sided die.",
        OURS,
    )
    yield Rule(
        "These checks use the abilities that have the roles riding, handling and driving. Where "
        "none has the role, they go by the names above.",
        OURS,
    )
