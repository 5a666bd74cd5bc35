from django.urls import path

from characters.stashes import views

app_name = "stashes"
urlpatterns = [
    path("games/<int:pk>/stashes/", views.stashes, name="list"),
    path("games/<int:pk>/stashes/party/", views.start, name="start"),
    path("stashes/<int:pk>/", views.stash, name="stash"),
    path("stashes/<int:pk>/items/", views.items, name="items"),
    path("stashes/<int:pk>/trash/", views.trash, {"trashed": True}, name="trash"),
    path("stashes/<int:pk>/restore/", views.trash, {"trashed": False}, name="restore"),
    path("characters/<int:pk>/loot/", views.loot, name="loot"),
]
