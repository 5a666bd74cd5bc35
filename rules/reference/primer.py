"""How to play, for someone who has never played a role-playing game.

It must fit two screens of a phone, so a sentence that is added has to replace another.
"""

from typing import NamedTuple

from rules.game import Game
from rules.numbers import HALF, Number, count, show
from rules.reference.passages import Passages, Rule
from rules.ruleset import BASIC, BLOW_BY_BLOW, Ruleset

SLUG, TITLE = "how-to-play", "How to play"


class Lesson(NamedTuple):
    title: str
    text: str
    topic: str = ""  # the slug of the topic that has the whole rule
    emblem: str = ""
    example: str = ""  # a moment of play, for where there is room


def lessons(rules: Ruleset) -> list[Lesson]:
    return [
        Lesson(
            "The game",
            "You tell a story together. One of you, the game master, describes the world and "
            "speaks for its people. The rest each play one character in it. When a deed could go "
            "either way, six-sided dice decide.",
            emblem="scroll",
            example="“The bridge is down, and they are close behind you. What do you do?”",
        ),
        Lesson(
            "Your character",
            "Choose a template, which is your species. It sets your speed, agility, power and "
            "absorption (the damage you shrug off). Then train abilities, such as "
            f"climbing or stealth. You have {show(rules.cp(rules.budget))} character points "
            "(CP) to pay for it all.",
            topic="cp",
            emblem="human",
        ),
        Lesson(
            "A check",
            "To try something risky, roll a die and add your ability. The game master rolls one "
            "and adds the difficulty: 0 is slightly hard, 5 very hard. Roll higher and you "
            f"succeed. {_tie(rules)} is a half success.",
            topic="checks",
            emblem="rope",
            example="“I climb down.” You roll 4, and add 2 for climbing. The game master gets "
            "only 5, and you are away.",
        ),
        Lesson(
            "A blow",
            "A fight uses the same roll. You add your attack, and your foe adds their defense. "
            f"Roll higher and you hit. {_tie(rules)} is a graze, for half the harm.",
            topic="roll",
            emblem="sword",
        ),
        Lesson(
            "Harm",
            "Start with your weapon’s damage. Take off the foe’s absorption, and the armor that "
            "covers the number on their die. What is left is harm. If you won the roll by your "
            "weapon’s sharpness or more, the wound lasts. If not, it is only stun, and fades by 1 "
            "a turn.",
            topic="harm",
            emblem="shield",
        ),
        Lesson("A turn", f"{_turn(rules)} {_wounds(rules)}", topic=rules.preset, emblem="horse"),
    ]


def how_to_play(game: Game) -> Passages:
    """The lessons as a topic. They sum up rules that have their standing elsewhere."""
    for lesson in lessons(game.rules):
        yield Rule(lesson.text, standing="", title=lesson.title)


def how_to_roll(rules: Ruleset) -> list[Lesson]:
    """A reminder for the front of a printed sheet."""
    tie = _tie(rules)
    return [
        Lesson(
            "A check",
            "Die + ability against die + difficulty (0 slightly hard, 5 very hard, 10 nearly "
            f"impossible). Higher succeeds. {tie} is a half success.",
        ),
        Lesson(
            "A blow",
            f"Die + attack against die + defense. Higher hits. {tie} does half the harm, rounded "
            "down.",
        ),
        Lesson(
            "Harm",
            "Damage − absorption − the armor on the defender’s die. It lasts if you won by the "
            "weapon’s sharpness or more. If not, it is stun, and 1 heals each turn.",
        ),
        Lesson("Wounds", _wounds(rules)),
    ]


def _tie(rules: Ruleset) -> str:
    return "A gap of less than ½" if rules.fractions else "A tie"


def _turn(rules: Ruleset) -> str:
    if rules.preset == BASIC:
        return (
            "Fights go in turns of two seconds, fastest first. In yours, move, and strike once for "
            f"each point of speed. {_from_speed(rules.powerful_min_speed)} put it all into one "
            "powerful blow."
        )
    if rules.preset == BLOW_BY_BLOW:
        return (
            "Fights go in turns of two seconds, fastest first. Each point of speed is an action: "
            "a stride and a blow. Spend two on one blow to make it powerful."
        )
    return (
        f"Everyone acts at once. In a turn of {count(rules.turn, 'second')}, strike once for each "
        "point of speed, or put it all into one powerful blow."
    )


def _from_speed(least: Number) -> str:
    return f"With speed {show(least)} or more, you may instead" if least > 0 else "Or"


def _wounds(rules: Ruleset) -> str:
    if rules.preset == BASIC:
        return "Harm of half your health slows you. Once it passes your health, you are out."
    if rules.preset == BLOW_BY_BLOW:
        return "As harm mounts you lose actions. Once it passes your health, you are out."
    slows = rules.reduced_above
    if rules.slowed_to < 1:
        slows = min(slows, rules.slowed_above)
    out = f"{_harm_over(rules.out_above)} puts you out."
    return f"{_harm_over(slows)} slows you. {out}" if slows < rules.out_above else out


def _harm_over(share: Number) -> str:
    if not share:
        return "Any harm"
    words: dict[Number, str] = {HALF: "half your health", 1: "your health", 2: "twice your health"}
    return "Harm over " + words.get(share, f"{show(share)} × your health")
