from django.urls import include, path

from characters.builder.editor import Builder
from characters.catalogue.views import EDITORS
from characters.models import Character

JOBS = (
    "accounts",
    "builder",
    "catalogue",
    "catalogue.designer",
    "exchange",
    "games",
    "odds",
    "play",
    "printing",
    "reference",
    "sharing",
)

urlpatterns = [
    *(path("", include(f"characters.{job}.urls")) for job in JOBS),
    # History works through the other jobs' editors, which it may not import.
    path("", include("characters.history.urls"), {"editors": EDITORS | {Character: Builder}}),
]
