"""What a character is good and bad at in a fight, beside its peers."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median_low
from typing import NamedTuple

from rules.attacks import NATURAL
from rules.fight.odds import odds_of
from rules.fight.strikes import Strike, at_hand, blow_with
from rules.names import some_of
from rules.numbers import Number, count, ratio, show, show_in
from rules.sheet import Sheet
from rules.suggest.worth import mean_absorption
from rules.verdict.outcomes import tenths
from rules.verdict.style import is_usable, main_attack


class Remark(NamedTuple):
    title: str
    words: str


class Quality(NamedTuple):
    good: str
    bad: str
    amount: Callable[[Sheet], Number]
    says: Callable[[Number], str]
    step: int = 2  # the least difference that is worth a word


def _aim(sheet: Sheet, targets: Sequence[Sheet]) -> Number:
    """In tenths, as it is told."""
    if not (attack := main_attack(sheet)):
        return 0
    hits = (odds_of(Strike(blow_with(attack), each)).hit.number for each in targets)
    return tenths(ratio(sum(hits), len(targets)))


def _damage(sheet: Sheet) -> Number:
    attack = main_attack(sheet)
    return attack.damage.number if attack else 0


def _protection(sheet: Sheet) -> Number:
    return round(sheet.body.absorption.number + mean_absorption(sheet.armor, sheet.rules))


def _qualities(sheet: Sheet, peers: Sequence[Sheet]) -> list[Quality]:
    attack = main_attack(sheet)
    aim = (
        ("A good shot", "A poor shot")
        if attack and not attack.melee
        else ("A sure hand", "Often misses")
    )
    offense = [
        Quality(*aim, lambda each: _aim(each, peers), lambda n: f"Hits {count(n, 'time')} in 10"),
        Quality("Hits hard", "Hits lightly", _damage, lambda n: f"Damage {show(n)}"),
    ]
    return [
        *(offense if attack else []),
        Quality(
            "Quicker to act",
            "Slower to act",
            lambda each: each.actions.number,
            lambda n: f"{count(n, 'action')} a turn",
            step=1,
        ),
        Quality(
            "Hard to hit",
            "Easy to hit",
            lambda each: each.melee_defense.number,
            lambda n: f"Defense {show(n)} up close",
        ),
        Quality(
            "Well protected",
            "Poorly protected",
            _protection,
            lambda n: f"Takes about {show(n)} off a blow",
        ),
        Quality("Hardy", "Frail", lambda each: each.health.number, lambda n: f"Health {show(n)}"),
        Quality(
            "Swift",
            "Slow-moving",
            lambda each: each.movement.closing,
            lambda n: f"Moves {show_in(n, 'm')} a turn",
        ),
    ]


def compared(sheet: Sheet, peers: Sequence[Sheet]) -> tuple[list[Remark], list[Remark]]:
    """Its strengths and its weaknesses, each with the most marked first."""
    found: list[tuple[Number, Remark]] = []
    for quality in _qualities(sheet, peers) if peers else ():
        own = quality.amount(sheet)
        usual = median_low(map(quality.amount, peers))
        lead = ratio(own - usual, quality.step)
        if not -1 < lead < 1:
            title = quality.good if lead > 0 else quality.bad
            found.append(
                (lead, Remark(title, f"{quality.says(own)}, where {show(usual)} is usual."))
            )
    strengths = sorted((each for each in found if each[0] > 0), key=lambda each: -each[0])
    weaknesses = sorted((each for each in found if each[0] < 0), key=lambda each: each[0])
    return [remark for _, remark in strengths], [remark for _, remark in weaknesses]


def handicaps(sheet: Sheet) -> Iterator[Remark]:
    """What holds it back, whoever it is set beside."""
    wielded = [each for each in at_hand(sheet) if each.state != NATURAL]
    if not sheet.actions.number:
        yield Remark("Cannot act", "Its speed is too low for any action.")
    elif idle := [each for each in wielded if not is_usable(each, sheet)]:
        if idle[0].attacks.number:
            yield Remark("Nothing to shoot", f"{idle[0].name} has no ammunition.")
        else:
            yield Remark("The wrong weapon", f"{idle[0].name} is {idle[0].usability.label}.")
    elif not wielded and (spare := [each for each in sheet.attacks if not each.ready]):
        yield Remark("Empty-handed", f"{spare[0].name} is carried, but is not in hand.")
    if lost := sheet.encumbrance.number:
        yield Remark("Weighed down", f"The load costs {show(lost)} speed.")
    ratings = sheet.ratings.items()
    if names := [
        name for name, each in ratings if each.ability.disability and each.modifier.number
    ]:
        yield Remark(some_of(names, 2), "A disability." if len(names) == 1 else "Disabilities.")
