"""A press names what its author saw. If that has since changed, it is held with a question."""

import re
from functools import cached_property

from django.core.exceptions import BadRequest
from django.http import QueryDict

from characters.live.editor import AnyEditor
from characters.live.page import fingerprint
from characters.models import Change, Receipt, User
from characters.storage.history import standing, summary
from characters.storage.record import Edit
from characters.storage.undo import is_amount, overlap
from characters.web.forms import whole_number
from rules.names import listed

_ID = re.compile(r"[\w-]{1,40}", re.ASCII)


class Held(Exception):
    """Nothing is saved until the press comes again, with this question's `key` as `sure`."""

    def __init__(self, words: str, saved: str = "", yours: str = "", **more: str) -> None:
        self.question = {"words": words, "saved": saved, "yours": yours} | more
        self.question["key"] = fingerprint(self.question)


def ask(data: QueryDict, words: str, saved: str = "", yours: str = "", **more: str) -> None:
    """Holds a press, unless its author has said yes to just this.

    `more` may give the words for `yes`, and a `link` to look at first, with its `link_words`.
    """
    held = Held(words, saved, yours, **more)
    if held.question["key"] not in str(data.get("sure", "")).split():
        raise held


class Press:
    """What a tab posted: a typed value, a step or a button. Its id is the tab's, and a number.

    `run` groups a run of typing. `base` is the revision that the tab showed at the press, and
    `seen` the stamp that it shows now. `sure` has the questions that its author has said yes to.
    `waited` is its age, since receipts expire, and `behind` the edit that an undo waited behind.
    """

    def __init__(self, editor: AnyEditor, data: QueryDict) -> None:
        assert isinstance(editor.user, User)
        self.editor = editor
        self.data = data
        self.act = str(data.get("act", ""))
        self.path = str(data.get("field", ""))
        self.base = whole_number(data.get("base"))
        self.edit = Edit(editor.user, str(data.get("id", "")), str(data.get("run", "")))
        self.edit.in_play_view = editor.in_play_view
        if not _ID.fullmatch(self.edit.id) or not _ID.fullmatch(self.edit.run or self.edit.id):
            raise BadRequest("An edit needs an id.")

    @property
    def is_typed(self) -> bool:
        return not self.act and "step" not in self.data

    @cached_property
    def _since(self) -> list[Change]:
        subject = self.editor.subject
        if self.base == subject.revision:
            return []
        # A tab that is ahead saw what a restored backup has since taken away.
        base = self.base if self.base < subject.revision else 0
        later = subject.changes.filter(revision__gt=base).select_related("author")
        return list(later.order_by("pk"))

    def unseen(self) -> list[Change]:
        """What other tabs have changed since this one was drawn, but for what it saw waiting."""
        saw = {tab_in(edit): number_in(edit) for edit in str(self.data.get("saw", "")).split()}
        others = (each for each in self._since if tab_in(each.edit) != tab_in(self.edit.id))
        return [each for each in others if number_in(each.edit) > saw.get(tab_in(each.edit), -1)]

    def is_superseded(self) -> bool:
        """Whether a later key press of its run has landed, and taken its place in the history."""
        own = self.edit.id
        run = (each.edit for each in self._since if each.run == self.edit.run)
        return any(
            tab_in(other) == tab_in(own) and number_in(other) > number_in(own) for other in run
        )

    def ask_if_forgotten(self) -> None:
        waited = whole_number(self.data.get("waited"))
        if self.act and waited >= Receipt.SURELY_KEPT.total_seconds():
            ask(self.data, "This has waited for weeks, and may have been done already.")

    def ask_before_replacing(self, unseen: list[Change], made: list[Change]) -> None:
        """An amount that is only added to or taken from may have been anything."""
        by_difference = "step" in self.data or self.editor.is_difference(self.data)
        rivals = standing(unseen)
        clashes = [
            (own, rival)
            for rival in rivals
            for own in made
            if overlap(own.field, rival.field)
            if not (by_difference and (is_amount(own.field) or is_amount(rival.field)))
        ]
        if not clashes:
            return
        theirs = list(dict.fromkeys(rival for _, rival in clashes))
        if theirs[0].revision < self.editor.earliest:  # That history is not for this user.
            ask(self.data, "Someone changed this meanwhile.")
            return
        who = listed(dict.fromkeys(map(self._who, theirs)))
        own = clashes[-1][0]
        if self.is_typed and own.field == self.path:
            words = f"{who} changed {own.label} meanwhile."
            ask(self.data, words, own.whole_was, own.whole_now)
        else:
            ask(self.data, f"{who} made a change meanwhile: {summary(theirs, None)}.")

    def _who(self, change: Change) -> str:
        if change.act == Change.Act.UPDATE:
            return "An update"
        if change.author_id == self.editor.user.pk:
            return "Another of your pages"
        return str(change.author or "Someone")


def tab_in(edit_id: str) -> str:
    return edit_id.rpartition("-")[0] or edit_id


def number_in(edit_id: str) -> int:
    return whole_number(edit_id.rpartition("-")[2])
