from django.urls import path

from characters.notes import views

app_name = "notes"
urlpatterns = [
    path("games/<int:pk>/notes/", views.notes, name="list"),
    path("notes/<int:pk>/", views.note, name="note"),
]
