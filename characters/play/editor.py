"""The play view: wounds, turns, position and weapons, over a sheet that stays as it was built."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.http import QueryDict

from characters.display import log
from characters.live.page import Page
from characters.models import Change, Character, Combatant, Encounter, User
from characters.panels.pictures import picture_of
from characters.panels.plan.drawing import draw_plan, is_saving
from characters.panels.plan.editor import BOUGHT, PlanBuyer
from characters.play import rolling
from characters.play.ahead import tables, thrown
from characters.play.drawing import draw_solo
from characters.play.forms import AmountForm, CheckForm, FallForm, RamForm
from characters.play.traits import USE, count_uses
from characters.play.wounding import wound
from characters.storage.combatants import as_played
from characters.storage.drafts import CharacterDraft
from characters.storage.fights import StoredFight, throw_dice
from characters.storage.history import TRADES
from characters.storage.play import USES, WOUNDS, with_play
from characters.storage.record import Edit, locked
from rules.character import WIELDED
from rules.fight.encounter import steps
from rules.fight.encounter.solo import Solo
from rules.fight.encounter.table import PLAIN, Terms
from rules.fight.positions import STANCES
from rules.kinds import Choice
from rules.sheet import Sheet
from rules.spelling import Refused

FIGHT = ("play", *WOUNDS, USES)
AT_HAND = ("inventory", "coins", "money", "rides", "notes")
_UNKNOWN = "That cannot be done here."
_STANCE = Choice("Position", options=STANCES)


def _draw_growth(page: Page, sheet: Sheet) -> None:
    """What its player would otherwise learn only in the builder."""
    character, left = sheet.character, sheet.cp.remaining.number
    is_idle = left > 0 and not (character.npc or is_saving(page))
    page.block("unspent", "play/unspent.html", is_idle and sheet.rules.show_cp(left))
    page.block("begin", "play/begin.html", not (character.in_play or character.npc))


class PlayEditor(PlanBuyer):
    template = "play/play.html"
    in_play_view = True

    @property
    def forbidden(self) -> tuple[str, ...]:
        """Play changes what was built only by buying from the plan, or by undoing that."""
        changed = (*FIGHT, *AT_HAND, *BOUGHT, "in_play")
        return tuple(name for name in Character.kinds() if name not in changed)

    @property
    def unrestored(self) -> tuple[str, ...]:
        return (*super().unrestored, *BOUGHT, "in_play")

    def can_undo(self, change: Change) -> bool:
        fought = change.field.partition(".")[0] in FIGHT
        reached = fought or change.in_play_view or change.press in (*TRADES, "begin")
        return reached and super().can_undo(change)

    def is_difference(self, data: QueryDict) -> bool:
        if data.get("act") == "trait":
            return str(data.get("value")).partition(" ")[0] == USE
        return data.get("act") in ("attack", "spend", "turn") or super().is_difference(data)

    @cached_property
    def fighting(self) -> Combatant | None:
        """Its row in the running encounter that it is in, which then keeps its turns."""
        return self.subject.combatants.filter(engaged=True).select_related("encounter").first()

    def reload(self) -> None:
        super().reload()
        vars(self).pop("fighting", None)

    @property
    def encounter(self) -> Encounter | None:
        return self.fighting.encounter if self.fighting else None

    @property
    def stamp(self) -> str:
        return super().stamp + (self.encounter.stamp if self.encounter else "")

    @property
    def ram_form(self) -> RamForm:
        return RamForm(self.catalogue.rules)

    def context(self) -> dict[str, Any]:
        rules = self.catalogue.rules
        forms = {"amount": AmountForm(rules), "fall": FallForm(rules), "check": CheckForm(rules)}
        return {**forms, "landed": json.dumps(self.state()["landed"])}

    def state(self) -> dict[str, Any]:
        assert isinstance(self.user, User)
        return {"landed": tables.landed(self.subject, self.user)}

    def ahead(self) -> str:
        draft = self.current()[0]
        return tables.tables_of(draft, as_played(draft, self.fighting), alone=not self.fighting)

    def draw(self, draft: CharacterDraft, before: Page | None) -> Page:
        page = Page(self.catalogue.rules)
        page.total = draft.sheet.cp.total.number
        page.words("name", draft.frozen.name)
        page.block("picture", "panels/picture.html", picture_of(self.subject))
        fight = self.encounter and (self.encounter.pk, self.encounter.name)
        page.block("fighting", "play/fighting.html", fight)
        solo = self._solo(draft, in_encounter_too=True)
        draw_solo(page, solo)
        tables.draw_saved(page, draft, solo.one.who, alone=not self.fighting)
        draw_plan(page, draft, before, whole=False)
        _draw_growth(page, draft.sheet)
        self.draw_carrying(page, draft, before, priced=False)
        page.control("notes", Character.kinds()["notes"], draft.frozen.notes)
        return page

    def _solo(self, draft: CharacterDraft, *, in_encounter_too: bool = False) -> Solo:
        if self.encounter and not in_encounter_too:
            raise Refused(f"{self.subject} is fighting in {self.encounter}. Do that there.")
        return Solo(as_played(draft, self.fighting), throw_dice)

    def _roll(
        self, draft: CharacterDraft, data: QueryDict, key: str, terms: Terms
    ) -> CharacterDraft:
        solo = self._solo(draft)
        solo.dice = thrown.dice_of(data) or solo.dice
        action = steps.action_named(solo, solo.one, key)
        obstacle = solo.do(key, terms)
        receipt, self.note = rolling.receipt_for(self.subject, data, solo, action, obstacle)
        self.receipts.append(receipt)
        return with_play(draft, solo.one.who)

    def act_attack(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        key = str(data.get("value"))
        try:
            solo = self._solo(draft)
            if not steps.action_named(solo, solo.one, key).blow:
                raise Refused(_UNKNOWN)
            return self._roll(draft, data, key, PLAIN)
        except Refused:
            if not (ammunition := thrown.shot_already(draft, data)):
                raise
            self.note = "Shot while the server was away"
            return thrown.without_one(draft, ammunition)

    def act_fall(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._roll(draft, data, "fall", FallForm(self.catalogue.rules, data).terms())

    def act_ram(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._roll(draft, data, "ram", RamForm(self.catalogue.rules, data).terms())

    def act_check(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        solo = self._solo(draft, in_encounter_too=True)
        solo.dice = thrown.dice_of(data) or solo.dice
        solo.check(str(data.get("value")), CheckForm(solo.rules, data).terms())
        receipt, _ = rolling.receipt_for(self.subject, data, solo)
        self.receipts.append(receipt)
        return draft

    def act_spend(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        """For an action that needs no roll."""
        key = str(data.get("value"))
        solo = self._solo(draft)
        if steps.action_named(solo, solo.one, key).rolled:
            raise Refused(_UNKNOWN)
        solo.do(key)
        return with_play(draft, solo.one.who)

    def act_wound(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        solo = self._solo(draft)
        wound(solo, solo.one, str(data.get("value")), data)
        return with_play(draft, solo.one.who)

    @property
    def operation_wound(self) -> Callable[[CharacterDraft, QueryDict, Edit], str] | None:
        """In an encounter a wound is one of its steps, and takes the place of the act."""
        return self._wound_in_encounter if self.fighting else None

    def _wound_in_encounter(self, draft: CharacterDraft, data: QueryDict, edit: Edit) -> str:
        assert self.fighting
        assert edit.author
        stored = StoredFight(locked(Encounter, self.fighting.encounter_id))
        one = stored.fight[self.fighting.key]
        stored.save(edit.author, wound(stored.fight, one, str(data.get("value")), data))
        return ""

    def act_trait(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        solo = self._solo(draft)
        count_uses(solo, solo.one, str(data.get("value")))
        self.message = log.in_brief(log.read([log.written(solo.log[-1], solo.rules)], log.MASTER))
        return with_play(draft, solo.one.who)

    def act_drop(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        """Playing alone, it is noted for the end of the fight to pick up."""
        after = super().act_drop(draft, data)
        if self.fighting:
            return after
        stored = {row.number for row in after.frozen.inventory if row.state == "stored"}
        earlier = {row.number for row in draft.frozen.inventory if row.state == "stored"}
        dropped = {*as_played(draft, None).play.set_down, *(stored - earlier)} & stored
        return after.with_values({"play.set_down": tuple(sorted(dropped)) or None})

    def put(self, draft: CharacterDraft, path: str, value: Any) -> CharacterDraft:
        name, *rest = path.split(".")
        if name == "inventory" and rest[1:] == ["state"] and value in WIELDED:
            held = draft.holdings[draft.place_of(rest[0])]
            if held.around and held.state == "stored":
                container = draft.holdings[held.around[-1]].item.name
                raise Refused(f"{held.item.name} is in {container}. Pick that up first.")
        return super().put(draft, path, value)

    def act_turn(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        """The value is "start" or "end", and the turn's number: a repeat passes no other."""
        solo = self._solo(draft)
        verb, _, number = str(data.get("value")).partition(" ")
        if number != str(solo.round):
            raise Refused("That turn had already ended.")
        if verb == "start":
            solo.start_turn()
        else:
            solo.end_turn()
        return with_play(draft, solo.one.who)

    def act_rest(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        solo = self._solo(draft)
        solo.end()
        self.note = "The fight is over"
        self.message = "Stun has worn off, and what you dropped is picked up. Lasting damage stays."
        if solo.one.who.play.uses_spent:
            self.message += " Spent uses stay spent, until you restore them."
        return with_play(draft, solo.one.who)

    def act_position(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        solo = self._solo(draft)
        steps.place(solo, solo.one, _STANCE.read(data.get("value", "")))
        return with_play(draft, solo.one.who)

    def act_wield(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        solo = self._solo(draft)
        slot, _, name = str(data.get("value")).partition(" ")
        if slot not in WIELDED:
            raise Refused(_UNKNOWN)
        steps.wield(solo, solo.one, slot, name)
        return with_play(draft, solo.one.who)
