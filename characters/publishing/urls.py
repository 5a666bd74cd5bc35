from django.urls import path

from characters.publishing import authors, reading
from characters.web.editions import EDITION, READY_MADE, TEMPLATE

app_name = "publishing"
urlpatterns = [
    path("games/<int:pk>/setting/publish/", authors.publish, name="publish"),
    path("games/<int:pk>/setting/withdraw/", authors.withdraw, name="withdraw"),
    path("settings/<slug:identity>/", reading.opening, name="setting"),
    path(f"{EDITION}/", reading.opening, name="edition"),
    path(f"{EDITION}/setting.json", reading.download, name="download"),
    path(f"{EDITION}/cover.jpg", reading.cover, name="cover"),
    path(f"{EDITION}/chapters/<int:place>/", reading.chapter, name="chapter"),
    path(f"{EDITION}/lists/<slug:slug>/", reading.part, name="part"),
    path(f"{TEMPLATE}/portrait.jpg", reading.template_portrait, name="template_portrait"),
    path(f"{READY_MADE}/portrait.jpg", reading.character_portrait, name="character_portrait"),
]
