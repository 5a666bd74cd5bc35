"""When things happen in a fight that the whole table shares."""

from rules.game import Game
from rules.reference.passages import OURS, Passages, Rule
from rules.ruleset import BASIC, BLOW_BY_BLOW, HACK_AND_SLASH

_ORDER = (
    "The higher effective speed acts first. Agility breaks a tie, and then a die. The game master "
    "may change the order, and each combatant still has one turn a round."
)
_BY_SYSTEM = {
    BASIC: (
        _ORDER,
        "Before you spend anything you may delay, to act just after someone who has yet to. You "
        "keep that place in later rounds.",
        "A counterattack or cover is ready until your next turn. Whoever attacks hand to hand is "
        "in reach, unless the game master says otherwise. A light bow needs no drawing for it.",
    ),
    BLOW_BY_BLOW: (
        _ORDER,
        "Your actions come back as your turn ends, and you may use them before the next one. "
        "With constant defense, the first attack on you costs one, for an evasion.",
    ),
    HACK_AND_SLASH: (
        "At the table, a turn passes for everyone at once, and no blow is interrupted. A secondary "
        "attack comes once a turn beside a combo, and takes no time of its own. A turn that has "
        "one has no powerful or reduced action.",
    ),
}
_ALWAYS = (
    "Everyone recovers once in each round, those who are out too.",
    "Guns start loaded, and bows undrawn. A turn counts toward reloading if nothing else is done "
    "in it. Switching weapons or dropping a container costs no action. Picking up is a quick one.",
    "To check against falling, set your die and agility against the attacker’s die and success "
    "level. You fall if theirs succeeds. A half success with a hold leaves both in a clinch.",
    "When the fight ends, stun wears off and everyone stands, those who left it early too. Dropped "
    "containers, and weapons that were thrown or dropped, go back to their owners. Lasting damage "
    "stays, and what was fired is gone.",
    "The spoils are all that the fallen foes had, and any weapon taken from a foe. A weapon taken "
    "from the party goes back.",
)


def distance(game: Game) -> Passages:
    yield Rule(
        "A duel or a forecast can start with the two sides some way apart, on a line. Anyone whose "
        "weapons in hand can shoot or throw as far as their target does so, and stands still. A "
        "missile carries to its maximum range, or to its reach if it has no pull. One that has "
        "run out, or cannot hurt the target, does not count.",
        OURS,
    )
    yield Rule(
        "Anyone else closes by their movement, over the ground or through the air, whichever is "
        "better. "
        + (
            "Closing takes its time at that rate."
            if game.rules.real_time
            else "If that brings them within reach, they attack in the same turn."
        ),
        OURS,
    )
    yield Rule("Once a foe has come within reach, each fights as if they had started there.", OURS)


def encounters(game: Game) -> Passages:
    for text in (*_BY_SYSTEM[game.rules.preset], *_ALWAYS):
        yield Rule(text, OURS)
