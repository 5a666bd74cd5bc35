from django.urls import path

from characters.odds import views

app_name = "odds"
urlpatterns = [
    path("games/<int:pk>/duel/", views.duel, name="duel"),
    path("games/<int:pk>/balance/", views.balance, name="balance"),
    path("games/<int:pk>/opponents/", views.opponents, name="opponents"),
    path("games/<int:pk>/engine.json", views.engine, name="engine"),
]
