from django.urls import path

from characters.reference import views

app_name = "reference"
urlpatterns = [
    path("rules/", views.starter, name="starter"),
    path("games/<int:pk>/rules/", views.game, name="game"),
    path("s/<slug:token>/rules/", views.shared_character, name="shared_character"),
    path("t/<slug:token>/rules/", views.shared_template, name="shared_template"),
]
