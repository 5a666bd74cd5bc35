"""The form that changes the picture of a character, a template or a game."""

from typing import NamedTuple

from django.urls import reverse

from characters.live.page import Page
from characters.models import Character, Game, Template
from characters.storage.drafts import AnyDraft
from characters.workers.portraits import MOST_BYTES

JOBS: dict[type, str] = {Character: "builder", Template: "designer", Game: "notes"}


class PortraitForm(NamedTuple):
    label: str
    url: str
    held: int | None
    most_bytes: int = MOST_BYTES


def draw_portrait_form(page: Page, draft: AnyDraft) -> None:
    """For `portrait_form.html`. The editor needs `portrait_url` and `act_remove_portrait`."""
    subject = draft.subject
    url = reverse(f"{JOBS[type(subject)]}:upload_portrait", args=[subject.pk])
    form = PortraitForm(subject.kinds()["portrait"].label, url, draft.portrait_id)
    page.block("portrait", "panels/portrait_held.html", form)
