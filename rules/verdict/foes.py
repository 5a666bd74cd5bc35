"""How a character fares against three foes: an easy one, an even one and a hard one."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.emblems import emblem_of
from rules.fight.encounter.forecast import is_too_fast
from rules.fight.offense import Offense
from rules.fight.state import Combatant
from rules.names import capital
from rules.numbers import Number
from rules.sheet import Sheet
from rules.verdict.outcomes import CLEAR, Outcome, fought, tenths
from rules.verdict.reasons import outsizes, reason_for
from rules.verdict.style import main_attack

MARGIN, ROUGHLY = Fraction(5, 100), Fraction(12, 100)
GRADES = ((6, "Easy"), (CLEAR, "Good odds"), (1 - CLEAR, "Even"), (-7, "Hard"), (-10, "Deadly"))
DRAWN = "A draw"
WANTED = (0, -6, 8)  # the leads of an even, a hard and an easy fight
FAR_SMALLER = 3  # steps of power: a cat, to a human
PACKS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
MOST_TRIED, MOST_PACKED = 9, 3  # foes that are tried singly, and in packs


class Foe(NamedTuple):
    key: str
    number: int = 1

    @property
    def label(self) -> str:
        return self.key if self.number == 1 else f"{self.key}x{self.number}"


class Match(NamedTuple):
    key: str
    name: str
    emblem: str
    number: int
    grade: str
    wins: int  # in 10
    draws: int
    lead: int
    words: str


def is_threat(sheet: Sheet) -> bool:
    """It can get about on land or in the air, attack, and be simulated."""
    return bool(sheet.movement.closing and main_attack(sheet)) and not is_too_fast(sheet)


def matches(
    who: Combatant, offered: Mapping[str, Sheet], distance: Number, shown: Sequence[str] = ()
) -> list[Match]:
    """Foes that are `shown` stay until it outgrows them, so that an edit's effect can be seen."""
    foes = _worthy(who.sheet, offered)

    @cache
    def measured(foe: Foe) -> Outcome:
        return fought(who, [foes[foe.key]] * foe.number, distance, MARGIN)

    def against(foe: Foe) -> Match:
        return _match(who, foe, foes[foe.key], distance, measured(foe))

    known = {foe.label: foe for key in foes for n in (1, *PACKS) for foe in [Foe(key, n)]}
    kept = [against(known[label]) for label in dict.fromkeys(shown) if label in known]
    if len(kept) < min(len(WANTED), len(foes)):
        kept = []
    if kept and not _is_one_sided(kept):
        return kept
    trials = dict(_trials(who, foes, distance))
    # A rough try can flatter, so those that it picks are measured before the last choice.
    trials |= {foe: measured(foe) for foe in _chosen(who.sheet, trials, foes)}
    fresh = sorted(map(against, _chosen(who.sheet, trials, foes)), key=lambda each: -each.lead)
    return kept if kept and _is_one_sided(fresh) else fresh


def _favor(lead: int) -> int:
    """1 for a fight that it should win, −1 for one that it should lose, and 0 for a close one."""
    return (lead >= CLEAR) - (lead <= -CLEAR)


def _is_one_sided(found: list[Match]) -> bool:
    return {_favor(each.lead) for each in found} in ({1}, {-1})


def _is_nameless(sheet: Sheet) -> bool:
    """It stands for its species, so there can be several."""
    return sheet.name == sheet.template.name


def _is_bystander(sheet: Sheet) -> bool:
    """One of a playable species, with no training and no arms."""
    chosen = sheet.character.abilities or sheet.character.traits or sheet.holdings
    return _is_nameless(sheet) and sheet.template.playable and not chosen


def _worthy(sheet: Sheet, foes: Mapping[str, Sheet]) -> dict[str, Sheet]:
    """Those that can hurt it and are not far smaller. If they are too few, the next best too."""
    faults = {
        key: (Offense(foe, sheet).harmless, max(0, outsizes(sheet, foe) - FAR_SMALLER + 1))
        for key, foe in foes.items()
    }
    ranked = sorted(foes, key=lambda key: (faults[key], _oddness(sheet, foes[key])))
    return {
        key: foes[key]
        for place, key in enumerate(ranked[:MOST_TRIED])
        if place < len(WANTED) or not any(faults[key])
    }


def _trials(
    who: Combatant, foes: Mapping[str, Sheet], distance: Number
) -> Iterator[tuple[Foe, Outcome]]:
    """A rough try against each. If none is even, or none hard, some that it beats try in packs."""
    singly = {key: fought(who, [foe], distance, ROUGHLY) for key, foe in foes.items()}
    yield from ((Foe(key), outcome) for key, outcome in singly.items())
    if {0, -1} <= {_favor(each.lead) for each in singly.values()}:
        return
    beaten = [key for key in foes if singly[key].lead >= CLEAR and _is_nameless(foes[key])]
    beaten.sort(key=lambda key: (_oddness(who.sheet, foes[key]), singly[key].wins))
    for key in beaten[:MOST_PACKED]:
        for number in PACKS:
            outcome = fought(who, [foes[key]] * number, distance, ROUGHLY)
            yield Foe(key, number), outcome
            if outcome.lead <= min(WANTED):
                break


def _oddness(sheet: Sheet, foe: Sheet) -> Number:
    """How much less it tells than a proper foe of about the character's size."""
    apart = max(outsizes(sheet, foe), outsizes(foe, sheet))
    return max(0, apart - 1) + 3 * _is_bystander(foe) + 2 * (foe.movement.closing <= 1)


def _chosen(sheet: Sheet, trials: Mapping[Foe, Outcome], foes: Mapping[str, Sheet]) -> list[Foe]:
    chosen: list[Foe] = []

    def misfit(foe: Foe, wanted: int) -> tuple[Number, Number]:
        """Of those that it always beats the dearest says most, and of its betters the cheapest."""
        trial, other = trials[foe], foes[foe.key]
        alike = [each for each in chosen if each.key == foe.key]
        faults = (
            abs(trial.lead - wanted) + tenths(trial.draws),
            4 * (_favor(trial.lead) != _favor(wanted)),
            _oddness(sheet, other),
            3 * (foe.number > 1),
            sum(6 if min(each.number, foe.number) > 1 else 3 for each in alike),
            # A lumbering giant is easy by the rules, but nobody would guess it.
            6 * (trial.lead >= CLEAR and outsizes(other, sheet) > 0),
        )
        price = other.cp.total.number
        return sum(faults), -price if trial.lead > 0 else price

    for wanted in WANTED[: len(trials)]:
        left = {foe: misfit(foe, wanted) for foe in trials if foe not in chosen}
        chosen.append(min(left, key=left.__getitem__))
    return chosen


def _match(who: Combatant, foe: Foe, sheet: Sheet, distance: Number, outcome: Outcome) -> Match:
    close = fought(who, [sheet] * foe.number, 0, MARGIN) if distance else None
    words = outcome.told(distance, close)
    name = f"Untrained {sheet.name}" if _is_bystander(sheet) else sheet.name
    if foe.number > 1:
        name, words = f"{name} ×{foe.number}", f"{PACKS[foe.number]} at once: {words}"
    words = f"{capital(words)}. {reason_for(outcome, who, sheet, foe.number)}".strip()
    wins, draws = tenths(outcome.wins), outcome.told_draws
    grade = DRAWN if draws > 5 else outcome.graded(GRADES)
    return Match(
        foe.label, name, emblem_of(sheet), foe.number, grade, wins, draws, outcome.lead, words
    )
