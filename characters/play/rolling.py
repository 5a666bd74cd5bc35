"""The dialog that shows a lone roll. It is kept under its edit's id, so a repeat shows the same."""

from typing import Any

from django.http import QueryDict

from characters.display.figures import sum_of
from characters.display.log import harm_words, reminder_of
from characters.models import Character, Receipt
from characters.play import readings
from rules.fight.encounter import arms, steps
from rules.fight.encounter.actions import Action
from rules.fight.encounter.solo import Solo
from rules.fight.encounter.table import LogLine, Roll, Working
from rules.numbers import Number, plain, show, signed
from rules.ruleset import Ruleset

Shown = dict[str, Any]


def receipt_for(
    character: Character,
    press: QueryDict,
    solo: Solo,
    action: Action | None = None,
    obstacle: str = "",
) -> tuple[Receipt, str]:
    """The roll that was just made: to be saved with its edit, and in brief.

    A check or a defense is no action.
    """
    line = _last_roll(solo)
    shown = shown_of(solo, action) | {"obstacle": obstacle}
    if roll := line.roll:
        brief = f"{roll.name}: rolled {roll.die}, total {show(roll.total.number)}"
        shown |= {} if roll.challenge else _again(press, solo)
    else:
        brief = f"A fall, {line.aside}"
        note = f"{character} is now on the ground."
        shown |= {"title": "A fall", "verdict": harm_words(line.harm), "note": note}
    return Receipt(key=_key(character, str(press["id"])), answer=shown), brief


def _last_roll(solo: Solo) -> LogLine:
    return next(line for line in reversed(solo.log) if line.workings)


def shown_of(solo: Solo, action: Action | None) -> Shown:
    """The last roll's dice, its sums and what they mean."""
    line = _last_roll(solo)
    shown: Shown = {"sums": [_sum(each, solo.rules) for each in line.workings]}
    if roll := line.roll:
        shown |= {"die": roll.die, "note": roll.note}
        shown["reminders"] = [reminder_of(each)._asdict() for each in line.reminders]
        shown |= _check(roll) if roll.challenge else _one_sided(roll, action, solo.rules)
    return shown


def _check(roll: Roll) -> Shown:
    assert roll.challenge
    return {
        "title": f"{roll.name}, {roll.challenge.name.lower()}",
        "other_die": roll.other_die,
        "verdict": roll.result,
        "meaning": readings.OF_A_CHECK[roll.result],
    }


def _one_sided(roll: Roll, action: Action | None, rules: Ruleset) -> Shown:
    modifier = roll.modifier.number
    if action:
        reading = readings.of_an_attack(roll, action.blow, rules)
    else:
        reading = readings.of_a_defense(roll, rules)
    return {
        "title": f"{roll.name} {signed(modifier)}" if modifier else roll.name,
        "verdict": f"Total {show(roll.total.number)}",
        "chat": chat_roll(modifier),
        **reading._asdict(),
    }


def _again(press: QueryDict, solo: Solo) -> Shown:
    """The same press, if it can still be made, and what is left to shoot."""
    again = {"again": {"act": press["act"], "value": press.get("value")}}
    if press["act"] == "check":
        return again
    for action in steps.open_actions(solo, solo.one):
        if action.key == press.get("value") and action.attack:
            left = arms.readiness(solo.one.who, action.attack.weapon)
            return again | {"supply": left and f"{action.weapon}: {left}."}
        if action.key == press.get("value"):
            return again
    return {}


def chat_roll(modifier: Number) -> str:
    if not modifier:
        return "/roll 1d6"
    return f"/roll 1d6{'+' if modifier > 0 else ''}{plain(modifier)}"


def _sum(working: Working, rules: Ruleset) -> Shown:
    label, text, steps = sum_of(working.label, working.value, rules)
    return {"label": label, "text": text, "steps": [step._asdict() for step in steps]}


def kept(character: Character, edit_id: str) -> Shown | None:
    receipt = Receipt.objects.filter(key=_key(character, edit_id)).first()
    return receipt.answer if receipt else None


def _key(character: Character, edit_id: str) -> str:
    return f"roll {character.pk} {edit_id}"
