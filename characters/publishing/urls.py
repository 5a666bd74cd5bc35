from django.urls import path

from characters.publishing import reading

app_name = "publishing"
urlpatterns = [
    path("settings/<slug:identity>/", reading.opening, name="setting"),
]
