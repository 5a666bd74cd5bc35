from django.urls import path

from characters.play import copies, views

app_name = "play"
urlpatterns = [
    path("characters/copies/", copies.copies, name="copies"),
    path("characters/<int:pk>/play/", views.play, name="character"),
    path("characters/<int:pk>/play/ahead/", views.ahead, name="ahead"),
    path("characters/<int:pk>/play/chances/", views.chances, name="chances"),
    path("characters/<int:pk>/play/pocket/<slug:name>/", views.pocket, name="pocket"),
    path("characters/<int:pk>/play/rolls/<slug:edit>/", views.roll, name="roll"),
]
