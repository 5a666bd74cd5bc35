from django.urls import include, path

from characters.builder.editor import Builder
from characters.catalogue.views import EDITORS
from characters.models import Character, Note, Stash
from characters.notes.editor import NoteEditor
from characters.stashes.editor import StashEditor

# Routes are tried in order, so those that open tabs keep asking for come first.
JOBS = (
    "play.encounters",
    "builder",
    "play",
    "games",
    "accounts",
    "catalogue",
    "catalogue.designer",
    "compare",
    "exchange",
    "following",
    "notes",
    "odds",
    "printing",
    "publishing",
    "reference",
    "sharing",
    "stashes",
)
OTHER_EDITORS = {Character: Builder, Note: NoteEditor, Stash: StashEditor}

urlpatterns = [
    *(path("", include(f"characters.{job}.urls")) for job in JOBS),
    # History works through the other jobs' editors, which it may not import.
    path("", include("characters.history.urls"), {"editors": EDITORS | OTHER_EDITORS}),
]
