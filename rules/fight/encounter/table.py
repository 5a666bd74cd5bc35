"""Who is in a fight, and whose turn it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import floor
from typing import NamedTuple

from rules.campaign import FOES, PARTY
from rules.explain import Term, Value
from rules.fight import rounds
from rules.fight.difficulty import Challenge
from rules.fight.encounter import costs, holds
from rules.fight.state import Combatant
from rules.fight.strikes import Dice, Harm, extended
from rules.numbers import HALF, Number
from rules.ruleset import BASIC, Ruleset
from rules.spelling import Refused
from rules.traits import Trait
from rules.turns import HURT, OUT, WELL

GONE = "That one is no longer in this fight."
_WORSE = {WELL: 0, HURT: 1, OUT: 2}


class OpenAnswer(NamedTuple):
    """An answer that the rules allow someone just now."""

    kind: str
    against: str = ""
    in_reach: bool = True


@dataclass(eq=False, slots=True)
class Participant:
    """A combatant's place in a fight. Others are known by their keys."""

    key: str
    name: str
    who: Combatant
    side: str = FOES
    hidden: bool = False
    mount: str = ""
    die: int = 0  # breaks a tie in the order
    done: bool = False  # has had its turn in this round
    delayed: bool = False
    target: str = ""  # the last one attacked
    struck: tuple[str, ...] = ()  # under Basic, whom this turn's combo or counters went for
    ward: str = ""  # covered
    opponent: str = ""  # in a hold
    offers: tuple[OpenAnswer, ...] = ()

    @property
    def other_side(self) -> str:
        return FOES if self.side == PARTY else PARTY

    @property
    def rank(self) -> tuple[Number, Number, int]:
        sheet = self.who.sheet
        return -sheet.effective_speed.number, -sheet.body.agility.number, -self.die


class Charge(NamedTuple):
    """What a ram needs to know of its vehicle and its target."""

    agility: Number
    own_movement: Number
    their_movement: Number


class Terms(NamedTuple):
    """What the table knows of an action, and the rules cannot."""

    dice: tuple[int | None, int | None] = (None, None)  # those that are not given are rolled
    given: tuple[str, ...] = ()  # such as FROM_ABOVE
    metres: Number = 0
    sharpness: Number | None = None  # of what is fallen on
    typed: bool = False  # the dice were thrown at the table
    overruled: bool = False  # the game master allows it
    ruled: str = ""  # the game master's result
    waits_as: str = ""  # the key under which a hit waits for approval
    charge: Charge | None = None
    challenge: Challenge = Challenge()  # of a check


PLAIN = Terms()


class Roll(NamedTuple):
    """One die and its modifier. The other side's is thrown elsewhere, unless it is a check."""

    name: str
    die: int
    modifier: Value
    note: str = ""
    challenge: Challenge | None = None
    other_die: int = 0
    result: str = ""

    @property
    def total(self) -> Value:
        return extended(self.modifier, [Term("Die", self.die)])

    def beats(self, rules: Ruleset, level: Number = HALF) -> Number:
        """The highest total against which it reaches a success level."""
        most = self.total.number - level
        return most if rules.fractions else floor(most)

    def loses_to(self, rules: Ruleset) -> Number:
        """The lowest total against which it fails."""
        return self.total.number + (HALF if rules.fractions else 1)


class Working(NamedTuple):
    label: str
    value: Value
    of: tuple[Participant, ...]  # whose numbers it gives away


class Reminder(NamedTuple):
    """A trait that comes with a hit."""

    trait: Trait
    uses_left: int | None


class LogLine(NamedTuple):
    """For the log. The parts are kept apart, since not everyone may be told all of them."""

    who: Participant | None
    does: str
    whom: Participant | None = None
    how: str = ""  # which would tell something of `who`
    harm: Harm = Harm()  # to `whom`, or else to `who`
    aside: str = ""
    workings: tuple[Working, ...] = ()
    harmless: bool = False  # a blow landed and did nothing, which anyone can see
    roll: Roll | None = None  # if it was against no one in the fight
    reminders: tuple[Reminder, ...] = ()  # of the traits of `who`
    private: bool = False  # all of it is for those who may read the sheet of `who`


class PendingHit(NamedTuple):
    """A blow that has been rolled, and has yet to land."""

    key: str
    who: str
    whom: str
    verb: str
    result: str
    level: Number
    lasting: Number
    stun: Number
    metres: Number = 0
    sharpness: Number | None = None
    on_top: bool = False


def coming(who: Combatant) -> str:
    """Well, hurt or out: as it is, or as it will be at the next recovery if that is worse."""
    return max(who.condition.state, rounds.after_recovery(who).state, key=_WORSE.__getitem__)


