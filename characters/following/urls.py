from django.urls import path

from characters.following import followed, offers, preview

app_name = "following"
urlpatterns = [
    path("games/<int:pk>/following/", followed.settings, name="settings"),
    path("games/<int:pk>/following/add/", followed.add, name="add"),
    path("games/<int:pk>/following/<int:following>/stop/", followed.stop, name="stop"),
    path("games/<int:pk>/following/<int:following>/offer/", offers.offer, name="offer"),
    path("games/<int:pk>/following/<int:following>/put-off/", offers.put_off, name="put_off"),
    path("games/<int:pk>/update/<slug:identity>/", preview.update, name="update"),
]
