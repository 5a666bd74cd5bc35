"""The dialog in which a roll is made, and an attack or a fall is resolved through to harm."""

import secrets
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import QueryDict
from django.urls import reverse

from characters.display.figures import Step, in_unit, working
from characters.models import Character
from characters.models.history import new_stamp
from characters.play.editor import PlayEditor
from characters.play.forms import AttackForm, FallForm, RamForm
from characters.storage.drafts import load
from characters.storage.play import combatant, copies_in, name_of
from characters.web.forms import Options, cleaned
from rules.cover import FACES
from rules.explain import Value
from rules.fight import hazards, rolls
from rules.fight.positions import CIRCUMSTANCES, MISSILE
from rules.fight.strikes import FAILURE, Dice, Strike
from rules.numbers import show, signed, to_json
from rules.spelling import Refused

MOST_TARGETS = 200
Context = dict[str, Any]


class Working(NamedTuple):
    label: str
    text: str
    steps: list[Step]


class Roller:
    def __init__(self, editor: PlayEditor, asked: QueryDict) -> None:
        self.editor, self.asked, self.rules = editor, asked, editor.catalogue.rules
        self.who = combatant(editor.current()[0], editor.copy)
        self.name = name_of(editor.subject.name, editor.copy)

    def context(self) -> Context:
        key = self.asked.get("roll")
        if key == "fall":
            return self._fall()
        if key == "ram":
            return self._ram()
        roll = next((each for each in rolls.rolls(self.who) if each.key == key), None)
        if roll is None:
            raise Refused("That roll is no longer on the list.")
        return self._attack(roll) if roll.blow else self._rolled(roll, _die())

    def _working(self, label: str, value: Value) -> Working:
        text = in_unit(value.number, value.unit, self.rules)
        return Working(label, text, working(value, self.rules))

    def _rolled(self, roll: rolls.Roll, die: int) -> Context:
        total = self._working("Total", roll.total(die))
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
        more = {"workings": [self._working("Closing speed", closing)], "aside": closing.note}
        return self._rolled(rolls.ram(self.who, ram["agility"]), _die()) | more

    def _fall(self) -> Context:
        fall = cleaned(FallForm(self.rules, self.asked))
        strike = hazards.fall(self.who.sheet, fall["metres"], fall["sharpness"])
        dice = fall["their_die"] or _die(), fall["die"] or _die()
        landing = self._resolved(strike, dice, self.editor.subject, self.editor.copy, "A fall")
        return landing | {"title": "A fall", "verdict": "hurt" if landing["hit"] else "unhurt"}

    def _others(self) -> QuerySet[Character]:
        visible = Character.objects.visible_to(self.editor.user)
        return visible.filter(game=self.editor.game, trashed=False)

    def _targets(self) -> Options:
        own = self.editor.subject.pk, self.editor.copy
        rows = self._others().order_by("-updated").values_list("pk", "name", "play")
        return [
            (f"{pk}-{copy}", name_of(name, copy))
            for pk, name, stored in sorted(rows[:MOST_TARGETS], key=lambda r: r[1].casefold())
            for copy in copies_in(stored)
            if (pk, copy) != own
        ]

    def _attack(self, roll: rolls.Roll) -> Context:
        assert roll.blow
        targets, resolving = self._targets(), "resolve" in self.asked
        form = AttackForm(targets, self.asked if resolving else None)
        given = form.cleaned_data if form.is_valid() else {}
        die = given.get("die") or _die()
        form.initial = {"die": die, "target": self.asked.get("target")}
        context = self._rolled(roll, die) | {"form": form if targets else None, "attack": True}
        context["uses_aim"] = roll.blow.kind == MISSILE and self.who.position.after_aim
        if not given:
            return context | ({"die": None} if resolving else {})
        pk, copy = map(int, given["target"].split("-"))
        (draft,) = load(self._others().filter(pk=pk).select_related("game", "owner"))
        target = combatant(draft, copy)
        circumstances = [key for key in CIRCUMSTANCES if given[key]]
        strike = rolls.aim(self.who, roll.blow, target, circumstances)
        dice, cause = (die, given["their_die"] or _die()), f"{self.name}: {roll.name}"
        return context | self._resolved(strike, dice, draft.subject, copy, cause)

    def _resolved(
        self, strike: Strike, dice: Dice, target: Character, copy: int, cause: str
    ) -> Context:
        outcome = strike.resolve(dice)
        harms = outcome.result != FAILURE and strike.blow.damage is not None
        wound = "lasting" if outcome.harm.lasting else "stun"
        context: Context = {
            "die": None,
            "verdict": outcome.result,
            "hit": harms,
            "harm": f"{show(outcome.amount.number)} {wound}" if any(outcome.harm) else "no harm",
            "target": name_of(target.name, copy),
            "workings": [self._working("Success level", outcome.level)]
            + ([self._working("Harm", outcome.amount)] if harms else []),
        }
        if harms and target.is_editable_by(self.editor.user):
            context["apply_url"] = reverse("play:act", args=[target.pk, copy])
            # The id makes a second press of the button do nothing.
            context["edit"] = {"act": "hit", "id": new_stamp(), "base": target.revision} | {
                "lasting": to_json(outcome.harm.lasting),
                "stun": to_json(outcome.harm.stun),
                "note": f"{cause}, {dice[0]} against {dice[1]}",
            }
        return context


def _die() -> int:
    return secrets.choice(FACES)
