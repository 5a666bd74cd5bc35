"""An encounter in hand. Each step is saved with what undoes it, under the table's lock."""

import secrets
from functools import cached_property
from typing import Any

from django.utils import timezone

from characters.display import log
from characters.models import Change, Character, Combatant, Encounter, Step, User
from characters.storage.alterations import told_elsewhere
from characters.storage.catalogue import catalogue_of
from characters.storage.checks import checked
from characters.storage.combatants import Cast, goods_of, in_fights, rows_of, with_goods
from characters.storage.drafts import CharacterDraft, draft_of
from characters.storage.play import after_fighting
from characters.storage.recent import remember_saved
from characters.storage.record import Edit, commit, locked
from characters.storage.references import followed_step, named_by, refuse_deleted
from characters.storage.undo import take_back
from rules.beginning import is_ready
from rules.campaign import PARTY
from rules.fight import loadout, state
from rules.fight.encounter import costs
from rules.fight.encounter.table import Fight, Participant, PendingHit, coming
from rules.fight.strikes import THROWS, Dice
from rules.names import some_of
from rules.spelling import Refused
from rules.turns import OUT

MOST_STEPS = 5000  # that an encounter keeps; older ones leave its log
Phase = Encounter.Phase
_COLUMNS = ("name", "side", "hidden", "fell", "goods", "play", "standing")


def throw_dice() -> Dice:
    return secrets.choice(THROWS)


def _values(row: Combatant) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _COLUMNS}


class StoredFight:
    """Change its `fight`, and then `save`."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter, kept = encounter, encounter.state
        self.rows = {row.key: row for row in rows_of(encounter, encounter.order)}
        self.cast = Cast(encounter.game, [*self.rows.values()])
        self.by_hand: bool = kept.get("by_hand", False)  # the order is the game master's own
        # By key, those who were removed in mid-fight, and whether they had fallen.
        self.left: dict[str, bool] = dict(kept.get("left", ()))
        self._before = {"phase": encounter.phase, "state": kept}
        self._rows_before = {key: _values(row) for key, row in self.rows.items()}
        rules = catalogue_of(encounter.game).rules
        fight = self.fight = Fight(
            rules, map(self.cast.participant, self.rows.values()), throw_dice
        )
        fight.round, fight.active = kept.get("round", 0), fight.find(kept.get("active", ""))
        fight.clash = kept.get("clash")
        # A fight may be reopened after one who was in it has been erased.
        hits = (PendingHit(*each) for each in kept.get("pending", ()))
        gone = {*encounter.order} - self.rows.keys()
        fight.pending = [hit for hit in hits if not gone & {hit.who, hit.whom}]
        self._seat_riders()
        if encounter.running:
            fight.resume()

    def _seat_riders(self) -> None:
        own = {key: row.character for key, row in self.rows.items() if not row.is_copy}
        keys = {each.pk: key for key, each in own.items() if each}
        for one in self.fight.order:
            one.mount = keys.get(getattr(own.get(one.key), "rides_id", 0), "")

    @property
    def characters(self) -> set[int | None]:
        """The ids of those who are in it themselves."""
        return {row.character_id for row in self.rows.values() if not row.is_copy}

    def enter(self, rows: list[Combatant]) -> None:
        self.cast.add(rows)
        for row in rows:
            row.encounter, self.rows[row.key] = self.encounter, row
            self.fight.join(self.cast.participant(row))

    def dismiss(self, one: Participant) -> None:
        if self.encounter.running and self.rows[one.key].character:
            self.left[one.key] = coming(one.who) == OUT
        self.fight.leave(one)

    @cached_property
    def departed(self) -> list[Combatant]:
        """Those who were removed in mid-fight. A character that came back counts only once."""
        rows, here = list[Combatant](), self.characters
        for row in reversed(rows_of(self.encounter, self.left) if self.left else []):
            if row.build.game_id != self.encounter.game_id:
                continue
            if row.is_copy or row.character_id not in here:
                rows.insert(0, row)
            if not row.is_copy:
                here.add(row.character_id)
        self.cast.add(rows)
        return rows

    def save(self, author: User, label: str, order: dict[str, Any] | None = None) -> Step:
        encounter, fight = self.encounter, self.fight
        lines = [log.written(line, fight.rules) for line in fight.log if fight.round]
        over = encounter.phase == Phase.OVER
        note = "The fight is over" if over else log.cause(lines)
        edit = Edit(author, act=Change.Act.FIGHT, note=note)
        changed = [self._save_character(self.rows[one.key], one.who, edit) for one in fight.order]
        changed += self._rest_departed(edit) if over else []
        encounter.state = {
            "order": tuple(one.key for one in fight.order),
            "by_hand": self.by_hand,
            "left": tuple(self.left.items()),
            "round": fight.round,
            "active": fight.active.key if fight.active else "",
            "clash": fight.clash,
            "pending": fight.pending,
        }
        before = self._before | {"rows": self._save_rows(), "characters": [*filter(None, changed)]}
        _save(encounter, self._before)
        last = encounter.steps.order_by("-number").values_list("number", flat=True).first() or 0
        if last >= MOST_STEPS:
            encounter.steps.filter(number__lte=last + 1 - MOST_STEPS).delete()
        return encounter.steps.create(
            number=last + 1,
            key=edit.id,
            author=author,
            label=label,
            lines=lines,
            told=bool(lines),
            public=bool(log.read(lines, self._any_player)),
            order=order,
            before=before,
        )

    @property
    def _any_player(self) -> log.Reader:
        """Whatever some player may be able to read."""
        known = []
        for key, row in self.rows.items():
            who = None if row.is_copy else row.character
            if who and (who.companion or not who.npc or row.side == PARTY):
                known.append(key)
        return log.Reader(known=known)

    def _save_rows(self) -> dict[str, dict[str, Any]]:
        """Returns what those that changed were."""
        rows = [self.rows[one.key] for one in self.fight.order]
        for row, one in zip(rows, self.fight.order, strict=True):
            self.cast.write(row, one)
            if self.encounter.running and row.character and row.goods is None:
                row.goods = goods_of(self.cast.drafts[row.key])
        changed = [row for row in rows if row.pk and _values(row) != self._rows_before[row.key]]
        Combatant.objects.bulk_create(row for row in rows if not row.pk)
        for row in changed:
            row.save(update_fields=_COLUMNS)
        return {row.key: self._rows_before[row.key] for row in changed}

    def _rest_departed(self, edit: Edit) -> list[int | None]:
        """The end is theirs too, unless they are in another encounter by now."""
        own = [row for row in self.departed if not row.is_copy]
        busy = in_fights(self.cast.drafts[row.key] for row in own)
        return [
            self._save_character(row, self.cast.playing(row).then(costs.leaving), edit)
            for row in own
            if row.character_id not in busy
        ]

    def _save_character(self, row: Combatant, who: state.Combatant, edit: Edit) -> int | None:
        """A character's wounds and inventory are its own. Returns its id, if they changed."""
        if row.is_copy:
            return None
        draft = self.cast.drafts[row.key]
        wanted = after_fighting(draft, who)
        enters = self.encounter.running and row.goods is None
        if enters and is_ready(draft.sheet):
            wanted = wanted.with_values({"in_play": True})
        if self.encounter.phase == Phase.OVER:
            at_start = with_goods(draft, row.goods).frozen.inventory
            carried = {each.number for each in at_start if each.state == "carried"}
            wanted = wanted.holding(inventory=loadout.picked_up(wanted.frozen.inventory, carried))
        if self.encounter.phase != Phase.PREPARED:
            wanted = wanted.with_values({"play": {}})
        if wanted.doc == draft.doc:
            return None
        stored = CharacterDraft(locked(Character, draft.subject.pk), draft.doc, draft.catalogue)
        _commit(stored, stored.with_doc(wanted.doc), edit)
        return stored.subject.pk


