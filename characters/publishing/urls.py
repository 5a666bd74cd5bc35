from django.urls import path

from characters.publishing import authors, reading
from characters.web.editions import EDITION

app_name = "publishing"
urlpatterns = [
    path("games/<int:pk>/setting/publish/", authors.publish, name="publish"),
    path("games/<int:pk>/setting/withdraw/", authors.withdraw, name="withdraw"),
    path("settings/<slug:identity>/", reading.opening, name="setting"),
    path(f"{EDITION}/", reading.opening, name="edition"),
]
