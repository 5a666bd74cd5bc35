"""The dialog in which a roll is made outside an encounter."""

import secrets
from typing import Any

from django.http import QueryDict

from characters.display.figures import sum_of
from characters.display.log import harm_words
from characters.play.editor import PlayEditor
from characters.play.forms import FallForm, RamForm
from characters.storage.combatants import as_played
from characters.web.forms import cleaned
from rules.cover import FACES
from rules.fight import hazards, rolls
from rules.numbers import signed, to_json
from rules.spelling import Refused

Context = dict[str, Any]


class Roller:
    def __init__(self, editor: PlayEditor, asked: QueryDict) -> None:
        self.editor, self.asked, self.rules = editor, asked, editor.catalogue.rules
        self.who = as_played(editor.current()[0], editor.fighting)

    def context(self) -> Context:
        key = self.asked.get("roll")
        if key == "fall":
            return self._fall()
        if key == "ram":
            return self._ram()
        roll = next((each for each in rolls.rolls(self.who) if each.key == key), None)
        if roll is None:
            raise Refused("That roll is no longer on the list.")
        if roll.blow and self.who.out:
            raise Refused("You are out, and cannot attack.")
        if roll.blow and self.editor.encounter:
            raise Refused(f"Make that attack in {self.editor.encounter}.")
        return self._rolled(roll, _die())

    def _rolled(self, roll: rolls.Roll, die: int) -> Context:
        total = sum_of("Total", roll.total(die), self.rules)
        title = f"{roll.name} {signed(roll.modifier.number)}"
        return {
            "title": title,
            "roll": roll,
            "die": die,
            "total": total,
            "verdict": roll.result(die),
        }

    def _ram(self) -> Context:
        ram = cleaned(RamForm(self.rules, self.asked))
        closing = hazards.closing_speed(ram["own"], ram["other"], ram["same_way"])
        more = {"workings": [sum_of("Closing speed", closing, self.rules)], "aside": closing.note}
        return self._rolled(rolls.ram(self.who, ram["agility"]), _die()) | more

    def _fall(self) -> Context:
        fall = cleaned(FallForm(self.rules, self.asked))
        strike = hazards.fall(self.who.sheet, fall["metres"], fall["sharpness"])
        dice = fall["their_die"] or _die(), fall["die"] or _die()
        outcome = strike.resolve(dice)
        sums = {"Success level": outcome.level, "Harm": outcome.amount}
        harm = {name: to_json(number) for name, number in outcome.harm._asdict().items()}
        return {
            "title": "A fall",
            "verdict": harm_words(outcome.harm),
            "workings": [sum_of(*each, self.rules) for each in sums.items()],
            "hit": harm | {"note": f"A fall, {dice[0]} against {dice[1]}"},
        }


def _die() -> int:
    return secrets.choice(FACES)
