from django.http import QueryDict
from django.urls import reverse

from characters.live.editor import Editor
from characters.live.page import Page
from characters.models import Anyone, Note
from characters.storage.drafts import Draft
from characters.storage.journal import check_room
from rules import campaign

NoteDraft = Draft[campaign.Note]


class NoteEditor(Editor[Note, NoteDraft]):
    template = "notes/note.html"

    @classmethod
    def admits(cls, subject: Note, user: Anyone) -> bool:
        return subject.is_editable_by(user)

    @property
    def forbidden(self) -> tuple[str, ...]:
        if self.subject.character_id:
            return "name", "shared"
        return () if self.game.is_run_by(self.user) else ("shared",)

    @property
    def spared(self) -> tuple[str, ...]:
        return "shared", "trashed"  # No undo is to reveal a secret.

    @property
    def home(self) -> str:
        if self.subject.character_id:
            return reverse("history:journal", args=[self.subject.character_id])
        return reverse("notes:list", args=[self.game.pk])

    def draw(self, draft: NoteDraft, before: Page | None) -> Page:
        page = Page(self.catalogue.rules)
        values = draft.values()
        page.words("title", draft.frozen.name)
        for name in {"name", "description", "shared"} - {*self.forbidden}:
            page.control(name, Note.kinds()[name], values[name])
        page.block("trashed", "notes/trashed.html", values["trashed"])
        return page

    def act_trash(self, draft: NoteDraft, data: QueryDict) -> NoteDraft:
        return draft.with_values({"trashed": True})

    def act_untrash(self, draft: NoteDraft, data: QueryDict) -> NoteDraft:
        if self.subject.trashed:
            check_room(self.game, self.subject.character)
        return draft.with_values({"trashed": False})
