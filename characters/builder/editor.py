"""The character builder."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django.http import QueryDict

from characters.builder.forms import AdjustmentForm, WaiverForm
from characters.builder.sections import Sections
from characters.live.page import Page, fingerprint
from characters.models import Anyone, Character, Entry, Item, Template
from characters.operations.awards import with_award
from characters.panels.forms import AwardForm
from characters.panels.odds import draw_panels, opponent_stamp
from characters.panels.readers import CharacterEditor
from characters.panels.sheet import draw_person, draw_sheet
from characters.storage.drafts import CharacterDraft
from characters.storage.notices import unseen
from characters.storage.snapshots import snapshot_of
from characters.web.forms import cleaned, whole_number
from rules.character import PROBLEMS, InventoryEntry, Waiver
from rules.kinds import Amount
from rules.numbers import count
from rules.sheet import Sheet
from rules.spelling import Refused
from rules.steps import added

MASTER_FIELDS = ("npc", "shown", "adjustments", "waivers")


class Builder(CharacterEditor):
    template = "builder/character.html"
    dismissing = False

    @classmethod
    def admits(cls, subject: Character, user: Anyone) -> bool:
        return subject.is_editable_by(user)

    @cached_property
    def master(self) -> bool:
        return self.subject.is_mastered_by(self.user)

    @property
    def player(self) -> bool:
        """Whether the user plays this character. The player is told of everyone else's edits."""
        return self.subject.owner_id in (self.user.pk, None)

    @property
    def forbidden(self) -> tuple[str, ...]:
        return () if self.master else MASTER_FIELDS

    @property
    def stamp(self) -> str:
        return super().stamp + ("m" if self.master else "") + opponent_stamp(self)

    def context(self) -> dict[str, Any]:
        adjustment = AdjustmentForm(self.catalogue) if self.master else None
        return {"award_form": AwardForm(self.catalogue.rules), "adjustment_form": adjustment}

    def draw(self, draft: CharacterDraft, before: Page | None) -> Page:
        sheet, shown = draft.sheet, draft.presentation
        page = Page(sheet.rules)
        page.total = sheet.cp.total.number
        Sections(draft).draw(page, before)
        draw_person(page, shown, draft.portrait_id)
        draw_sheet(page, shown)
        draw_panels(self, page, sheet)
        self._bar(page, sheet)
        page.words("earned.total", sheet.rules.show_cp(sheet.character.earned))
        page.block("trashed", "builder/trashed.html", draft.trashed)
        if self.master:
            self._master(page, draft)
        if self.player:
            self._notices(page, draft, before)
        return page

    def _bar(self, page: Page, sheet: Sheet) -> None:
        page.figure("bar.total", "Total", sheet.cp.total)
        if not sheet.character.npc:
            page.figure("bar.left", "Remaining", sheet.cp.remaining)
        page.block("bar.budget", "builder/budget.html", sheet.character.npc)
        page.words("bar.problems", count(len(sheet.problems), "problem") if sheet.problems else "")

    def _master(self, page: Page, draft: CharacterDraft) -> None:
        sheet, character, kinds = draft.sheet, draft.frozen, Character.kinds()
        page.control("npc", kinds["npc"], character.npc)
        if not self.game.starter:
            page.control("shown", kinds["shown"], draft.shown)
        rulings = {
            f"adjustments.{row.number}": (str(row), row.note) for row in character.adjustments
        }
        for waiver in character.waivers:
            title = f"Waived: {PROBLEMS[waiver.problem].lower()} {waiver.about}"
            rulings[f"waivers.{waiver.number}"] = title, waiver.note
        page.rows("master.rulings", "builder/ruling.html", rulings)
        waivable = {fingerprint((each.code, each.about)): each for each in sheet.problems}
        for key, problem in waivable.items():
            page.words(f"master.problems.{key}", problem.message)
        rows = {key: (each.code, each.about) for key, each in waivable.items()}
        page.rows("master.problems", "builder/waive.html", rows)

    def _notices(self, page: Page, draft: CharacterDraft, before: Page | None) -> None:
        current = snapshot_of(draft)
        if before is None:
            notices = unseen(self.subject, current, page.rules)
        else:
            # Players see their own edits as they make them, so only earlier notices are kept.
            notices = {} if self.dismissing else before.memo["notices"]
            self.untracked |= {"snapshot": current, "notices": notices}
        page.memo["notices"] = notices
        shape = {group: sorted(each.values()) for group, each in notices.items()}
        page.block("notices", "builder/notices.html", shape)

    def _offered(self, model: type[Entry], text: Any) -> Any:
        """The entry with this id, if this character can take it and this user can see it."""
        pk = whole_number(text)
        if model is Item:
            self.catalogue.fetch_items([pk])
        stored = self.catalogue.stored[model.shelf].get(pk)
        if stored is None or stored.retired or (stored.private and not self.player):
            raise Refused("That is not on offer in this game.")
        return self.catalogue.entry(model.shelf, pk)

    def act_template(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        template = self._offered(Template, data.get("value"))
        return draft.becoming(replace(draft.frozen, template=template.name))

    def act_take(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        text, _, state = str(data.get("value")).partition(" ")
        item, state = self._offered(Item, text), state or "carried"
        if state not in item.states:
            raise Refused(f"{item.name} cannot be taken that way.")
        self.message = f"Added {item.name}."
        for row in draft.frozen.inventory:
            if row.item == item.name and row.state == state == "carried":
                quantity = int(added(Amount("Quantity"), row.quantity, 1))
                return draft.with_row(replace(row, quantity=quantity))
        return draft.with_row(InventoryEntry(item=item.name, state=state))

    def act_earn(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        award = cleaned(AwardForm(self.catalogue.rules, data))
        self.note = award["reason"]
        return with_award(draft, award["amount"])

    def act_adjust(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return draft.with_row(AdjustmentForm(self.catalogue, data).adjustment())

    def act_waive(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return draft.with_row(Waiver(**cleaned(WaiverForm(data))))

    def act_dismiss(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        if data.get("seen") != self.stamp:
            raise Refused("The sheet has changed again. Look it over, then dismiss.")
        if self.player:
            self.dismissing, self.untracked = True, {"notices": {}}
        return draft

    def act_untrash(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return draft.with_values({"trashed": False})

    def act_remove_portrait(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return draft.with_values({"portrait": None})
