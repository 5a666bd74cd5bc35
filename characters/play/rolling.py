"""The dialog that shows a lone roll. It is kept under its edit's id, so a repeat shows the same."""

from typing import Any

from characters.display.figures import sum_of
from characters.display.log import harm_words
from characters.models import Character, Receipt
from rules.fight.encounter.table import LogLine, Working
from rules.numbers import Number, plain, show, signed
from rules.ruleset import Ruleset

Shown = dict[str, Any]


def shown(line: LogLine, rules: Ruleset) -> Shown:
    """Its "summary" is for the history."""
    sums = [_sum(working, rules) for working in line.workings]
    roll = line.roll
    if roll is None:
        verdict = harm_words(line.harm) or "no harm"
        summary = f"A fall, {line.aside}"
        return {"title": "A fall", "verdict": verdict, "sums": sums, "summary": summary}
    total, modifier = show(roll.total.number), roll.modifier.number
    return {
        "title": f"{roll.name} {signed(modifier)}" if modifier else roll.name,
        "die": roll.die,
        "verdict": f"Total {total}: {roll.result}" if roll.result else f"Total {total}",
        "sums": sums,
        "note": roll.note,
        "chat": chat_roll(modifier),
        "summary": f"{roll.name}: rolled {roll.die}, total {total}",
    }


def chat_roll(modifier: Number) -> str:
    if not modifier:
        return "/roll 1d6"
    return f"/roll 1d6{'+' if modifier > 0 else ''}{plain(modifier)}"


def _sum(working: Working, rules: Ruleset) -> Shown:
    label, text, steps = sum_of(working.label, working.value, rules)
    return {"label": label, "text": text, "steps": [step._asdict() for step in steps]}


def keep(character: Character, edit_id: str, roll: Shown) -> None:
    Receipt.objects.get_or_create(key=_key(character, edit_id), defaults={"answer": roll})


def kept(character: Character, edit_id: str) -> Shown | None:
    receipt = Receipt.objects.filter(key=_key(character, edit_id)).first()
    return receipt.answer if receipt else None


def _key(character: Character, edit_id: str) -> str:
    return f"roll {character.pk} {edit_id}"
