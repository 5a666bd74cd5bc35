from django.urls import path

from characters.play.encounters import views

app_name = "encounters"
urlpatterns = [
    path("games/<int:pk>/encounters/", views.encounters, name="list"),
    path("encounters/<int:pk>/", views.encounter, name="encounter"),
    path("encounters/<int:pk>/log/", views.whole_log, name="log"),
    path("encounters/<int:pk>/chances/", views.chances, name="chances"),
    path("encounters/<int:pk>/recruits/", views.recruits, name="recruits"),
    path("encounters/<int:pk>/forecast/", views.outlook, name="forecast"),
    path("encounters/<int:pk>/trash/", views.trash, {"trashed": True}, name="trash"),
    path("encounters/<int:pk>/restore/", views.trash, {"trashed": False}, name="restore"),
]
