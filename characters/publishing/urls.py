from django.urls import path

from characters.publishing import reading
from characters.web.editions import EDITION

app_name = "publishing"
urlpatterns = [
    path("settings/<slug:identity>/", reading.opening, name="setting"),
    path(f"{EDITION}/", reading.opening, name="edition"),
]
