"""The play view: wounds, turns, position and weapons, over a sheet that stays as it was built."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar

from django.http import Http404, QueryDict
from django.urls import reverse

from characters.live.page import Page
from characters.models import Anyone, Character
from characters.panels.readers import CharacterEditor
from characters.play.drawing import draw_combatant
from characters.play.forms import AmountForm, FallForm, HitForm, RamForm
from characters.storage import play as storing
from characters.storage.documents import Doc
from characters.storage.play import MOST_COPIES, ORIGINAL
from characters.web.forms import cleaned
from rules.character import WIELDED
from rules.fight import rounds
from rules.fight.spending import spend
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Harm
from rules.parts import kinds_of
from rules.spelling import Refused

_UNKNOWN = "That cannot be done here."


class PlayEditor(CharacterEditor):
    template = "play/play.html"
    copy: ClassVar[int] = ORIGINAL

    @classmethod
    def admits(cls, subject: Character, user: Anyone) -> bool:
        return subject.is_editable_by(user)

    @property
    def forbidden(self) -> tuple[str, ...]:
        """Play never changes what was built, not even by undoing."""
        return tuple(name for name in Character.kinds() if name not in ("play", *storing.WOUNDS))

    @property
    def roll_url(self) -> str:
        return reverse("play:roll", args=[self.subject.pk, self.copy])

    @property
    def ram_form(self) -> RamForm:
        return RamForm(self.catalogue.rules)

    def context(self) -> dict[str, Any]:
        rules = self.catalogue.rules
        return {"amount": AmountForm(rules), "fall": FallForm(rules)}

    def combatant(self, doc: Doc) -> Combatant:
        return Combatant(self.catalogue.sheet(doc), storing.read_play(doc, self.copy))

    def draw(self, doc: Doc, before: Page | None) -> Page:
        page, who = Page(self.catalogue.rules), self.combatant(doc)
        page.total = who.built.cp.total.number
        page.words("name", storing.name_of(doc["name"], self.copy))
        copies = storing.copies_in(doc["play"])
        page.block("copies", "play/copies.html", (copies, doc["npc"], self.copy in copies))
        draw_combatant(page, who)
        return page

    def _step(self, doc: Doc, step: Callable[..., Play], *args: Any) -> Doc:
        if self.copy not in storing.copies_in(doc["play"]):
            raise Refused("This copy has been removed.")
        return storing.with_play(doc, self.copy, step(self.combatant(doc), *args))

    def act_wound(self, doc: Doc, data: QueryDict) -> Doc:
        """The value is "take" or "heal", then "lasting" or "stun". With no amount it is 1."""
        verb, _, wound = str(data.get("value")).partition(" ")
        if verb not in ("take", "heal") or wound not in Harm._fields:
            raise Refused(_UNKNOWN)
        amount = cleaned(AmountForm(self.catalogue.rules, data))["amount"]
        return self._step(doc, getattr(rounds, verb), Harm(**{wound: amount}))

    def act_hit(self, doc: Doc, data: QueryDict) -> Doc:
        hit = cleaned(HitForm(data))
        self.note = hit["note"]
        return self._step(doc, rounds.struck, Harm(hit["lasting"], hit["stun"]))

    def act_turn(self, doc: Doc, data: QueryDict) -> Doc:
        starting = data.get("value") == "start"
        return self._step(doc, rounds.start_turn if starting else rounds.end_turn)

    def act_rest(self, doc: Doc, data: QueryDict) -> Doc:
        self.note, self.message = "The fight is over", "Stun has worn off. Lasting damage stays."
        return self._step(doc, rounds.end_fight)

    def act_spend(self, doc: Doc, data: QueryDict) -> Doc:
        return self._step(doc, spend, data.get("value"))

    def act_position(self, doc: Doc, data: QueryDict) -> Doc:
        return self._step(doc, rounds.take_position, _chosen("position", data))

    def act_foe(self, doc: Doc, data: QueryDict) -> Doc:
        return self._step(doc, lambda who: replace(who.play, foe=_chosen("foe", data)))

    def act_shot(self, doc: Doc, data: QueryDict) -> Doc:
        return self._step(doc, rounds.shot)

    def act_wield(self, doc: Doc, data: QueryDict) -> Doc:
        slot, _, name = str(data.get("value")).partition(" ")
        if slot not in WIELDED:
            raise Refused(_UNKNOWN)
        return self._step(doc, rounds.wield, slot, name)

    def act_pack(self, doc: Doc, data: QueryDict) -> Doc:
        dropped = data.get("value") == "drop"
        return self._step(doc, lambda who: replace(who.play, pack_dropped=dropped))

    def act_add_copy(self, doc: Doc, data: QueryDict) -> Doc:
        if not (doc["npc"] and self.subject.is_mastered_by(self.user)):
            raise Refused("Only the game master can make copies, of a game master’s character.")
        free = set(range(ORIGINAL, MOST_COPIES + 1)) - set(storing.copies_in(doc["play"]))
        if not free:
            raise Refused(f"There can be at most {MOST_COPIES} of one character.")
        self.message = f"Added {storing.name_of(doc['name'], min(free))}."
        return storing.with_copy(doc, min(free), True)

    def act_remove_copy(self, doc: Doc, data: QueryDict) -> Doc:
        if self.copy == ORIGINAL:
            raise Refused("Only a copy can be removed.")
        self.message = f"Removed {storing.name_of(doc['name'], self.copy)}."
        return storing.with_copy(doc, self.copy, False)


def _chosen(name: str, data: QueryDict) -> str:
    return str(kinds_of(Play)[name].read(data.get("value", "")))


@cache
def editor_of(copy: int) -> type[PlayEditor]:
    """Each copy has an editor class of its own, and so its own address and cached page."""
    if not ORIGINAL <= copy <= MOST_COPIES:
        raise Http404
    return type(f"PlayEditor{copy}", (PlayEditor,), {"copy": copy})
