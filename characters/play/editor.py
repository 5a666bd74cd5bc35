"""The play view: wounds, turns, position and weapons, over a sheet that stays as it was built."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar

from django.http import Http404, QueryDict
from django.urls import reverse

from characters.live.page import Page
from characters.models import Change, Character
from characters.panels.belongings.carrier import CarrierEditor
from characters.play.drawing import draw_combatant
from characters.play.forms import AmountForm, FallForm, HitForm, RamForm
from characters.storage.drafts import CharacterDraft
from characters.storage.notices import told_elsewhere
from characters.storage.play import (
    ORIGINAL,
    WOUNDS,
    combatant,
    copies_of,
    name_of,
    with_copy,
    with_play,
)
from characters.web.forms import cleaned
from rules.belongings import after_shot
from rules.character import MOST_COPIES, WIELDED
from rules.equipment import Weapon
from rules.fight import rounds
from rules.fight.spending import spend
from rules.fight.state import Play
from rules.fight.strikes import Harm
from rules.parts import kinds_of
from rules.spelling import Refused

FIGHT, AT_HAND = ("play", *WOUNDS), ("inventory", "coins", "rides", "notes")
_UNKNOWN = "That cannot be done here."


class PlayEditor(CarrierEditor):
    template = "play/play.html"
    in_play = True
    copy: ClassVar[int] = ORIGINAL

    @property
    def forbidden(self) -> tuple[str, ...]:
        """Play never changes what was built, not even by undoing."""
        return tuple(name for name in Character.kinds() if name not in (*FIGHT, *AT_HAND))

    def can_undo(self, change: Change) -> bool:
        fought = change.field.partition(".")[0] in FIGHT
        return (fought or change.in_play) and super().can_undo(change)

    @property
    def roll_url(self) -> str:
        return reverse("play:roll", args=[self.subject.pk, self.copy])

    @property
    def ram_form(self) -> RamForm:
        return RamForm(self.catalogue.rules)

    def context(self) -> dict[str, Any]:
        rules = self.catalogue.rules
        return {"amount": AmountForm(rules), "fall": FallForm(rules)}

    def draw(self, draft: CharacterDraft, before: Page | None) -> Page:
        page, who = Page(self.catalogue.rules), combatant(draft, self.copy)
        page.total = who.built.cp.total.number
        page.words("name", name_of(draft.frozen.name, self.copy))
        copies = copies_of(draft)
        page.block("copies", "play/copies.html", (copies, draft.frozen.npc, self.copy in copies))
        draw_combatant(page, who)
        if self.copy == ORIGINAL:  # A copy has no belongings of its own.
            self.draw_carrying(page, draft, before, priced=False)
            page.control("notes", Character.kinds()["notes"], draft.frozen.notes)
        if before and self.subject.owner_id in (self.user.pk, None):
            stored = self.current()[0]
            if (stored.frozen.inventory, stored.frozen.coins) != (
                draft.frozen.inventory,
                draft.frozen.coins,
            ):
                self.untracked |= told_elsewhere(stored, draft)
        return page

    def _step(self, draft: CharacterDraft, step: Callable[..., Play], *args: Any) -> CharacterDraft:
        if self.copy not in copies_of(draft):
            raise Refused("This copy has been removed.")
        return with_play(draft, self.copy, step(combatant(draft, self.copy), *args))

    def act_wound(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        """The value is "take" or "heal", then "lasting" or "stun". With no amount it is 1."""
        verb, _, wound = str(data.get("value")).partition(" ")
        if verb not in ("take", "heal") or wound not in Harm._fields:
            raise Refused(_UNKNOWN)
        amount = cleaned(AmountForm(self.catalogue.rules, data))["amount"]
        return self._step(draft, getattr(rounds, verb), Harm(**{wound: amount}))

    def act_hit(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        hit = cleaned(HitForm(data))
        self.note = hit["note"]
        return self._step(draft, rounds.struck, Harm(hit["lasting"], hit["stun"]))

    def act_turn(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        starting = data.get("value") == "start"
        return self._step(draft, rounds.start_turn if starting else rounds.end_turn)

    def act_rest(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        self.note, self.message = "The fight is over", "Stun has worn off. Lasting damage stays."
        return self._step(draft, rounds.end_fight)

    def act_spend(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._step(draft, spend, data.get("value"))

    def act_position(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._step(draft, rounds.take_position, _chosen("position", data))

    def act_foe(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._step(draft, lambda who: replace(who.play, foe=_chosen("foe", data)))

    def act_shot(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._step(draft, rounds.shot)

    def act_shoot(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        weapon = draft.game.item.get(str(data.get("value")))
        if self.copy != ORIGINAL or not (isinstance(weapon, Weapon) and weapon.ammunition):
            raise Refused(_UNKNOWN)
        return draft.holding(inventory=after_shot(draft.game, draft.frozen.inventory, weapon))

    def act_wield(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        slot, _, name = str(data.get("value")).partition(" ")
        if slot not in WIELDED:
            raise Refused(_UNKNOWN)
        return self._step(draft, rounds.wield, slot, name)

    def act_pack(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        dropped = data.get("value") == "drop"
        return self._step(draft, lambda who: replace(who.play, pack_dropped=dropped))

    def act_add_copy(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        if not (draft.frozen.npc and self.subject.is_mastered_by(self.user)):
            raise Refused("Only the game master can make copies, of a game master’s character.")
        free = set(range(ORIGINAL, MOST_COPIES + 1)) - set(copies_of(draft))
        if not free:
            raise Refused(f"There can be at most {MOST_COPIES} of one character.")
        self.message = f"Added {name_of(draft.frozen.name, min(free))}."
        return with_copy(draft, min(free), True)

    def act_remove_copy(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        if self.copy == ORIGINAL:
            raise Refused("Only a copy can be removed.")
        self.message = f"Removed {name_of(draft.frozen.name, self.copy)}."
        return with_copy(draft, self.copy, False)


def _chosen(name: str, data: QueryDict) -> str:
    return str(kinds_of(Play)[name].read(data.get("value", "")))


@cache
def editor_of(copy: int) -> type[PlayEditor]:
    """Each copy has an editor class of its own, and so its own address and cached page."""
    if not ORIGINAL <= copy <= MOST_COPIES:
        raise Http404
    return type(f"PlayEditor{copy}", (PlayEditor,), {"copy": copy})