class Fight:
    """The turn belongs to a participant, and not to a place in the order, so the order may change
    at any time. `dice` gives two dice each time it is called. Round 0 is before the start.
    """

    alone = False  # If so, those whom it attacks are not in the fight.

    def __init__(
        self,
        rules: Ruleset,
        order: Iterable[Participant],
        dice: Callable[[], Dice],
        log: bool = True,
    ) -> None:
        self.rules = rules
        self.order = list(order)
        self.dice = dice
        self.round, self.logs = 0, log
        self.active: Participant | None = None
        self.clash: tuple[str, str] | None = None  # this turn's last attack: by whom, and on whom
        self.pending: list[PendingHit] = []
        self.log: list[LogLine] = []

    def find(self, key: str) -> Participant | None:
        return next((each for each in self.order if each.key == key), None)

    def __getitem__(self, key: str) -> Participant:
        if found := self.find(key):
            return found
        raise Refused(GONE)

    def thrown(self, terms: Terms) -> Dice:
        own, theirs = self.dice()
        return terms.dice[0] or own, terms.dice[1] or theirs

    def tell(self, who: Participant | None, does: str, whom: Participant | None = None) -> None:
        if self.logs:
            self.log.append(LogLine(who, does, whom))

    def start(self, sort: bool = True) -> None:
        for each in self.order:
            each.who = each.who.then(costs.entering)
        if sort:
            self.order.sort(key=lambda each: each.rank)
        self._new_round()
        self._pass_on()

    def resume(self) -> None:
        """Mends what the fight could not see, such as a change of turn system."""
        for each in self.order:
            waits = self.rules.preset == BASIC and not (each is self.active or each.delayed)
            if each.who.play.waiting != waits:
                each.who = each.who.having(each.who.play.but(waiting=waits))
        if self.rules.real_time or not self.active:
            self._pass_on()

    def join(self, new: Participant) -> None:
        """One whose place in this round has gone by waits for the next."""
        new.die = self.dice()[0]
        place = next((n for n, each in enumerate(self.order) if each.rank > new.rank), None)
        self.order.insert(len(self.order) if place is None else place, new)
        if self.round:
            new.who = new.who.then(costs.entering)
            new.done = self.active in self.order[self.order.index(new) :]
            self.tell(new, "joins the fight")
            self.resume()

    def leave(self, gone: Participant) -> None:
        holds.release(self, gone)
        self.order.remove(gone)
        self.pending = [hit for hit in self.pending if gone.key not in (hit.who, hit.whom)]
        self.tell(gone, "leaves the fight")
        if gone is self.active:
            self._pass_on()

    def move(self, mover: Participant, after: Participant | None) -> None:
        """With None, to the top."""
        if mover is not after:
            self.order.remove(mover)
            self.order.insert(self.order.index(after) + 1 if after else 0, mover)

    def delay(self, mover: Participant, after: Participant) -> None:
        self.move(mover, after)
        mover.delayed = True
        self.tell(mover, "delays, to act after", after)
        self._pass_on()

    def next_turn(self) -> None:
        if self.active:
            self.finish_turn(self.active)
        else:
            for each in self.order:
                self.finish_turn(each)
            self._new_round()
        self._pass_on()

    def end(self) -> None:
        for each in self.order:
            each.who = each.who.then(costs.leaving)
            each.ward, each.opponent, each.offers = "", "", ()
        self.active, self.clash, self.pending = None, None, []
        self.tell(None, "The fight is over")

    def become(self, one: Participant, who: Combatant) -> None:
        """For a step that may change its wounds, how they are felt, or its traits' health."""
        before, one.who = one.who, who
        self.follow_up(one, before)

    def follow_up(self, one: Participant, before: Combatant) -> None:
        who = one.who
        if who.out and not before.out:
            holds.release(self, one)
            self.tell(one, "is out")
        elif before.out and not who.out:
            self.tell(one, "comes round")
        elif self.logs and _WORSE[coming(who)] > _WORSE[coming(before)]:
            self.tell(one, "is going down" if coming(who) == OUT else "is hurt")

    def _new_round(self) -> None:
        self.round += 1
        for each in self.order:
            each.done = False
        self.tell(None, f"Round {self.round}")

    def _pass_on(self) -> None:
        """To the first who has yet to have a turn. One who is out only recovers."""
        self.active = self.clash = None
        while self.order and not self.rules.real_time:
            for one in self.order:
                if not one.done:
                    break
            else:
                self._new_round()
                continue
            if not one.delayed:
                self.begin_turn(one)
            if not one.who.out or all(each.who.out for each in self.order):
                self.active = one
                return
            self.finish_turn(one)

    def begin_turn(self, one: Participant) -> None:
        one.ward, one.struck = "", ()
        self.become(one, one.who.then(costs.begun))

    def finish_turn(self, one: Participant) -> None:
        one.done, one.delayed, one.struck, one.offers = True, False, (), ()
        self.become(one, one.who.then(costs.finished, self.logs))
