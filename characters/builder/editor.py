"""The character builder."""

from functools import cached_property
from typing import Any

from django.http import QueryDict

from characters.builder.forms import AdjustmentForm, WaiverForm
from characters.builder.sections import Sections
from characters.display.presentation import Presentation
from characters.live.page import Page, fingerprint
from characters.models import Anyone, Character, Entry, Item, Template
from characters.operations.awards import with_award
from characters.panels.forms import AwardForm
from characters.panels.odds import draw_panels, opponent_stamp
from characters.panels.readers import CharacterEditor
from characters.panels.sheet import draw_person, draw_sheet
from characters.storage.documents import Doc, add_row
from characters.storage.notices import snapshot, unseen
from characters.web.forms import cleaned, whole_number
from rules.character import ADJUSTABLE, PROBLEMS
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
        """Anyone else's edits count as changes from outside."""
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

    def draw(self, doc: Doc, before: Page | None) -> Page:
        sheet = self.catalogue.sheet(doc)
        page, shown = Page(sheet.rules), Presentation(sheet)
        page.total = sheet.cp.total.number
        Sections(doc, self.catalogue, shown).draw(page, before)
        draw_person(page, shown, doc["portrait"])
        draw_sheet(page, shown)
        draw_panels(self, page, sheet)
        self._bar(page, sheet)
        page.words("earned.total", sheet.rules.show_cp(doc["earned"]))
        page.block("trashed", "builder/trashed.html", doc["trashed"])
        if self.master:
            self._master(page, doc, sheet)
        if self.player:
            self._notices(page, doc, shown, before)
        return page

    def _bar(self, page: Page, sheet: Sheet) -> None:
        page.figure("bar.total", "Total", sheet.cp.total)
        if not sheet.character.npc:
            page.figure("bar.left", "Remaining", sheet.cp.remaining)
        page.block("bar.budget", "builder/budget.html", sheet.character.npc)
        page.words("bar.problems", count(len(sheet.problems), "problem") if sheet.problems else "")

    def _master(self, page: Page, doc: Doc, sheet: Sheet) -> None:
        for name in ("npc",) if self.game.starter else ("npc", "shown"):
            page.control(name, Character.kinds()[name], doc[name])
        rulings = {
            f"adjustments.{key}": (str(each), each.note)
            for key, each in zip(doc["adjustments"], sheet.character.adjustments, strict=True)
        }
        for key, row in doc["waivers"].items():
            title = f"Waived: {PROBLEMS[row['problem']].lower()} {row['about']}"
            rulings[f"waivers.{key}"] = title, row["note"]
        page.rows("master.rulings", "builder/ruling.html", rulings)
        waivable = {fingerprint((each.code, each.about)): each for each in sheet.problems}
        for key, problem in waivable.items():
            page.words(f"master.problems.{key}", problem.message)
        rows = {key: (each.code, each.about) for key, each in waivable.items()}
        page.rows("master.problems", "builder/waive.html", rows)

    def _notices(self, page: Page, doc: Doc, shown: Presentation, before: Page | None) -> None:
        current = snapshot(self.catalogue, doc, shown)
        if before is None:
            notices = unseen(self.subject.notices, self.subject.seen, current, page.rules)
        else:
            # The player's own edit is seen as it happens; what came from outside stays.
            notices = {} if self.dismissing else before.memo["notices"]
            self.untracked |= {"seen": current, "notices": notices}
        page.memo["notices"] = notices
        page.block(
            "notices", "builder/notices.html", {k: sorted(v.items()) for k, v in notices.items()}
        )

    def _offered(self, model: type[Entry], text: Any) -> int:
        """The id of an entry that this character can take and this user can see."""
        pk = whole_number(text)
        if model is Item:
            self.catalogue.fetch_items([pk])
        stored = self.catalogue.stored[model.shelf].get(pk)
        if stored is None or stored.doc["retired"] or (stored.private and not self.player):
            raise Refused("That is not on offer in this game.")
        return pk

    def act_template(self, doc: Doc, data: QueryDict) -> Doc:
        return doc | {"template": self._offered(Template, data.get("value"))}

    def act_take(self, doc: Doc, data: QueryDict) -> Doc:
        text, _, state = str(data.get("value")).partition(" ")
        pk, state = self._offered(Item, text), state or "carried"
        item = self.catalogue.entry("items", pk)
        if state not in item.states:
            raise Refused(f"{item.name} cannot be taken that way.")
        self.message = f"Added {item.name}."
        for key, row in doc["inventory"].items():
            if row["item"] == pk and row["state"] == state == "carried":
                quantity = added(Amount("Quantity"), row["quantity"], 1)
                return self.put(doc, f"inventory.{key}.quantity", quantity)
        return add_row(self.subject, doc, "inventory", {"item": pk, "quantity": 1, "state": state})

    def act_earn(self, doc: Doc, data: QueryDict) -> Doc:
        award = cleaned(AwardForm(self.catalogue.rules, data))
        self.note = award["reason"]
        return with_award(doc, award["amount"])

    def act_adjust(self, doc: Doc, data: QueryDict) -> Doc:
        row = cleaned(AdjustmentForm(self.catalogue, data))
        target = row.pop("target")
        to, ability = (target, None) if target in ADJUSTABLE else (None, int(target))
        return add_row(self.subject, doc, "adjustments", {"to": to, "ability": ability} | row)

    def act_waive(self, doc: Doc, data: QueryDict) -> Doc:
        return add_row(self.subject, doc, "waivers", cleaned(WaiverForm(data)))

    def act_dismiss(self, doc: Doc, data: QueryDict) -> Doc:
        if data.get("seen") != self.stamp:
            raise Refused("The sheet has changed again. Look it over, then dismiss.")
        if self.player:
            self.dismissing, self.untracked = True, {"notices": {}}
        return doc

    def act_untrash(self, doc: Doc, data: QueryDict) -> Doc:
        return doc | {"trashed": False}

    def act_remove_portrait(self, doc: Doc, data: QueryDict) -> Doc:
        return doc | {"portrait": None}
