"""A character in play: an overlay on the sheet, which never changes what was built."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeVar

from rules.equipment import Weapon
from rules.explain import Absent, Term, Value, at_least, times
from rules.fight.effort import Effort, effort
from rules.fight.loadout import Loadout, Taken, used_up
from rules.fight.positions import DEFENSE_AGAINST, HELD, OUTSIDE, POSITIONS, STANDING
from rules.fight.strikes import extended, standing_defense
from rules.kinds import Amount, Choice, Count, Flag, Kind, Level, Text
from rules.movement import Movement
from rules.numbers import Number, exact
from rules.parts import Part
from rules.sheet import Sheet
from rules.turns import OUT, Condition

T = TypeVar("T")
Counts = tuple[tuple[str, int], ...]  # by name, in order
_POSITION_NAMES = {key: position.name for key, position in POSITIONS.items()}


@dataclass(frozen=True, kw_only=True)
class Play(Part):
    lasting: Annotated[Number, Level("Lasting damage")] = 0
    stun: Annotated[Number, Level("Stun")] = 0
    # Taken, less healed, since the penalty was last looked at.
    unfelt: Annotated[Number, Amount("Damage not yet felt", least=None)] = 0
    turn: Annotated[int, Count("Turn", least=1)] = 1
    waiting: Annotated[bool, Flag("Between turns")] = False
    # Actions on the tabletop; in real time, the share of a turn.
    spent: Annotated[Number, Amount("Actions spent")] = 0
    secondary_spent: Annotated[bool, Flag("Secondary attack made")] = False
    position: Annotated[str, Choice("Position", options=_POSITION_NAMES)] = STANDING
    position_turn: Annotated[int, Count("Position taken in turn")] = 1
    switched: Annotated[bool, Flag("Weapons switched")] = False
    primary: Annotated[str, Text("Primary weapon")] = ""
    secondary: Annotated[str, Text("Secondary weapon")] = ""
    guarding: Annotated[bool, Flag("Counterattacking or covering")] = False
    constant: Annotated[bool, Flag("Constant defense")] = False
    braced: Annotated[bool, Flag("Braced")] = False
    drawn: Annotated[str, Text("Bow drawn")] = ""
    reloading: Annotated[str, Text("Reloading")] = ""
    swung: Annotated[Counts, Kind("Attacked with")] = ()
    # The turns of reloading that a weapon still needs, or the shots gone from its clip.
    unloaded: Annotated[Counts, Kind("Unloaded")] = ()
    used: Annotated[Counts, Kind("Ammunition used")] = ()
    gone: Annotated[Counts, Kind("Out of hand")] = ()
    dropped: Annotated[Counts, Kind("Out of hand, but within reach")] = ()
    seized: Annotated[Counts, Kind("Out of hand, and with another")] = ()
    taken: Annotated[tuple[Taken, ...], Kind("Taken from others")] = ()
    # The numbers of their rows. An encounter goes by what was carried when it began.
    set_down: Annotated[tuple[int, ...], Kind("Containers dropped")] = ()
    uses_spent: Annotated[Counts, Kind("Spent uses")] = ()  # of traits

    def but(self, **changes: Any) -> "Play":
        """As `dataclasses.replace`, which would take a fifth of a forecast's time."""
        changed = object.__new__(Play)
        vars(changed).update(vars(self), **changes)
        assert len(vars(changed)) == len(self.__dataclass_fields__), "a misspelt or cached field"
        return changed


def count_of(counts: Counts, name: str) -> int:
    return dict(counts).get(name, 0)


def counted(counts: Counts, name: str, more: int) -> Counts:
    total = dict(counts) | {name: count_of(counts, name) + more}
    return tuple(sorted(pair for pair in total.items() if pair[1] > 0))


@dataclass(eq=False)
class Stance:
    """A sheet in one position: all of a target that odds depend on, and quick to compare."""

    sheet: Sheet


class Combatant:
    """A sheet as built, seen through its state of play. It never changes.

    It remembers where each step leads, so a forecast's thousands of fights can take the very
    steps of the table, and pay for each only once.
    """

    def __init__(self, built: Sheet, play: Play, memo: dict[Hashable, Any] | None = None) -> None:
        self.built, self.play, self.rules = built, play, built.rules
        self._shared = {} if memo is None else memo
        self._own: dict[Hashable, Any] = {}
        hands = (play.primary, play.secondary) if play.switched else None
        spent = used_up(built, play.used) if play.used and built.traits else ()
        self.loadout = Loadout(hands, play.gone + spent, play.taken)
        self.sheet = self.shared(self.loadout, lambda: self.loadout.on(built))
        self.position = POSITIONS[play.position]
        self.foe = HELD if self.position.in_hold else OUTSIDE  # unless another is named
        self.damage = exact(play.lasting + play.stun)
        self.felt = exact(max(0, self.damage - play.unfelt))
        self.condition, self.effort = self.at(self.felt)
        self.stance = self.shared((self.loadout, play.position), lambda: Stance(self.sheet))
        self.out = self.condition.state == OUT

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """What is the same for every state that this one leads to."""
        if key not in self._shared:
            self._shared[key] = make()
        found: T = self._shared[key]
        return found

    def ask(self, question: Callable[..., T], *about: Hashable) -> T:
        """`question(self, *about)`, worked out once."""
        try:
            found: T = self._own[question, about]
        except KeyError:
            found = self._own[question, about] = question(self, *about)
        return found

    def then(self, step: Callable[..., Play], *about: Hashable) -> "Combatant":
        """Who this is after `step(self, *about)`."""
        try:
            after: Combatant = self._own[about, step]
        except KeyError:
            after = self._own[about, step] = self.having(step(self, *about))
        return after

    def having(self, play: Play) -> "Combatant":
        return self.shared(play, lambda: Combatant(self.built, play, self._shared))

    def at(self, damage: Number) -> tuple[Condition, Effort]:
        sheet = self.sheet
        return self.shared(
            (self.loadout, damage), lambda: (sheet.condition_at(damage), effort(sheet, damage))
        )

    def defense(
        self, kind: str, foe: str | None = None, circumstances: Collection[str] = ()
    ) -> Value:
        terms = self.position.modifier(DEFENSE_AGAINST[kind], foe or self.foe, circumstances)
        return extended(standing_defense(self.sheet, kind), terms)

    @cached_property
    def movement(self) -> Movement:
        factor, free = self.condition.movement_factor.number, self.sheet.movement
        wounds = [times(self.condition.state.title(), factor)] if factor != 1 else []
        lying = self.position.movement
        posture = [Term(self.position.name, lying), at_least(0)] if lying else []
        return Movement(
            ground=extended(free.ground, posture + wounds),
            water=extended(free.water, wounds),
            air=free.air if isinstance(free.air, Absent) else extended(free.air, wounds),
            climb=extended(free.climb, wounds),
        )

    def wielding(self, slot: str) -> str:
        return next((held.item.name for held in self.sheet.holdings if held.state == slot), "")

    @property
    def weapons_at_hand(self) -> dict[str, int]:
        """How many there are of each weapon that could be wielded."""
        unswitched = self.loadout._replace(hands=None)
        found: dict[str, int] = {}
        for held in self.shared(unswitched, lambda: unswitched.on(self.built)).holdings:
            if isinstance(held.item, Weapon) and held.state != "stored":
                found[held.item.name] = found.get(held.item.name, 0) + held.quantity
        return found
