"""The character builder."""

from dataclasses import replace
from typing import Any

from django.http import QueryDict
from django.urls import reverse

from characters.builder import suggestions
from characters.builder.forms import AdjustmentForm, FinishForm, WaiverForm
from characters.builder.planning import Planner, ask_before_spending
from characters.builder.sections import Sections
from characters.builder.tasks import MOST_PROBLEMS, draw_tasks, remedy_key, tasks
from characters.live.page import Page, fingerprint
from characters.models import Character, Template, Trait, User
from characters.operations.awards import begins_play, with_award
from characters.panels.beginning import BEGUN
from characters.panels.forms import AwardForm
from characters.panels.notices import is_player
from characters.panels.odds import draw_panels, opponent_stamp
from characters.panels.plan.drawing import draw_plan
from characters.panels.portraits import draw_portrait_form
from characters.panels.rulings import rulings_of
from characters.panels.sheet import draw_person, draw_picture, draw_sheet
from characters.panels.unaccepted import draw_unaccepted
from characters.panels.vitals import draw_gauge, draw_vitals
from characters.storage.drafts import CharacterDraft
from characters.storage.kits import with_kits
from characters.storage.references import refuse_deleted
from characters.web.forms import cleaned, whole_number
from rules.character import Waiver
from rules.emblems import emblem_of
from rules.kits import issue_kits
from rules.numbers import plain, show
from rules.sheet import Sheet
from rules.spelling import Refused

MASTER_FIELDS = ("npc", "shown", "adjustments", "waivers")


