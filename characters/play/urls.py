from django.urls import path

from characters.play import views

app_name = "play"
urlpatterns = [
    path("characters/<int:pk>/play/", views.play, name="character"),
    path("characters/<int:pk>/play/<int:copy>/", views.copy, name="copy"),
    path("characters/<int:pk>/play/<int:copy>/roll/", views.roll, name="roll"),
    path("characters/<int:pk>/play/<int:copy>/act/", views.moved, name="act"),
]
