"""What an action is, and the positions that decide whether one applies."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.attacks import Attack
from rules.fight import rounds
from rules.fight.positions import DOMINANT, DOMINANT_DOWN, DOWN
from rules.fight.spending import QUICK
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Blow

# What an action costs, besides the keys of `spending`.
FREE, TURN, DRAW_AND_SHOOT = "free", "turn", "draw-and-shoot"
FOE, ALLY = "foe", "ally"
# The groups in which actions are listed. SPARE has those of a weapon that does not lead.
ATTACKS, SPARE, MORE, GRAPPLING = "attacks", "spare", "more", "grappling"
TURNS, STANCE, MOUNTED = "turns", "stance", "mounted"
STRIKE = "strike"

# What an action may need to be told.
OUT_OF_REACH, ON_TOP, SAME_WAY, HEIGHT = "out-of-reach", "on-top", "same-way", "height"


@dataclass(frozen=True, eq=False)
class Action:
    """`verb` says what it does to others, and `does` what it does to the one who takes it."""

    key: str
    name: str
    group: str
    cost: str = QUICK
    told: str = ""  # for the log, after the name of who did it
    note: str = ""
    verb: str = ""
    aims_at: str = ""
    asks: tuple[str, ...] = ()
    applies: Callable[[Combatant], object] = bool
    does: Callable[[Combatant], Play] = lambda who: who.play
    attack: Attack | None = None
    blow: Blow | None = None
    container: int | None = None  # its place in the inventory
    only_at_table: bool = False  # one who plays alone has no use for it

    @property
    def rolled(self) -> bool:
        return bool(self.blow) or self.verb in ("fall", "ram", "check")

    @property
    def style(self) -> str:
        """A weapon's action has a key such as "powerful:Sword"."""
        return self.key.partition(":")[0]

    @property
    def weapon(self) -> str:
        return self.key.partition(":")[2]


def is_held(who: Combatant) -> bool:
    return bool(who.position.in_hold) and who.play.position not in (DOMINANT, DOMINANT_DOWN)


def is_free(who: Combatant) -> bool:
    return not who.position.in_hold


def is_upright(who: Combatant) -> bool:
    return who.play.position not in DOWN and is_free(who)


def is_lying(who: Combatant) -> bool:
    return who.play.position in DOWN and is_free(who)


def taking(position: str) -> Callable[[Combatant], Play]:
    return lambda who: rounds.take_position(who, position).but(braced=False)
