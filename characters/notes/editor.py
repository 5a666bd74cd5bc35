from typing import Any

from django.http import QueryDict
from django.urls import reverse

from characters.live.page import Page
from characters.models import Anyone, Note
from characters.notes.writing import Writing
from characters.panels.origin import OriginEditor
from characters.storage.book import next_place
from characters.storage.drafts import Draft
from characters.storage.journal import check_room
from rules import campaign
from rules.kinds import DESCRIPTION

NoteDraft = Draft[campaign.Note]


class NoteEditor(Writing, OriginEditor[Note, NoteDraft]):
    template = "notes/note.html"

    @classmethod
    def admits(cls, subject: Note, user: Anyone) -> bool:
        return subject.is_editable_by(user)

    @property
    def forbidden(self) -> tuple[str, ...]:
        if self.subject.character_id:
            return "name", "shared", "chapter"
        if self.game.starter:
            return ("chapter",)  # It has no page for other notes.
        return () if self.game.is_run_by(self.user) else ("shared", "chapter")

    @property
    def spared(self) -> tuple[str, ...]:
        return "shared", "chapter", "trashed"  # No undo is to reveal a secret, or print it.

    def _home(self, draft: NoteDraft) -> str:
        if self.subject.character_id:
            return reverse("history:journal", args=[self.subject.character_id])
        return reverse(
            "notes:setting" if draft.frozen.chapter else "notes:list", args=[self.game.pk]
        )

    def put(self, draft: NoteDraft, path: str, value: Any) -> NoteDraft:
        if path == "chapter" and value and not draft.frozen.chapter:
            self.untracked["place"] = next_place(self.game)
        return super().put(draft, path, value)

    def draw(self, draft: NoteDraft, before: Page | None) -> Page:
        page = Page(self.catalogue.rules)
        values = draft.values()
        page.words("title", draft.frozen.name)
        kinds = Note.kinds() | ({} if draft.frozen.chapter else {"description": DESCRIPTION})
        for name in {"name", "description", "shared", "chapter"} - {*self.forbidden}:
            page.control(name, kinds[name], values[name])
        if not self.subject.character_id:
            self.draw_preview(page, draft.frozen)
        page.block("done", "notes/done.html", self._home(draft))
        page.block("trashed", "notes/trashed.html", values["trashed"])
        return page

    def act_trash(self, draft: NoteDraft, data: QueryDict) -> NoteDraft:
        return draft.with_values({"trashed": True})

    def act_untrash(self, draft: NoteDraft, data: QueryDict) -> NoteDraft:
        if self.subject.trashed:
            check_room(self.game, self.subject.character)
        return draft.with_values({"trashed": False})
