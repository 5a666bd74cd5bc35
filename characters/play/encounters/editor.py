"""What can be done in an encounter. Each press is one step, which the game master can undo."""

from typing import Any

from django.http import QueryDict

from characters.live.page import Page
from characters.models import Encounter, Step
from characters.operations import encounters, spoils
from characters.operations.stashes import party_stash
from characters.play.encounters.drawing import draw_encounter
from characters.play.encounters.forms import RecruitForm, TermsForm
from characters.play.encounters.roster import RosterEditor, words_in
from characters.play.encounters.viewer import EncounterDraft
from characters.play.forms import AmountForm, CheckForm
from characters.play.traits import count_uses
from characters.play.wounding import wound
from characters.storage import fights
from characters.storage.record import Edit
from rules.character import WIELDED
from rules.fight.difficulty import Challenge
from rules.fight.encounter import answers, checks, steps
from rules.fight.encounter.table import Participant, Terms
from rules.fight.positions import STANCES
from rules.fight.strikes import RESULTS
from rules.spelling import Refused

Phase = Encounter.Phase
_UNKNOWN = "That cannot be done here."
_MOVED_ON = "The turn had moved on, so that was not done."


class EncounterEditor(RosterEditor):
    template = "play/encounters/encounter.html"

    @property
    def forbidden(self) -> tuple[str, ...]:
        return () if self.runs else tuple(Encounter.kinds())

    def context(self) -> dict[str, Any]:
        rules = self.catalogue.rules
        forms = {"terms": TermsForm(rules), "amount": AmountForm(rules)}
        recruit = RecruitForm(label_suffix="")
        if self.game.starter:  # which has no players to hide from
            del recruit.fields["hidden"]
        return forms | {"recruit": recruit, "check": CheckForm(rules)}

    def draw(self, draft: EncounterDraft, before: Page | None) -> Page:
        page = Page(self.catalogue.rules)
        page.words("title", draft.frozen.name)
        if self.runs:
            for name, kind in Encounter.kinds().items():
                if name != "approval" or not self.game.starter:  # which has no players
                    page.control(name, kind, draft.values()[name])
        draw_encounter(page, self)
        return page

    def operation_start(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        self._fight(Phase.PREPARED)
        encounters.start(self.stored)
        return self._save("Start the fight")

    def operation_end(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        self._fight(Phase.RUNNING)
        if data.get("value") != self.moment:
            raise Refused("The turn had moved on, so the fight was not ended.")
        encounters.end(self.stored)
        return self._save("End the fight")

    def operation_next(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        fight = self._fight(Phase.RUNNING, master=False)
        if data.get("value") != self.moment:
            raise Refused("That turn had already ended.")
        if not (self.runs or (fight.active and self.plays(fight.active))):
            raise Refused("Only the game master can end another’s turn.")
        label = f"End the turn of {fight.active.name}" if fight.active else "Pass a turn"
        fight.next_turn()
        self._save(label)
        return ""

    def operation_do(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        fight = self._fight(Phase.RUNNING, master=False)
        key, moment, name = words_in(data, 3)
        one = self._played(key)
        target = self._seen(str(data["target"])) if data.get("target") else None
        if moment != self.moment and not self._still_answers(one, name, target, moment):
            raise Refused(_MOVED_ON)
        terms = TermsForm(fight.rules, data).terms(fights.throw_dice(), self.runs)
        terms = terms._replace(overruled=self.runs and bool(data.get("overrule")))
        if self.subject.approval and not self.runs:
            terms = terms._replace(waits_as=edit.id)
        return self._act(one, name, target, terms)

    def _still_answers(
        self, one: Participant, name: str, target: Participant | None, moment: str
    ) -> bool:
        """An answer stays open while the turn passes from one to another."""
        fight = self.stored.fight
        return moment.partition(".")[0] in (str(fight.round), str(fight.round - 1)) and any(
            action.key == name and against is target and answers.is_offered(one, kind)
            for kind, action, against in answers.open_answers(fight, one)
        )

    def _act(self, one: Participant, name: str, target: Participant | None, terms: Terms) -> str:
        fight = self.stored.fight
        action = steps.action_named(fight, one, name)
        steps.act(fight, one, action, target if action.aims_at else None, terms)
        whom = target and target.key
        order = {"who": one.key, "action": name, "target": whom, "terms": terms._asdict()}
        rolled = any(line.workings for line in fight.log)
        return self._save(f"{one.name}: {action.name}", order if rolled else None)

    def operation_check(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        fight = self._fight(Phase.RUNNING, master=False)
        one, key = self._whose(data)
        terms = CheckForm(fight.rules, data).terms()
        return self._check(one, key, terms._replace(dice=fight.thrown(terms)))

    def _check(self, one: Participant, key: str, terms: Terms) -> str:
        check = checks.check_named(checks.ability_checks(one.who), key)
        checks.make(self.stored.fight, one, check, terms)
        order = {"who": one.key, "check": key, "terms": terms._asdict()}
        return self._save(f"{one.name}: {check.name}", order)

    def _last_step(self, key: str) -> Step:
        self._fight(*Phase.values)
        step = fights.last_step(self.subject)
        if step is None or step.key != key:
            raise Refused("That is no longer the last step, so nothing was undone.")
        return step

    def operation_back(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        assert edit.author
        step = self._last_step(str(data.get("value")))
        return f"Undid: {step.label}. {fights.undo(self.subject, step, edit.author)}".strip()

    def operation_overrule(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        """The last roll is taken back, and made again with its dice and another result."""
        assert edit.author
        key, result = words_in(data, 2)
        step = self._last_step(key)
        if not step.order or result not in RESULTS:
            raise Refused(_UNKNOWN)
        fights.undo(self.subject, step, edit.author)
        self.reload()
        order, fight = step.order, self.stored.fight
        terms = Terms(**order["terms"])._replace(ruled=result, overruled=True, waits_as="")
        terms = terms._replace(challenge=Challenge(*terms.challenge))  # It was stored as a list.
        if "check" in order:
            return self._check(fight[order["who"]], order["check"], terms)
        return self._act(fight[order["who"]], order["action"], fight.find(order["target"]), terms)

    def operation_settle(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        key, verdict = words_in(data, 2)
        steps.settle(self._fight(Phase.RUNNING), key, verdict == "approve")
        return self._save("Approve a hit" if verdict == "approve" else "Turn a hit down")

    def operation_wound(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        fight = self._fight(master=False)
        one, what = self._whose(data)
        self._save(wound(fight, one, what, data))
        return ""

    def operation_trait(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        fight = self._fight(master=False)
        one, what = self._whose(data)
        return self._save(count_uses(fight, one, what))

    def _whose_in_this_turn(self, data: QueryDict) -> tuple[Participant, str]:
        key, moment, rest = words_in(data, 3)
        one = self._played(key)
        if moment != self.moment:
            raise Refused(_MOVED_ON)
        return one, rest

    def operation_wield(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        fight = self._fight(Phase.RUNNING, master=False)
        one, what = self._whose_in_this_turn(data)
        slot, _, name = what.partition(" ")
        if slot not in WIELDED:
            raise Refused(_UNKNOWN)
        steps.wield(fight, one, slot, name)
        return self._save(f"{one.name}: switch weapons")

    def operation_position(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        fight = self._fight()
        one, position = self._whose_in_this_turn(data)
        if position not in STANCES:
            raise Refused(_UNKNOWN)
        steps.place(fight, one, position)
        return self._save(f"{one.name}: {STANCES[position].lower()}")

    def operation_loot(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        assert edit.author
        self._fight(Phase.OVER)
        if self.game.starter:
            raise Refused(_UNKNOWN)
        key = data.get("value")
        stash = party_stash(self.game, edit.author)
        offered = spoils.spoils_of(self.stored)
        chosen = [one for one in offered if (one.key == key if key else one.how != spoils.STANDING)]
        spoils.loot(self.stored, chosen, stash, edit)
        return f"The spoils are in {stash}."
