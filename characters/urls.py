from django.urls import include, path

JOBS = (
    "accounts",
    "builder",
    "catalogue",
    "designer",
    "exchange",
    "games",
    "history",
    "odds",
    "play",
    "printing",
    "reference",
    "sharing",
)

urlpatterns = [path("", include(f"characters.{job}.urls")) for job in JOBS]
