from django.urls import path

from characters.history import views

app_name = "history"
urlpatterns = [
    path("characters/<int:pk>/history/", views.character, name="character"),
    path("characters/<int:pk>/journal/", views.journal, name="journal"),
    path("catalogue/<slug:listed_in>/<int:pk>/history/", views.entry, name="entry"),
    path("games/<int:pk>/history/", views.game, name="game"),
]
