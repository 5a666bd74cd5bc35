"""The three turn systems."""

from itertools import groupby

from rules import turns
from rules.game import Game
from rules.numbers import HALF, Number, count, show, show_in
from rules.reference.passages import OURS, Passages, Rule, RuleTable, optional
from rules.ruleset import Ruleset

_TABLETOP = Rule(
    "A turn lasts two seconds. Your actions are your effective speed rounded down: one at the "
    "least, but none if your effective speed is below 0."
)
_HEALTH, _SPEED = 6, 3


def _wounds(rules: Ruleset) -> RuleTable:
    def effect(damage: int) -> tuple[str, str, str]:
        now = turns.condition(_HEALTH, turns.actions(_SPEED, rules).number, damage, rules)
        return now.state, show(now.actions.number), f"× {show(now.movement_factor.number)}"

    runs = [(result, list(run)) for result, run in groupby(range(4 * _HEALTH), effect)]
    spans = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for _, run in runs]
    if runs[-1][0][0] == turns.OUT:
        spans[-1] = f"{runs[-1][1][0]} or more"
    return RuleTable(
        (f"Damage, at health {_HEALTH} and speed {_SPEED}", "State", "Actions", "Movement"),
        [(span, *result) for span, (result, _) in zip(spans, runs, strict=True)],
    )


def basic(game: Game) -> Passages:
    yield _TABLETOP
    yield Rule(
        "Recover as your turn begins. Once total damage reaches half your health you are hurt: you "
        "move half as far and take a single quick action. Once it passes your health you are out."
    )
    yield _wounds(game.rules)
    yield RuleTable(
        ("Move, and choose", "What it is"),
        [
            ("Quick action", "One of those under Positions and actions."),
            ("Powerful action", "A powerful attack adds 1 and your effective speed to damage."),
            (
                "Combo",
                "A quick action for each of your actions, and your secondary attack. Split "
                "it, and no target gets more than one.",
            ),
            (
                "Counterattack",
                "Answer each attacker in reach with a plain attack. A missile weapon "
                "answers as many as you have actions.",
            ),
            (
                "Cover an ally",
                "Counterattack for the ally, at any reach. If you can neither reach "
                "nor parry, the hit lands on you.",
            ),
        ],
        prose=True,
    )
    yield Rule(
        f"Powerful actions need effective speed {show(game.rules.powerful_min_speed)}. Aimed and "
        "flanking attacks need 2 in every game.",
        options=("powerful_min_speed",),
    )


def blow_by_blow(game: Game) -> Passages:
    yield _TABLETOP
    yield Rule(
        "Share your health among your actions (at least one) and round up: that is your toughness. "
        "Each full toughness of total damage costs you an action and leaves you hurt. Once damage "
        "passes your health you are out. Recover as your turn ends."
    )
    yield _wounds(game.rules)
    yield Rule(
        f"A quick action uses one action. A powerful one uses {turns.POWERFUL_ACTIONS}, and as an "
        "attack adds 3 to damage. Every action lets you move a stride, or its like in water, air "
        "or a climb. The secondary attack comes on top, with no move."
    )
    yield Rule(
        "You may spend actions ahead of your turn, to keep formation, interfere or cover. The "
        "acting side goes first, its opponents next, and those who cover last."
    )
    yield optional(
        "Sprinting",
        "sprinting",
        game.rules.sprinting,
        "Going more than half as far as an action allows costs 1 stun.",
    )


def _durations(rules: Ruleset) -> RuleTable:
    speeds: list[Number] = [HALF, *range(1, 6)]
    times = list(filter(None, (turns.durations(speed, rules) for speed in speeds)))
    names = ("Powerful or reduced action", "Combo action", "Combo action with two weapons")
    return RuleTable(
        ("At effective speed", *map(show, speeds)),
        [(name, *(show_in(t[n].number, "s") for t in times)) for n, name in enumerate(names)],
    )


def hack_and_slash(game: Game) -> Passages:
    rules = game.rules
    yield Rule(
        f"Play runs in real time, where a turn is {count(rules.turn, 'second')} and each action "
        "lasts a part of it. Your actions in a turn equal your effective speed.",
        options=("turn_seconds",),
    )
    yield _durations(rules)
    yield Rule(
        "The secondary attack belongs to a combo, and never follows a powerful or reduced action."
    )
    yield Rule(
        "At effective speed 0 or less you cannot act. Difficult weapons, like unwieldy ones, make "
        "reduced actions. A powerful attack adds 1 and your effective speed to damage.",
        OURS,
    )
    yield Rule(
        f"Damage over {show(rules.slowed_above)} × health leaves you {show(rules.slowed_to)} of "
        f"your movement, and over {show(rules.reduced_above)} × health makes every action a "
        "reduced one. Both count as hurt. Stun heals at 1 a turn, counted from when the first "
        "was taken.",
        options=("slowed_above", "slowed_to", "reduced_above"),
    )
    yield Rule(f"Over {show(rules.out_above)} × health you are out.", OURS, ("out_above",))
    yield _wounds(rules)
    yield Rule(
        "An action is open to interruption for a time, usually until it takes effect, and has one "
        "chance to interrupt. As it takes effect, match it with its target’s action and with each "
        "action aimed at its owner, wherever both are still open and one still has its chance. "
        "Roll once for each pair. With its chance, a success stops the other action and a half "
        "success holds it to a half success. That uses up both chances, and the loser is ignored "
        "until the action ends. Blows that fall at the same instant both land."
    )
    yield Rule(
        "Trim or pad an animation to fit its action, or let the animation set the time. Speed is "
        "then the number of average combo actions in a turn, less 1 if they use two weapons; for "
        "a slow template, count powerful actions."
    )
    yield optional(
        "Damage degrees",
        "damage_degrees",
        rules.damage_degrees,
        "A game engine can scale speed, movement, attack, defense or damage by how far you are "
        "from being out: exactly, or rounded up to the next of a few listed shares. The sheet "
        "stays as it is.",
    )
    yield optional(
        "Movement as stamina",
        "movement_as_stamina",
        rules.movement_as_stamina,
        "Your modifier in a movement ability is how many turns you can keep up a fast pace before "
        "you need a rest.",
    )
