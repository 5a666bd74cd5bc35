"""Where an entry, a chapter, a game's rules or its cover came from, and putting them back."""

from functools import cached_property
from typing import NamedTuple

from django.http import QueryDict

from characters.live.editor import Editor, S
from characters.live.page import Block
from characters.live.presses import ask
from characters.models import Game, Tracked
from characters.panels.lines import Row, rows_of
from characters.storage.drafts import D
from characters.storage.origins import Origin, Origins, PartOrigin
from characters.storage.record import Edit
from rules.names import listed
from rules.spelling import Refused


class Told(NamedTuple):
    """For `panels/origin.html`."""

    setting: str
    edition: int
    digest: str
    standing: str  # if the edition no longer offers it
    rows: list[Row]
    texts: list[Row]  # too long for a table
    remarks: list[str]
    needs: str


def origin_in_words(game: Game, subject: Tracked) -> str:
    """For one who only reads it. Empty if it is the game's own."""
    origin = Origins(game).of(subject)
    if not origin:
        return ""
    if not origin.theirs:
        return f"From another edition of {origin.following.name}"
    return f"From {origin.following}{', and changed here' if origin.differences else ''}"


def _standing(origin: Origin) -> str:
    if origin.theirs:
        return "retired" if origin.withdrawn else ""
    return "left over" if isinstance(origin, PartOrigin) and origin.is_left_over else "removed"


def _needs(origin: Origin) -> str:
    return listed(each.name for each in origin.needs.values())


class OriginEditor(Editor[S, D]):
    """Its panel is a fragment, so that no edit waits for the comparison."""

    def find_origin(self) -> Origin | None:
        return Origins(self.game).of(self.subject)

    @cached_property
    def origin(self) -> Told | None:
        origin = self.find_origin()
        if not origin or not self.game.is_run_by(self.user):
            return None
        following = origin.following
        rows = list(rows_of(origin.differences, origin.theirs, origin.ours))
        return Told(
            following.name,
            following.number,
            following.digest,
            _standing(origin),
            [each for each in rows if not each.long],
            [each for each in rows if each.long],
            origin.asides,
            _needs(origin),
        )

    def fragment(self, name: str) -> Block | None:
        if name == "origin":
            return Block("panels/origin.html#told", self.origin)
        return super().fragment(name)

    def operation_put_back(self, draft: D, data: QueryDict, edit: Edit) -> str:
        """Its value is the digest of the edition that its presser saw."""
        if not self.game.is_run_by(self.user):
            raise Refused("Only the game master can do that.")
        origin = self.find_origin()
        if not (origin and origin.theirs):
            raise Refused("No setting that this game follows has it now, so it stays as it is.")
        if not origin.differences:
            return f"It is already as in {origin.following}."
        if data.get("value") != origin.following.digest:
            ask(data, f"By now that would put it back to {origin.following}.")
        edit.press, edit.note = "put_back", f"Put back to {origin.following}"
        origin.put_back(edit)
        return f"{edit.note}." + (f" Brought back {_needs(origin)}." if origin.needs else "")
