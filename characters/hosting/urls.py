from django.urls import path, re_path

from characters.hosting import installing, views
from characters.web.heavy import working

app_name = "hosting"
urlpatterns = [
    re_path(r"^health/?$", views.health, name="health"),  # Monitors do not follow redirects.
    path("working/", working, name="working"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("worker.js", installing.worker, name="worker"),
    path("offline/", installing.away, name="away"),
    path("first-admin/<slug:token>/", views.make_first_admin, name="first_admin"),
]
