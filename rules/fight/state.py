"""A character in play: an overlay on the sheet, which never changes what was built."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from rules.attacks import Attack, attack_rate
from rules.character import WIELDED, Character, InventoryEntry
from rules.equipment import Weapon
from rules.explain import Absent, Term, Value, at_least, times
from rules.fight.effort import effort
from rules.fight.positions import DEFENSE_AGAINST, FOES, HELD, OUTSIDE, POSITIONS, STANDING
from rules.fight.strikes import extended, standing_defense
from rules.game import Game
from rules.kinds import Amount, Choice, Count, Flag, Level, Text
from rules.load import holdings_of
from rules.movement import Movement
from rules.numbers import Number, exact
from rules.parts import Part
from rules.sheet import Sheet, make_sheet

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
    foe: Annotated[str, Choice("Against", options=FOES)] = HELD
    switched: Annotated[bool, Flag("Weapons switched")] = False
    primary: Annotated[str, Text("Primary weapon")] = ""
    secondary: Annotated[str, Text("Secondary weapon")] = ""
    pack_dropped: Annotated[bool, Flag("Pack dropped")] = False


class Combatant:
    """A sheet as built, seen through its state of play."""

    def __init__(self, built: Sheet, play: Play) -> None:
        self.built, self.play, self.rules = built, play, built.rules
        self.sheet = built
        if play.switched or play.pack_dropped:
            self.sheet = make_sheet(built.game, _equipped(built, play))
        self.position = POSITIONS[play.position]
        self.foe = play.foe if self.position.in_hold else OUTSIDE
        self.damage = exact(play.lasting + play.stun)
        self.felt = exact(max(0, self.damage - play.unfelt))
        self.condition = self.sheet.condition_at(self.felt)
        self.effort = effort(self.sheet, self.felt)

    def defense(
        self, kind: str, foe: str | None = None, circumstances: Collection[str] = ()
    ) -> Value:
        terms = self.position.modifier(DEFENSE_AGAINST[kind], foe or self.foe, circumstances)
        return extended(standing_defense(self.sheet, kind), terms)

    def attacks_a_turn(self, attack: Attack) -> Value:
        return attack_rate(attack.weapon, attack.usability.grade, self.effort.actions)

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
        found: dict[str, int] = {}
        for held in self.built.holdings:
            if isinstance(held.item, Weapon) and held.state != "stored":
                found[held.item.name] = found.get(held.item.name, 0) + held.quantity
        return found


def _equipped(built: Sheet, play: Play) -> Character:
    entries = list(built.character.inventory)
    if play.switched:
        entries = [replace(e, state="carried") if e.state in WIELDED else e for e in entries]
        for slot in WIELDED:
            if isinstance(built.game.item.get(name := getattr(play, slot)), Weapon):
                _draw(built.game, entries, name, slot)
    if play.pack_dropped:
        loose = ((e, e.state == "carried" and not e.inside) for e in entries)
        entries = [replace(e, state="stored") if dropped else e for e, dropped in loose]
    return replace(built.character, inventory=tuple(entries))


def _draw(game: Game, entries: list[InventoryEntry], name: str, slot: str) -> None:
    """Wields one of the carried weapon. One that has left the inventory leaves the hand empty."""
    holdings = holdings_of(game, tuple(entries), None)
    for place, entry in enumerate(entries):
        if entry.item == name and holdings[place].state == "carried":
            rest = [replace(entry, quantity=entry.quantity - 1)] if entry.quantity > 1 else []
            entries[place : place + 1] = [
                replace(entry, quantity=1, state=slot, inside=None),
                *rest,
            ]
            return