def _commit(stored: CharacterDraft, wanted: CharacterDraft, edit: Edit) -> None:
    wanted = checked(stored, wanted, going_back=True)
    lighter = wanted.doc["inventory"] != stored.doc["inventory"]
    commit(stored, wanted, edit, told_elsewhere(stored, wanted) if lighter else None)
    remember_saved(wanted)


def _save(encounter: Encounter, before: dict[str, Any]) -> None:
    if (encounter.phase, {*encounter.order}) != (before["phase"], {*before["state"]["order"]}):
        _engage(encounter)
    encounter.updated = timezone.now()
    encounter.save(update_fields=["phase", "state", "updated"])


def _engage(encounter: Encounter) -> None:
    """A character is in one running encounter at a time."""
    keys = encounter.order if encounter.running else ()
    own = encounter.combatants.filter(key__in=keys, name="")
    elsewhere = Combatant.objects.filter(engaged=True, character__in=own.values("character"))
    busy = elsewhere.exclude(encounter=encounter).values_list("character__name", "encounter__name")
    if busy:
        names = [name for name, where in busy if where == busy[0][1]]
        verb = "are" if len(names) > 1 else "is"
        raise Refused(f"{some_of(names)} {verb} fighting in {busy[0][1]}. End that one first.")
    encounter.combatants.update(engaged=False)
    own.update(engaged=True)


def last_step(encounter: Encounter) -> Step | None:
    return encounter.steps.filter(undone=False).order_by("-number").first()


def undo(encounter: Encounter, step: Step, author: User) -> str:
    """Takes back the last step. Returns anything that had to be left as it is."""
    if encounter.looted:
        raise Refused("The spoils have been taken, so the fight stays over.")
    refuse_deleted(named_by(followed_step, step.before))
    before, left = {"phase": encounter.phase, "state": encounter.state}, []
    encounter.phase, encounter.state = step.before["phase"], step.before["state"]
    _save(encounter, before)
    for key, values in step.before["rows"].items():
        encounter.combatants.filter(key=key).update(**values)
    edit = Edit(author, act=Change.Act.FIGHT, target=step.key, note="Undone in the fight")
    for pk in encounter.game.characters.filter(pk__in=step.before["characters"]).values_list("pk"):
        stored = draft_of(locked(Character, *pk))
        assert isinstance(stored, CharacterDraft)
        reversal = take_back(stored.subject, stored.doc, _run(stored.subject, step))
        if (wanted := stored.with_doc(reversal.doc)).resolves:
            _commit(stored, wanted, edit)
        if reversal.left or not wanted.resolves:
            left.append(stored.subject.name)
    encounter.steps.filter(pk=step.pk).update(undone=True)
    return f"What has since changed for {some_of(left)} stays as it is." if left else ""


def _run(character: Character, step: Step) -> list[Change]:
    return list(character.changes.filter(edit=step.key).order_by("pk"))
