"""The ten positions, and which actions are quick and which powerful."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from rules.explain import Term

# What is being rolled.
MELEE, MISSILE, GRAPPLE = "melee", "missile", "grapple"
MELEE_DEFENSE, MISSILE_DEFENSE, GRAPPLE_DEFENSE = "melee-defense", "missile-defense", "resist"
DEFENSE_AGAINST = {MELEE: MELEE_DEFENSE, MISSILE: MISSILE_DEFENSE, GRAPPLE: GRAPPLE_DEFENSE}
ROLLS = (*DEFENSE_AGAINST, *DEFENSE_AGAINST.values())

# Whom it is rolled against, which matters in a hold.
HELD, IN_HOLD, OUTSIDE = "held", "in-hold", "outside"
OTHER_FOES = {IN_HOLD: "Against another in the hold", OUTSIDE: "Against anyone else"}

# What can cancel a position's bonus to defense.
FROM_ABOVE, COUNTER = "from-above", "counter"
CIRCUMSTANCES = {FROM_ABOVE: "Shot from above", COUNTER: "A counterattack, or countered"}

STANDING, GROUND, EVADING = "standing", "ground", "evading"
AIMING, AIMING_DOWN, FLANKING = "aiming", "aiming-ground", "flanking"
CLINCH, PINNED = "clinch", "ground-fighting"
DOMINANT, DOMINANT_DOWN = "dominant", "dominant-ground"
DOWN = (GROUND, AIMING_DOWN, PINNED, DOMINANT_DOWN)


class Position(NamedTuple):
    name: str
    words: str
    modifiers: Mapping[str, int] = {}  # by roll, against anyone outside a hold
    in_hold: Mapping[str, int] = {}  # by foe, on every roll
    movement: int = 0
    cancelled_by: str = ""
    after_aim: str = ""  # where one is left once the aim is used or lost

    def modifier(
        self, roll: str, foe: str = OUTSIDE, circumstances: Collection[str] = ()
    ) -> list[Term]:
        amount = self.in_hold.get(foe, self.modifiers.get(roll, 0))
        if self.cancelled_by in circumstances and roll in DEFENSE_AGAINST.values():
            amount = min(0, amount)
        return [Term(self.name, amount)] if amount else []


_LYING = {MELEE: -2, MELEE_DEFENSE: -2, MISSILE_DEFENSE: 2}
_TANGLED = dict.fromkeys(ROLLS, -2)
_PINNED = dict.fromkeys(ROLLS, -4) | {MISSILE_DEFENSE: 0}

POSITIONS = {
    STANDING: Position("Standing", "No modifiers."),
    GROUND: Position(
        "On the ground",
        "Movement −2. Hand to hand −2, but not in grappling. "
        "Defense +2 against missiles, unless they come from above.",
        _LYING,
        movement=-2,
        cancelled_by=FROM_ABOVE,
    ),
    AIMING: Position(
        "Aiming, standing",
        "Your next missile attack gets +2. Being hit spoils the aim. Not in a hold.",
        {MISSILE: 2},
        after_aim=STANDING,
    ),
    AIMING_DOWN: Position(
        "Aiming on the ground",
        "As on the ground, and your next missile attack gets +2 unless you are hit first.",
        _LYING | {MISSILE: 2},
        movement=-2,
        cancelled_by=FROM_ABOVE,
        after_aim=GROUND,
    ),
    FLANKING: Position(
        "Aimed or flanking attack", "+1 to that one attack. Not in a hold.", {MELEE: 1, MISSILE: 1}
    ),
    EVADING: Position(
        "Evasion or defense",
        "Defense +2 until your next turn ends. No help against a counter or a countered attack.",
        dict.fromkeys(DEFENSE_AGAINST.values(), 2),
        cancelled_by=COUNTER,
    ),
    CLINCH: Position(
        "Clinch",
        "Standing in a hold that you do not control: every combat roll −2.",
        _TANGLED,
        {HELD: -2, IN_HOLD: -2},
    ),
    PINNED: Position(
        "Ground fighting",
        "Down in a hold that you do not control: −2 within it, −4 against outsiders, "
        "and no modifier against their missiles.",
        _PINNED,
        {HELD: -2, IN_HOLD: -2},
    ),
    DOMINANT: Position(
        "Dominant, standing",
        "+2 against the one you hold, −2 against everyone else.",
        _TANGLED,
        {HELD: 2, IN_HOLD: -2},
    ),
    DOMINANT_DOWN: Position(
        "Dominant, on the ground",
        "+2 against the one you hold, −2 against the rest of the hold, −4 against outsiders, "
        "and no modifier against their missiles.",
        _PINNED,
        {HELD: 2, IN_HOLD: -2},
    ),
}
# An aimed or flanking attack is paid for as an action, so it is no position to stay in.
STANCES = {key: position.name for key, position in POSITIONS.items() if key != FLANKING}


class ActionRow(NamedTuple):
    name: str
    quick: str
    powerful: str


ACTIONS = (
    ActionRow("Strikes", "Attack", "Powerful or flanking attack"),
    ActionRow("Aiming", "Take aim", "Aimed attack"),
    ActionRow("Takedowns", "Push", "Trip or throw"),
    ActionRow("Holds", "Hold", "Wrench, choke, disarm or reverse"),
    ActionRow("Reloading", "Load or unload a round", "Change the clip"),
    ActionRow("Defense", "Evade", "Defend: evade and attack once"),
    ActionRow("Stance", "Drop or brace", "Stand up (two quick actions also do)"),
    ActionRow("Archery", "Draw a light bow", "Draw a heavy bow, or draw and shoot a light one"),
)
