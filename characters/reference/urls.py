from django.urls import path

from characters.reference import primer, views

app_name = "reference"
urlpatterns = [
    path("rules/", views.starter, name="starter"),
    path("games/<int:pk>/rules/", views.game, name="game"),
    path("s/<slug:token>/rules/", views.shared_character, name="shared_character"),
    path("t/<slug:token>/rules/", views.shared_template, name="shared_template"),
    path("how-to-play/", primer.starter, name="primer"),
    path("games/<int:pk>/how-to-play/", primer.game, name="game_primer"),
    path("s/<slug:token>/how-to-play/", primer.shared_character, name="shared_character_primer"),
    path("t/<slug:token>/how-to-play/", primer.shared_template, name="shared_template_primer"),
]
