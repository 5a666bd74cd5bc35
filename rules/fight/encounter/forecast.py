"""How a fight is likely to go: many seeded fights, by the steps that the table takes."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, count, filterfalse
from math import ceil, sqrt
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from rules.campaign import FOES, MOST_COMBATANTS, PARTY
from rules.fight.encounter import blows, steps
from rules.fight.encounter.approach import Approach
from rules.fight.encounter.choices import NextAction, choice
from rules.fight.encounter.distance import carrying
from rules.fight.encounter.table import Fight, Participant, PendingHit, Terms, coming
from rules.fight.state import Combatant
from rules.fight.strikes import THROWS, Dice
from rules.fight.tactics import BEST
from rules.numbers import Number, exact, ratio
from rules.sheet import Sheet
from rules.spelling import Refused
from rules.turns import OUT

MARGIN = Fraction(2, 100)
BATCH = 50
MOST_ROUNDS = 60
MOST_ACTIONS = 20
MOST_STEPS = 600_000  # turns and actions in all the fights together; past it, the margin is wider
CROWD = 20  # With more combatants each step costs more, so fewer are taken.
_Z = 1.96  # 95% confidence
_TIE_BREAKS = range(10**9)  # Dice that are rolled until they differ come to a shuffle.
_AT_ONE_INSTANT = Terms(overruled=True)
_LATER = Terms(overruled=True, waits_as="later")
_is_out = attrgetter("who.out")

Sides = tuple[Sequence[Combatant], Sequence[Combatant]]


class FightEnding(NamedTuple):
    out: tuple[bool, bool]  # whether all of each side are
    turns: Number  # until the last attack
    someone_fell: bool  # of the first side


class Forecast(NamedTuple):
    endings: list[FightEnding]
    margin: Number  # of each share, at 95% confidence

    def share(self, party_out: bool, foes_out: bool) -> Number:
        return self._mean(sum(each.out == (party_out, foes_out) for each in self.endings))

    def _mean(self, total: int) -> Number:
        return ratio(total, len(self.endings))

    @property
    def party(self) -> Number:
        return self.share(False, True)

    @property
    def foes(self) -> Number:
        return self.share(True, False)

    @property
    def undecided(self) -> Number:
        """Both sides are out, or neither is."""
        return 1 - self.party - self.foes

    @property
    def rounds(self) -> Number:
        return self._mean(sum(ceil(each.turns) for each in self.endings))

    @property
    def someone_falls(self) -> Number:
        return self._mean(sum(each.someone_fell for each in self.endings))


def seeded_dice(seed: int) -> Callable[[], Dice]:
    random = Random(seed)
    return chain.from_iterable(random.choices(THROWS, k=256) for _ in count()).__next__


class Skirmish:
    """Two sides, who can fight any number of times. Everyone only closes and attacks."""

    def __init__(
        self,
        sides: Sides,
        tactics: tuple[str, str],
        dice: Callable[[], Dice],
        seed: int = 0,
        distance: Number = 0,
    ) -> None:
        self.dice, self.distance, self.steps = dice, distance, 0
        self._standoff: FightEnding | None = None
        self.pick = Random(f"{seed} targets").choice
        self.tactics = dict(zip((PARTY, FOES), tactics, strict=True))
        # Asked at every step, where even `Combatant.ask` is too slow.
        self._choice, self._is_doomed = cache(choice), cache(lambda who: coming(who) == OUT)
        self.entered: list[tuple[str, str, Combatant]] = []
        alike: dict[int, Combatant] = {}  # Copies take the same steps.
        for side, members in zip((PARTY, FOES), sides, strict=True):
            for who in sorted(members, key=lambda who: (who.sheet.name, who.damage)):
                first = alike.setdefault(id(who.built), who)
                self.entered.append((str(len(self.entered)), side, first.having(who.play)))

    def fight(self) -> FightEnding:
        if self._standoff:
            return self._standoff
        members = [
            Participant(key, "", who, side, die=self.pick(_TIE_BREAKS))
            for key, side, who in self.entered
        ]
        party, foes = ([each for each in members if each.side == side] for side in (PARTY, FOES))
        self._foes_of = {PARTY: foes, FOES: party}
        self._targets: dict[Participant, Participant] = {}
        self._approach = Approach(self.distance, self._target) if self.distance else None
        # Blows that land in a later round than they began in: by round, and how far through it.
        self._under_way: dict[int, list[tuple[Number, PendingHit]]] = {}
        self._last: tuple[int, Number] = 0, 1  # a round, and how far through it
        fight = Fight(members[0].who.rules, members, self.dice, log=False)
        fell = False
        fight.start()
        while fight.round <= MOST_ROUNDS:
            if self._approach and self._have_met(self._approach):
                self._approach = None
            if not fight.active:
                self._in_real_time(fight)
            if all(map(_is_out, party)) or all(map(_is_out, foes)):
                # The others may be past saving too, and only waiting for their own recovery.
                ours, theirs = ([self._is_doomed(each.who) for each in s] for s in (party, foes))
                turns = self._last[0] - 1 + self._last[1]
                return FightEnding((all(ours), all(theirs)), turns, fell or any(ours))
            if one := fight.active:
                self._take_turn(fight, one)
            self.steps += 1 if fight.active else len(members)
            fight.next_turn()
            fell = fell or any(map(_is_out, party))
        ending = FightEnding((False, False), MOST_ROUNDS, fell)
        if self.distance and not self._last[0]:  # Nobody attacked, so no die could change it.
            self._standoff = ending
        return ending

    def _have_met(self, approach: Approach) -> bool:
        """From then on there is no distance to keep track of, which is far quicker."""
        standing = (filterfalse(_is_out, side) for side in self._foes_of.values())
        return approach.line.together(*standing)

    def _target(self, one: Participant) -> Participant | None:
        """It keeps at one foe until that one is past saving or another is nearer."""
        target = self._targets.get(one)
        if target and not self._approach and not self._is_doomed(target.who):
            return target
        left = [each for each in self._foes_of[one.side] if not self._is_doomed(each.who)]
        if not left:
            return None
        if self._approach:
            left = self._approach.line.nearest(one, left)
        if target not in left:
            target = self._targets[one] = self.pick(left)
        return target

    def _choose(self, one: Participant) -> tuple[NextAction, Participant] | None:
        if (target := self._target(one)) is None:
            return None
        who, foe, weapons = one.who, target.who.stance, None
        if self._approach:
            weapons = carrying(who, foe, self._approach.line.gap(one, target))
        chosen = self._choice(who, foe, self.tactics[one.side], weapons)
        return chosen and (chosen, target)

    def _take_turn(self, fight: Fight, one: Participant) -> None:
        if self._approach:
            self._approach.take_turn(one)
        while chosen := self._choose(one):
            try:
                steps.act(fight, one, chosen[0].action, chosen[1])
            except Refused:  # Basic does not let it turn to another in this combo.
                return
            self.steps += 1
            self._last = fight.round, 1

    def _in_real_time(self, fight: Fight) -> None:
        """Blows land in order of time, and those due at one instant all do."""
        approach = self._approach
        # Floats are much quicker to sort by, but closing is worked out from the exact time.
        instant: Callable[[Number], Any] = exact if approach else float
        waiting: dict[Any, list[Participant]] = {0: fight.order}
        under_way = self._under_way.pop(fight.round, [])
        waiting |= {instant(time): [] for time, _ in under_way}
        while waiting:
            now, due = min(waiting), []
            ready = waiting.pop(now)
            for one in approach.run_to(now, ready) if approach else ready:
                if found := self._choose(one):
                    due.append((one, found))
            if under_way:
                self._land(fight, [each for each in under_way if instant(each[0]) == now])
                # An instant comes round again for those who acted in it.
                under_way = [each for each in under_way if instant(each[0]) != now]
            for one, ((action, lands_at, roughly), target) in due:
                soon = lands_at if approach else roughly
                if soon <= now:
                    steps.act(fight, one, action, target, _LATER if soon > 1 else _AT_ONE_INSTANT)
                    self.steps += 1
                    if soon <= 1:
                        self._last = fight.round, lands_at
                    elif fight.pending:
                        self._put_off(fight, lands_at)
                    soon = now
                waiting.setdefault(soon, []).append(one)
            if approach and (change := approach.next_change()) is not None:
                waiting.setdefault(change, [])
                self.steps += len(approach.closing)

    def _put_off(self, fight: Fight, lands_at: Number) -> None:
        rounds = ceil(lands_at) - 1
        blow = lands_at - rounds, fight.pending.pop()
        self._under_way.setdefault(fight.round + rounds, []).append(blow)

    def _land(self, fight: Fight, due: list[tuple[Number, PendingHit]]) -> None:
        """Not those of one who has gone out since it began them."""
        for time, hit in [each for each in due if not fight[each[1].who].who.out]:
            blows.land(fight, hit)
            self._last = fight.round, time


def is_too_fast(sheet: Sheet) -> bool:
    return sheet.actions.number > MOST_ACTIONS


def check_speed(*sheets: Sheet) -> None:
    for sheet in sheets:
        if is_too_fast(sheet):
            raise Refused(f"{sheet.name} has over {MOST_ACTIONS} actions a turn: too many to duel.")


def forecast(
    sides: Sides,
    tactics: tuple[str, str] = (BEST, BEST),
    seed: int = 0,
    margin: Number = MARGIN,
    distance: Number = 0,
    most_steps: int | None = None,
) -> Forecast:
    """The party, then the foes, `distance` apart. Fights are fought until the margin is met."""
    everyone = [*sides[0], *sides[1]]
    if not all(sides):
        raise Refused("A forecast needs someone on each side.")
    if len(everyone) > MOST_COMBATANTS:
        raise Refused(f"A forecast takes at most {MOST_COMBATANTS} combatants.")
    check_speed(*(who.sheet for who in everyone))
    skirmish = Skirmish(sides, tactics, seeded_dice(seed), seed, distance)
    endings: list[FightEnding] = []
    tally: Counter[tuple[bool, bool]] = Counter()
    limit = (most_steps or MOST_STEPS) * CROWD // max(CROWD, len(everyone))
    while not endings or (_margin(tally) > margin and skirmish.steps < limit):
        for _ in range(BATCH):
            endings.append(skirmish.fight())
            tally[endings[-1].out] += 1
            if skirmish.steps >= limit:
                break
    return Forecast(endings, _margin(tally))


def _margin(tally: Counter[tuple[bool, bool]]) -> Fraction:
    """The farthest that any share's Wilson interval reaches from it, rounded up."""
    n = tally.total()

    def reach(p: float) -> float:
        spread = _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))
        return (spread + abs(0.5 - p) * _Z**2 / n) / (1 + _Z**2 / n)

    shares = [*tally.values(), tally[True, True] + tally[False, False]]
    return Fraction(ceil(10_000 * max(reach(times / n) for times in shares)), 10_000)
