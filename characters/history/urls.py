from django.urls import path

from characters.history import journal, updates, views

app_name = "history"
urlpatterns = [
    path("characters/<int:pk>/history/", views.character, name="character"),
    path("characters/<int:pk>/journal/", journal.journal, name="journal"),
    path("catalogue/<slug:listed_in>/<int:pk>/history/", views.entry, name="entry"),
    path("stashes/<int:pk>/history/", views.stash, name="stash"),
    path("notes/<int:pk>/history/", views.note, name="note"),
    path("games/<int:pk>/history/", views.game, name="game"),
    path("games/<int:pk>/history/<slug:run>/undo/", updates.undo, name="undo_update"),
]
