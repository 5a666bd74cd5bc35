"""The dialog of each roll, with blanks for what its dice decide."""

from collections.abc import Callable
from functools import cache, partial
from itertools import islice, repeat
from typing import Any

from django.template.loader import render_to_string

from characters.display.figures import working
from characters.play import readings, rolling
from characters.play.ahead.counts import supply_of
from characters.play.ahead.ticks import Table, blank, stretches, ticks, wording
from characters.play.ahead.turns import press_of
from characters.play.chances import gauge_of
from characters.play.forms import OPPOSED
from characters.storage.drafts import CharacterDraft
from rules import load
from rules.explain import Value
from rules.fight.difficulty import DIFFICULTIES, Challenge
from rules.fight.encounter import checks
from rules.fight.encounter.actions import Action
from rules.fight.encounter.solo import Solo
from rules.fight.encounter.table import PLAIN
from rules.fight.state import Combatant
from rules.fight.strikes import THROWS, result_of
from rules.numbers import Number, count
from rules.ruleset import Ruleset

MOST_CHECKS = 1000
FACES = sorted({own for own, _ in THROWS})
WIDEST_LEAD = 100  # Far less makes a result certain.


def _dialog(shown: rolling.Shown) -> str:
    return render_to_string("play/roll.html", {"roll": shown})


def _merged(each: list[Any], blanks: list[list[Any]]) -> Any:
    """One for all of them. Where they differ it has a blank, whose fillings join `blanks`."""
    first = each[0]
    if all(other == first for other in each):
        return first
    if isinstance(first, dict):
        return {key: _merged([other[key] for other in each], blanks) for key in first}
    if isinstance(first, list | tuple):
        return [_merged(list(column), blanks) for column in zip(*each, strict=True)]
    blanks.append(each)
    return blank(len(blanks) - 1)


def _one_die(
    who: Combatant, press: str, roll: Callable[[Solo], None], action: Action | None
) -> Table:
    act, _, value = press.partition(" ")
    shown = []
    for face in FACES:
        solo = Solo(who, repeat((face, face)).__next__)
        roll(solo)
        shown.append(rolling.shown_of(solo, action) | {"again": {"act": act, "value": value}})
    blanks: list[list[Any]] = []
    merged = _merged(shown, blanks) | {"obstacle": blank("obstacle"), "supply": blank("supply")}
    return {"dialog": _dialog(merged), "faces": list(zip(*blanks, strict=True))}


def _attack(draft: CharacterDraft, who: Combatant, action: Action) -> Table:
    def roll(solo: Solo) -> None:
        checks.attack_no_one(solo, solo.one, who, action, PLAIN)

    table = _one_die(who, press_of(action), roll, action)
    weapon = action.attack.weapon if action.attack else None
    if ammunition := getattr(weapon, "ammunition", None):
        table["supply"] = {
            "counts": supply_of(draft, weapon),
            "words": wording(lambda left: f"{action.weapon}: {load.shots_in_words(weapon, left)}."),
            "obstacle": load.none_left(ammunition),
        }
    return table


def one_sided(draft: CharacterDraft, who: Combatant, actions: list[Action]) -> dict[str, Table]:
    """Attacks and defenses, by their presses."""
    rolls = {press_of(each): _attack(draft, who, each) for each in actions if each.blow}
    for check in checks.checks_of(who):
        if not check.has_difficulty:
            press = f"check {check.key}"
            rolls[press] = _one_die(who, press, partial(_make, check), None)
    return rolls


def _make(check: checks.Check, solo: Solo) -> None:
    checks.make(solo, solo.one, check, PLAIN)


def _side(value: Value, rules: Ruleset) -> Table:
    """A side of a check, before its circumstances and its die."""
    (line,) = working(value, rules)
    return {"label": line.label, "number": ticks(value.number)}


def _against(challenge: Challenge, rules: Ruleset) -> Table:
    return _side(challenge.other_side, rules) | {"name": challenge.name.lower()}


def two_sided(who: Combatant) -> Table:
    """Checks are many, so they share their dialogs. The browser adds up each side."""
    rules, each = who.rules, {}
    for check in islice((c for c in checks.checks_of(who) if c.has_difficulty), MOST_CHECKS):
        each[check.key] = _side(check.standing, rules) | {"name": check.name, "note": check.note}
        if check.difficulty is not None:
            each[check.key]["against"] = _against(check.challenge(Challenge()), rules)
    against = {str(number): _against(Challenge(number), rules) for number in DIFFICULTIES}
    against[OPPOSED] = _against(Challenge(opposed=True), rules) | {"typed": True}
    return {"each": each, "against": against, "fractions": rules.fractions, **_by_lead()}


def _sum(label: str, side: str) -> rolling.Shown:
    labels = {"base": blank(f"{side}label"), "favor": "Circumstances", "die": "Die"}
    steps = [
        {"sign": "" if key == "base" else "+", "label": words, "amount": blank(side + key)}
        for key, words in labels.items()
    ]
    return {"label": label, "text": blank(f"{side}total"), "steps": steps}


def _result(lead: Number) -> Table:
    result = result_of(lead)
    shown = {"title": blank("title"), "note": blank("note")}
    shown |= {"die": blank("die"), "other_die": blank("theirdie")}
    shown |= {"verdict": result, "meaning": readings.OF_A_CHECK[result]}
    sums = [_sum("Total", ""), _sum("Against", "their")]
    return {"from": ticks(lead), "dialog": _dialog({**shown, "sums": sums})}


def _chances(lead: Number) -> Table:
    gauge = gauge_of(Challenge().chances(lead))
    chosen = render_to_string("play/chances.html", {"chosen": gauge, "gauges": {}})
    brief = render_to_string("play/chance.html", {"gauge": gauge})
    return {"from": ticks(lead), "chosen": chosen.strip(), "brief": brief.strip()}


@cache
def _by_lead() -> Table:
    """By one's own side's lead: with the dice its result, and without them its chances."""
    span = -WIDEST_LEAD, WIDEST_LEAD
    return {
        "results": [_result(lead) for lead in stretches(result_of, *span)],
        "chances": [_chances(lead) for lead in stretches(Challenge().chances, *span)],
    }


def uses_left() -> Table:
    """For a trait that comes with a hit."""
    return wording(lambda left: f"{count(left, 'use') if left else 'No uses'} left")
