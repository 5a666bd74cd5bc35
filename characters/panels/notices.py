"""No silent change: the one panel, at the top of every page, that tells what others have done.

Every page has the user's stored notices. A character's own pages add what has changed for it:
others' edits, from its history, and how its sheet differs from the one that its player last saw.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db import transaction

from characters.live.page import Page, fingerprint
from characters.models import Anyone, Character, Notice
from characters.panels.belongings.transfers import RecentTransfer
from characters.panels.plan.drawing import offer_on
from characters.storage.alterations import Alteration, Alterations, still_true, unseen
from characters.storage.causes import editions_behind
from characters.storage.drafts import CharacterDraft
from characters.storage.history import by_others
from characters.storage.recent import draft_for
from characters.storage.record import locked
from characters.storage.snapshots import Readings, snapshot_of
from rules.folding import alphabetical

MOST_EDITS = 8


class Changes(NamedTuple):
    """What a character's player has yet to dismiss."""

    edits: list[tuple[str, str, str]]  # what, by whom and why, the oldest first
    last_edit: int  # the id of a `Change`
    alterations: dict[str, Alterations]
    editions: dict[str, str]  # by a cause's key, the update that it came with
    figures: Readings  # as the sheet has them now

    def shown(self) -> dict[str, Any]:
        shown: dict[str, Any] = {}
        causes = defaultdict[str, list[Alteration]](list)
        for key, cause in self.alterations.get("causes", {}).items():
            causes[self.editions.get(key, "")].append(cause)
        if causes:
            shown["causes"] = [(edition, _in_order(causes[edition])) for edition in sorted(causes)]
        if effects := still_true(self.alterations.get("effects", {}), self.figures):
            shown["effects"] = _in_order(effects.values())
        if self.edits:
            shown["edits"] = self.edits[-MOST_EDITS:]
            shown["earlier"] = max(0, len(self.edits) - MOST_EDITS)
        return shown


def _in_order(alterations: Iterable[Alteration]) -> list[Alteration]:
    return sorted(alterations, key=lambda each: (alphabetical(each.label), each))


def is_player(character: Character, user: Anyone) -> bool:
    """Whether the user, who may edit the character, is the one to tell."""
    return character.owner_id in (user.pk, None)


def _changes(draft: CharacterDraft) -> Changes:
    character = draft.subject
    entries, last = by_others(character, draft.catalogue.rules) if character.owner_id else ([], 0)
    edits = [(str(each), str(each.author), each.note) for each in entries]
    snapshot = snapshot_of(draft)
    alterations = unseen(character, snapshot, draft.catalogue)
    editions = editions_behind(alterations.get("causes", {}), character.game_id)
    return Changes(edits, last, alterations, editions, snapshot["figures"])


def panel(
    notices: Sequence[Notice], character: int = 0, transfers: Iterable[RecentTransfer] = ()
) -> dict[str, Any]:
    """The panel's shape. On a character's page its gifts have buttons, in place of their links."""
    recent = {each.pk: each for each in transfers}
    lines = []
    for each in notices:
        here = each.character_id == character
        gift = recent.get(each.transfer_id or 0) if here else None
        lines.append((each.words, "" if here else each.link, each.link_words, gift))
    return {"notices": lines, "last": notices[-1].pk} if notices else {}


def draw_notices(
    page: Page, draft: CharacterDraft, user: Anyone, before: Page | None, shape: dict[str, Any]
) -> dict[str, Any]:
    """Adds to the `panel`'s shape. Returns the columns to save, if this page follows an edit."""
    columns: dict[str, Any] = {}
    if is_player(draft.subject, user):
        if before is None:
            changes = _changes(draft)
        else:
            # Players see their own edits as they make them, so only earlier changes are kept.
            snapshot = snapshot_of(draft)
            changes = before.memo["changes"]._replace(figures=snapshot["figures"])
            columns = {"snapshot": snapshot, "alterations": changes.alterations}
        page.memo["changes"] = changes
        if shown := changes.shown():
            shape = shape | shown | {"character": draft.subject.pk, "changes": fingerprint(shown)}
            # An award is among the edits, and this is where its player learns of it.
            shape["offer"] = offer_on(page) if changes.edits else None
    page.block("notices", "web/notices.html", shape)
    return columns


@transaction.atomic
def dismiss_changes(character: Character, user: Anyone, seen: str) -> None:
    """If there are others by now than those that were `seen`, all stay."""
    character = locked(Character, character.pk)
    draft = draft_for(character)
    changes = _changes(draft)
    if is_player(character, user) and fingerprint(changes.shown()) == seen:
        character.snapshot = snapshot_of(draft)
        character.alterations = {}
        character.last_dismissed = max(changes.last_edit, character.last_dismissed)
        character.save(update_fields=["snapshot", "alterations", "last_dismissed"])
