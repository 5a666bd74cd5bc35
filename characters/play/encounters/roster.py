"""Who is in an encounter, and in what order."""

from typing import Any

from django.http import QueryDict

from characters.display import log
from characters.models import Encounter, User
from characters.operations import encounters
from characters.play.encounters import recruits
from characters.play.encounters.forms import NameForm, RecruitForm
from characters.play.encounters.viewer import EncounterDraft, EncounterViewer
from characters.storage.record import Edit
from characters.web.forms import cleaned
from rules.campaign import FOES, PARTY
from rules.fight.encounter.table import GONE, Fight, Participant
from rules.names import name_key, some_of
from rules.spelling import Refused

Phase = Encounter.Phase
_TOO_LATE = {
    Phase.PREPARED: "The fight has not started.",
    Phase.RUNNING: "The fight has already started.",
    Phase.OVER: "The fight is over.",
}


class RosterEditor(EncounterViewer):
    """A button's value is some words: most often a combatant's key, and then what to do."""

    def _fight(self, *phases: str, master: bool = True) -> Fight:
        if master and not self.runs:
            raise Refused("Only the game master can do that.")
        if self.subject.trashed:
            raise Refused("This encounter has been deleted.")
        if self.subject.phase not in (phases or (Phase.PREPARED, Phase.RUNNING)):
            raise Refused(_TOO_LATE[Phase(self.subject.phase)])
        return self.stored.fight

    def _seen(self, key: str) -> Participant:
        """One who is hidden gets the same answer as one who is not there."""
        one = self.stored.fight[key]
        if not self.sees(one):
            raise Refused(GONE)
        return one

    def _played(self, key: str) -> Participant:
        one = self._seen(key)
        if not self.plays(one):
            raise Refused(f"{one.name} is not yours to play.")
        return one

    def _save(self, label: str, order: dict[str, Any] | None = None) -> str:
        assert isinstance(self.user, User)
        step = self.stored.save(self.user, label, order)
        return log.in_brief(log.read(step.lines, self.reader)[:4])

    def _whose(self, data: QueryDict) -> tuple[Participant, str]:
        key, rest = words_in(data, 2)
        return self._played(key), rest

    def operation_add(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        self._fight()
        if data.get("phase", self.subject.phase) != self.subject.phase:
            raise Refused(f"{_TOO_LATE[Phase(self.subject.phase)]} Nobody was added.")
        asked = cleaned(RecruitForm(data))
        here = self.stored.characters
        builds = recruits.named(self.game, self.user, str(data.get("value")), here)
        rows = encounters.bring_in(self.stored, builds, asked["number"] or 1, asked["hidden"])
        names = some_of([self.stored.fight[row.key].name for row in rows], 3)
        self._save(f"Add {names}")
        return f"Added {names}."

    def operation_dismiss(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        self._fight()
        one, _ = self._whose(data)
        self.stored.dismiss(one)
        self._save(f"Remove {one.name}")
        return f"{one.name} is out of this encounter."

    def operation_move(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        fight = self._fight()
        one, after = self._whose(data)
        fight.move(one, fight[after] if after else None)
        self.stored.by_hand = True
        return self._save(f"Move {one.name}")

    def operation_hide(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        fight = self._fight()
        one, how = self._whose(data)
        if one.hidden != (how == "hide"):
            one.hidden = not one.hidden
            fight.tell(one, "is hidden" if one.hidden else "appears")
            self._save(f"{'Hide' if one.hidden else 'Show'} {one.name}")
        return ""

    def operation_side(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        fight = self._fight()
        one, side = self._whose(data)
        side = PARTY if side == PARTY else FOES
        if one.side != side:
            one.side = side
            fight.tell(one, "changes sides")
            self._save(f"{one.name}: change sides")
        return ""

    def operation_rename(self, draft: EncounterDraft, data: QueryDict, edit: Edit) -> str:
        self._fight()
        one, seen_as = self._whose(data)
        name = cleaned(NameForm(data))["name"]
        if seen_as != one.name:
            raise Refused(f"That one had been renamed {one.name}, and keeps that name.")
        if not self.stored.rows[one.key].is_copy:
            raise Refused(f"{one.name} is a character, and is renamed on its own sheet.")
        others = (each for each in self.stored.fight.order if each is not one)
        if name_key(name) in (name_key(each.name) for each in others):
            raise Refused(f"There is already a {name} in this encounter.")
        label, one.name = f"Rename {one.name}", name
        return self._save(label)


def words_in(data: QueryDict, number: int) -> list[str]:
    """The last takes all the rest."""
    words = str(data.get("value", "")).split(" ", number - 1)
    return words + [""] * (number - len(words))
