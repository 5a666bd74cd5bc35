from django.urls import path

from characters.odds import views

app_name = "odds"
urlpatterns = [
    path("characters/<int:pk>/verdict/", views.character_verdict, name="character_verdict"),
    path("templates/<int:pk>/verdict/", views.template_verdict, name="template_verdict"),
    path("games/<int:pk>/duel/", views.duel, name="duel"),
    path("games/<int:pk>/balance/", views.balance, name="balance"),
    path("games/<int:pk>/opponents/", views.opponents, name="opponents"),
    path("games/<int:pk>/engine.json", views.engine, name="engine"),
]
