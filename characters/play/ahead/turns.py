"""What each amount of damage would mean, and where each press would lead in a turn.

A *band* is a stretch of damage in one condition, and a *moment* is how far a turn has got. The
engine itself takes each step from each of them, and what it did is noted.
"""

from collections.abc import Callable
from functools import partial
from itertools import islice

from characters.display.figures import figure
from characters.live.page import dom_id
from characters.play.ahead.ticks import Table, stretches, ticks
from characters.play.drawing import coming_words, left_label, turn_button
from characters.storage.fights import throw_dice
from rules.explain import Explained
from rules.fight import rounds
from rules.fight.encounter import costs
from rules.fight.encounter.actions import Action
from rules.fight.encounter.solo import Solo
from rules.fight.spending import left
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Harm
from rules.movement import MODES
from rules.numbers import Number, show
from rules.spelling import Refused
from rules.trackers import track

MOST_BANDS = 24
MOST_PENALTIES = 30
MOST_STEPS = 3000
UNFELT = 10  # stun that each step starts with, to see how much it takes away, and if it is felt
ENDING = "rest "


def moment_of(play: Play) -> str:
    return f"{play.spent} {play.secondary_spent:d}{play.waiting:d}{play.turn > 1:d}"


def unfollowed(play: Play) -> Play:
    """Without all that the browser follows for itself."""
    counts = {"lasting": 0, "stun": 0, "unfelt": 0, "uses_spent": (), "used": (), "swung": ()}
    return play.but(**counts, turn=1, spent=0, secondary_spent=False, waiting=False)


def press_of(action: Action) -> str:
    return f"{'attack' if action.blow else 'spend'} {action.key}"


class Turns:
    def __init__(self, who: Combatant, actions: list[Action], *, alone: bool) -> None:
        self.who, self.actions, self.alone = who, actions, alone
        self.starts = list(islice(stretches(self._condition), MOST_BANDS + 1))
        self._steps: dict[str, tuple[int, Table]] = {}  # each once, with its place

    def table(self) -> Table:
        who = self.who
        nodes = self._nodes()
        return {
            "track": float(track(who.sheet.health.number, 0, 0, who.rules).length),
            "bands": _bounded(self.starts, MOST_BANDS, self._band),
            "penalties": self._penalties(),
            "recovery": {"adds": {"stun": ticks(-rounds.STUN_RECOVERY)}},
            "presses": list(self._presses()),
            "nodes": nodes,
            "steps": [step for _, step in self._steps.values()],
        }

    def _condition(self, damage: Number) -> object:
        condition, effort = self.who.at(damage)
        return condition.state, condition.actions.number, condition.movement_factor.number, effort

    def _feeling(self, damage: Number, play: Play) -> Combatant:
        # An evasion ends by the turn's number, so a later turn is one in which it would.
        turn = play.position_turn + 1 if play.turn > 1 else 1
        return self.who.having(play.but(lasting=damage, stun=UNFELT, unfelt=UNFELT, turn=turn))

    def _text(self, value: Explained) -> str:
        return figure("", "", value, self.who.rules).text

    def _band(self, damage: Number) -> Table:
        who = self._feeling(damage, self.who.play)
        state = who.condition.state
        moving = {f"#o-now-{dom_id(m)}": self._text(getattr(who.movement, m)) for m in MODES}
        return {"state": state, "texts": moving | {"#o-state .state": state.capitalize()}}

    def _penalties(self) -> list[Table]:
        """A penalty goes on growing after one is out, so it has stretches of its own."""

        def meaning(damage: Number) -> Table:
            condition = self.who.at(damage)[0]
            penalty = condition.penalty and show(condition.penalty.number)
            return {"penalty": penalty, "coming": coming_words(condition, self.who.rules)}

        starts = list(islice(stretches(meaning), MOST_PENALTIES + 1))
        return _bounded(starts, MOST_PENALTIES, meaning)

    def _presses(self) -> dict[str, Callable[[Solo], object]]:
        presses: dict[str, Callable[[Solo], object]] = {"wound": _wound}
        if self.alone:
            presses |= {"turn start": Solo.start_turn, "turn end": Solo.end_turn, ENDING: Solo.end}
        return presses | {press_of(action): partial(_pay, action) for action in self.actions}

    def _nodes(self) -> dict[str, Table]:
        """By band and moment. The nearest moments come first, in case there are too many."""
        presses, starts = self._presses(), self.starts[:MOST_BANDS]
        now = self.who.play
        moments, found = [now], {moment_of(now)}
        nodes = {}
        for play in islice(moments, max(1, MOST_STEPS // (len(starts) * len(presses)))):
            for band, damage in enumerate(starts):
                who = self._feeling(damage, play)
                steps = []
                for press, take in presses.items():
                    step, after = _step(who, press, take)
                    steps.append(self._placed(step))
                    if (moment := moment_of(after)) not in found:
                        found.add(moment)
                        moments.append(_at_moment_of(after, now))
                nodes[f"{band} {moment_of(play)}"] = self._node(who) | {"steps": steps}
        return nodes

    def _placed(self, step: Table) -> int:
        return self._steps.setdefault(repr(step), (len(self._steps), step))[0]

    def _node(self, who: Combatant) -> Table:
        verb, label = turn_button(who)
        texts = {"#o-left": self._text(left(who)), "#o-left-label": left_label(who), "#turn": label}
        return {"texts": texts, "verb": verb}


def _bounded(starts: list[Number], most: int, meaning: Callable[[Number], Table]) -> list[Table]:
    """Nothing is known from the start of one too many."""
    known = [{"from": ticks(start), **meaning(start)} for start in starts[:most]]
    return known + [{"from": ticks(start), "beyond": True} for start in starts[most:]]


def _at_moment_of(other: Play, play: Play) -> Play:
    names = ("spent", "secondary_spent", "waiting", "turn")
    return play.but(**{name: getattr(other, name) for name in names})


def _wound(solo: Solo) -> None:
    solo.one.who = solo.one.who.then(rounds.take, Harm(lasting=1))


def _pay(action: Action, solo: Solo) -> None:
    if not solo.overrules(action) and (why := solo.obstacle(action)):
        raise Refused(f"{action.name}: {why}")
    solo.one.who = solo.one.who.then(costs.done, action)


def _step(who: Combatant, press: str, take: Callable[[Solo], object]) -> tuple[Table, Play]:
    solo = Solo(who, throw_dice)
    try:
        take(solo)
    except Refused as refusal:
        return {"refusal": str(refusal)}, who.play
    after = solo.one.who
    step: Table = {"to": moment_of(after.play), "feels": after.felt == after.damage}
    was, now = ({"stun": each.play.stun, "turn": each.play.turn} for each in (who, after))
    if press == ENDING:
        step["sets"] = {name: ticks(number) for name, number in now.items()}
    else:
        step["adds"] = {name: ticks(now[name] - was[name]) for name in now}
    # It may do more than can be counted, and even change what is added to a roll.
    step["partly"] = unfollowed(after.play) != unfollowed(who.play)
    step["shifts"] = after.stance is not who.stance
    return step, after.play
