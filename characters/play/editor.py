"""The play view: wounds, turns, position and weapons, over a sheet that stays as it was built."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.urls import reverse

from characters.live.page import Page
from characters.models import Change, Character, Combatant, Encounter
from characters.panels.belongings.carrier import CarrierEditor
from characters.play.drawing import draw_combatant
from characters.play.forms import AmountForm, FallForm, HitForm, RamForm, harm_asked
from characters.storage.combatants import as_played
from characters.storage.drafts import CharacterDraft
from characters.storage.play import WOUNDS, combatant, with_play, with_wounds
from characters.web.forms import cleaned
from rules.belongings import after_shot
from rules.character import WIELDED
from rules.equipment import Weapon
from rules.fight import rounds
from rules.fight.positions import STANCES
from rules.fight.spending import spend
from rules.fight.state import Play
from rules.fight.strikes import Harm
from rules.kinds import Choice
from rules.parts import kinds_of
from rules.spelling import Refused

FIGHT, AT_HAND = ("play", *WOUNDS), ("inventory", "coins", "rides", "notes")
_UNKNOWN = "That cannot be done here."
_STANCE = Choice("Position", options=STANCES)


class PlayEditor(CarrierEditor):
    template = "play/play.html"
    in_play = True

    @property
    def forbidden(self) -> tuple[str, ...]:
        """Play never changes what was built, not even by undoing."""
        return tuple(name for name in Character.kinds() if name not in (*FIGHT, *AT_HAND))

    def can_undo(self, change: Change) -> bool:
        fought = change.field.partition(".")[0] in FIGHT
        return (fought or change.in_play) and super().can_undo(change)

    @cached_property
    def fighting(self) -> Combatant | None:
        """Its row in the running encounter that it is in, which then keeps its turns."""
        return self.subject.combatants.filter(engaged=True).select_related("encounter").first()

    @property
    def encounter(self) -> Encounter | None:
        return self.fighting.encounter if self.fighting else None

    @property
    def stamp(self) -> str:
        return super().stamp + (self.encounter.stamp if self.encounter else "")

    @property
    def roll_url(self) -> str:
        return reverse("play:roll", args=[self.subject.pk, 1])

    @property
    def ram_form(self) -> RamForm:
        return RamForm(self.catalogue.rules)

    def context(self) -> dict[str, Any]:
        rules = self.catalogue.rules
        return {"amount": AmountForm(rules), "fall": FallForm(rules)}

    def draw(self, draft: CharacterDraft, before: Page | None) -> Page:
        page, who = Page(self.catalogue.rules), as_played(draft, self.fighting)
        page.total = who.built.cp.total.number
        page.words("name", draft.frozen.name)
        fight = self.encounter and (self.encounter.pk, self.encounter.name)
        page.block("fighting", "play/fighting.html", fight)
        draw_combatant(page, who)
        self.draw_carrying(page, draft, before, priced=False)
        page.control("notes", Character.kinds()["notes"], draft.frozen.notes)
        return page

    def _step(self, draft: CharacterDraft, step: Callable[..., Play], *args: Any) -> CharacterDraft:
        if self.encounter:
            raise Refused(f"{self.subject} is fighting in {self.encounter}. Do that there.")
        return self._wound(draft, step, *args)

    def _wound(
        self, draft: CharacterDraft, step: Callable[..., Play], *args: Any
    ) -> CharacterDraft:
        play = step(as_played(draft, self.fighting), *args)
        return with_wounds(draft, play) if self.fighting else with_play(draft, play)

    def act_wound(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        harm, healing = harm_asked(str(data.get("value")), data, self.catalogue.rules)
        return self._wound(draft, rounds.heal if healing else rounds.take, harm)

    def act_hit(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        hit = cleaned(HitForm(data))
        self.note = hit["note"]
        return self._wound(draft, rounds.struck, Harm(hit["lasting"], hit["stun"]))

    def act_turn(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        """The value is "start" or "end", and the turn's number: a repeat passes no other."""
        verb, _, number = str(data.get("value")).partition(" ")
        if number not in ("", str(combatant(draft).play.turn)):
            raise Refused("That turn had already ended.")
        return self._step(draft, rounds.start_turn if verb == "start" else rounds.end_turn)

    def act_rest(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        self.note, self.message = "The fight is over", "Stun has worn off. Lasting damage stays."
        return self._step(draft, rounds.end_fight)

    def act_spend(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._step(draft, spend, data.get("value"))

    def act_position(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._step(draft, rounds.take_position, _STANCE.read(data.get("value", "")))

    def act_foe(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        foe = kinds_of(Play)["foe"].read(data.get("value", ""))
        return self._step(draft, lambda who: replace(who.play, foe=foe))

    def act_shot(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._step(draft, rounds.swung if data.get("value") == "melee" else rounds.shot)

    def act_shoot(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        weapon = draft.game.item.get(str(data.get("value")))
        if not (isinstance(weapon, Weapon) and weapon.ammunition):
            raise Refused(_UNKNOWN)
        return draft.holding(inventory=after_shot(draft.game, draft.frozen.inventory, weapon))

    def act_wield(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        slot, _, name = str(data.get("value")).partition(" ")
        if slot not in WIELDED:
            raise Refused(_UNKNOWN)
        return self._step(draft, rounds.wield, slot, name)

    def act_pack(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._step(draft, rounds.set_pack, data.get("value") == "drop")