class Builder(Planner):
    template = "builder/character.html"

    @property
    def player(self) -> bool:
        return is_player(self.subject, self.user)

    @property
    def forbidden(self) -> tuple[str, ...]:
        return () if self.master else MASTER_FIELDS

    @property
    def spared(self) -> tuple[str, ...]:
        return (*self.forbidden, "trashed")  # Only Delete puts it in the trash.

    @property
    def stamp(self) -> str:
        return super().stamp + ("m" if self.master else "") + opponent_stamp(self)

    @property
    def has_traits(self) -> bool:
        return bool(self.catalogue.names["traits"])

    def framed(self) -> list[Any]:
        return [*super().framed(), self.has_traits]

    def context(self) -> dict[str, Any]:
        adjustment = AdjustmentForm(self.catalogue) if self.master else None
        return {
            "award_form": AwardForm(self.catalogue.rules),
            "adjustment_form": adjustment,
            "finish_form": FinishForm(self.catalogue.rules),
            "opens_on_sheet": bool(self.current()[0].frozen.abilities),
        }

    def draw(self, draft: CharacterDraft, before: Page | None) -> Page:
        sheet, shown = draft.sheet, draft.presentation
        page = Page(sheet.rules)
        page.total = sheet.cp.total.number
        draw_plan(page, draft, before, whole=True)
        self.draw_carrying(page, draft, before, priced=True)
        Sections(draft).draw(page, before)
        draw_person(page, shown, draft.portrait_id)
        del page.outputs["sheet.warnings"]  # The tasks say the same, with the remedies.
        draw_unaccepted(page, "sheet.unaccepted", draft, self.user)
        draw_sheet(page, shown, self.view)
        draw_tasks(page, draft, player=self.player)
        draw_portrait_form(page, draft)
        draw_vitals(page, shown)
        draw_panels(self, page, sheet)
        self._points(page, sheet)
        page.words("title", sheet.name)
        draw_picture(page, "title.picture", emblem_of(sheet), draft.portrait_id)
        page.words("earned.total", sheet.rules.show_cp(sheet.character.earned))
        unbudgeted = {"master": self.master} if sheet.character.npc else None
        page.block("unbudgeted", "builder/unbudgeted.html", unbudgeted)
        page.block("trashed", "builder/trashed.html", draft.trashed)
        if self.master:
            self._master(page, draft)
        return page

    def _points(self, page: Page, sheet: Sheet) -> None:
        cp, npc = sheet.cp, sheet.character.npc
        label, points = ("Spent", cp.total) if npc else ("Left", cp.remaining)
        page.words("bar.points.label", label)
        page.figure("bar.points", "Total" if npc else "Remaining", points)
        draw_gauge(page, "bar.points.gauge", cp.total.number, None if npc else sheet.budget)
        page.readings[f"CP {label.lower()}"] = show(sheet.rules.cp(points.number))

    def _master(self, page: Page, draft: CharacterDraft) -> None:
        sheet = draft.sheet
        character = draft.frozen
        kinds = Character.kinds()
        page.control("npc", kinds["npc"], character.npc)
        page.control("in_play", kinds["in_play"], character.in_play)
        if not self.game.starter:
            page.control("shown", kinds["shown"], draft.shown)
        page.rows("master.rulings", "builder/ruling.html", rulings_of(sheet, idle_too=True))
        waivable = {
            fingerprint((each.code, each.about)): each for each in sheet.problems[:MOST_PROBLEMS]
        }
        for key, problem in waivable.items():
            excess = "" if problem.excess is None else plain(problem.excess)
            page.block(f"master.problems.{key}", "builder/waivable.html", (problem.message, excess))
        rows = {key: (each.code, each.about) for key, each in waivable.items()}
        page.rows("master.problems", "builder/waive.html", rows)

    def put(self, draft: CharacterDraft, path: str, value: Any) -> CharacterDraft:
        done = super().put(draft, path, value)
        if path.startswith("occupations."):
            done, self.message = with_kits(draft, done.frozen)
        return done

    def act_take_kit(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        name = self.catalogue.names["occupations"].get(whole_number(data.get("value")), "")
        kitted, self.message = issue_kits(draft.game, draft.frozen, [name])
        if kitted is draft.frozen:
            raise Refused("That kit is no longer to be had.")
        return draft.becoming(kitted)

    def act_template(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        template = self.offered(Template, data.get("value"))
        wanted = replace(draft.frozen, template=template.name)
        if wanted.npc and template.playable and not draft.sheet.template.playable:
            # In the starter game it was only made one because its template could not be played.
            wanted = replace(wanted, npc=not self.game.starter)
            now = "is still a game master’s character, with no" if wanted.npc else "now has a"
            self.message = f"{wanted.name} {now} budget."
        return draft.becoming(wanted)

    def act_buy_trait(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        trait = self.offered(Trait, data.get("value"))
        if trait.restricted:
            raise Refused(f"{trait.name} is restricted, and cannot be bought.")
        return draft.with_values({f"traits.{whole_number(data.get('value'))}": True})

    def act_give_up_trait(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        pk = whole_number(data.get("value"))
        refuse_deleted({("traits", pk)})  # After a merge it has another in its place.
        return draft.with_values({f"traits.{pk}": None})

    def act_remedy(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        for task in tasks(draft, player=self.player):
            for remedy in task.remedies:
                if remedy_key(task, remedy) == data.get("value"):
                    done, self.message = with_kits(draft, remedy.character)
                    return done
        raise Refused("That no longer applies, since the character has changed.")

    def act_finish(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        assert isinstance(self.user, User)
        asked = cleaned(FinishForm(self.catalogue.rules, data))
        ask_before_spending(draft.sheet, data)
        done = suggestions.finished(draft, self.user, **asked)
        self.note = suggestions.NOTES[suggestions.FINISH]
        self.message = done.message
        return done.draft

    def act_equip(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        assert isinstance(self.user, User)
        done = suggestions.equipped(draft, self.user)
        self.note = suggestions.NOTES[suggestions.EQUIP]
        self.message = done.message
        return done.draft

    def act_earn(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        award = cleaned(AwardForm(self.catalogue.rules, data))
        self.note = award["reason"]
        awarded = with_award(draft, award["amount"])
        if begins_play(draft, award["amount"]):
            self.message = BEGUN
            return awarded.with_values({"in_play": True})
        return awarded

    def act_begin(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        playing = super().act_begin(draft, data)
        self.leads_to = reverse("play:character", args=[self.subject.pk])
        return playing

    def act_adjust(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return draft.with_row(AdjustmentForm(self.catalogue, data).adjustment())

    def act_waive(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        """Covers the amount that the game master saw, in place of any earlier waiver."""
        if "up_to" not in data:  # Read as empty, it would allow any amount.
            raise Refused("That does not say how much it allows. Press Waive again.")
        waiver = Waiver(**cleaned(WaiverForm(data)))
        others = [row for row in draft.frozen.waivers if not waiver.is_of(row.problem, row.about)]
        return draft.becoming(replace(draft.frozen, waivers=(*others, waiver)))

    def act_budget(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return draft.becoming(replace(draft.frozen, npc=False))

    def act_untrash(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return draft.with_values({"trashed": False})

    def act_remove_portrait(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return draft.with_values({"portrait": None})
