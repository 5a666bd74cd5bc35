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


def lessons(rules: Ruleset) -> list[Lesson]:
    return [
        Lesson(
            "The game",
            "You tell a story together. The game master describes the world, and each player "
            "says what one character does in it. When that could go either way, six-sided dice "
            "decide.",
        ),
        Lesson(
            "Your character",
            "Choose a template, which is your species, and train abilities such as climbing or "
            f"swordplay. You have {show(rules.cp(rules.budget))} character points (CP) to pay "
            "for both.",
            "cp",
        ),
        Lesson(
            "A check",
            "To try something risky, roll a die and add your ability. The game master rolls one "
            "and adds the difficulty: 0 is slightly hard, 5 very hard. Roll higher and you "
            f"succeed. {_tie(rules)} is a half success.",
            "checks",
        ),
        Lesson(
            "A blow",
            "Roll a die and add your attack. Your foe rolls one and adds their defense. Roll "
            f"higher and you hit. {_tie(rules)} does half the harm.",
            "roll",
        ),
        Lesson(
            "Harm",
            "From your damage take the foe’s absorption, and any armor that covers the number on "
            "their die. The rest is harm. If you won by your weapon’s sharpness or more, it "
            "lasts. If not, it is stun, and fades by 1 a turn.",
            "harm",
        ),
        Lesson("A turn", f"{_turn(rules)} {_wounds(rules)}", rules.preset),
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
            "Fights go in turns of two seconds, fastest first. Move, and strike once for each "
            f"point of speed, or {_from_speed(rules.powerful_min_speed)}once with more force."
        )
    if rules.preset == BLOW_BY_BLOW:
        return (
            "Fights go in turns of two seconds, fastest first. Each point of speed is an action: "
            "a stride and a blow. Spend two to strike with more force."
        )
    return (
        f"Everyone acts at once. In a turn of {count(rules.turn, 'second')}, strike once for each "
        "point of speed, or once with more force."
    )


def _from_speed(least: Number) -> str:
    return f"(from speed {show(least)}) " if least > 0 else ""


def _wounds(rules: Ruleset) -> str:
    if rules.preset == BASIC:
        return "Harm of half your health slows you. Once it passes your health, you are out."
    if rules.preset == BLOW_BY_BLOW:
        return "As harm mounts you lose actions. Once it passes your health, you are out."
    return (
        f"Harm over {_of_health(rules.slowed_above)} slows you. Over "
        f"{_of_health(rules.out_above)}, you are out."
    )


def _of_health(share: Number) -> str:
    words: dict[Number, str] = {HALF: "half your health", 1: "your health", 2: "twice your health"}
    return words.get(share, f"{show(share)} × your health")
