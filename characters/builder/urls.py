from django.urls import path

from characters.builder import listing, pickers, portraits, starting, traits, views
from characters.panels.belongings import armory

app_name = "builder"
urlpatterns = [
    path("", listing.characters, name="list"),
    path("characters/new/", starting.new, name="new"),
    path("characters/<int:pk>/", views.character, name="character"),
    path("characters/<int:pk>/sheet/", views.sheet, name="sheet"),
    path("characters/<int:pk>/duplicate/", views.duplicate, name="duplicate"),
    path("characters/<int:pk>/trash/", views.trash, name="trash"),
    path("characters/<int:pk>/items/", armory.items, name="items"),
    path("characters/<int:pk>/matches/", pickers.matches, name="matches"),
    path("characters/<int:pk>/templates/", pickers.templates, name="templates"),
    path("characters/<int:pk>/traits/", traits.offers, name="traits"),
    path("characters/<int:pk>/portrait.jpg", portraits.portrait, name="portrait"),
    path("characters/<int:pk>/portrait/", portraits.upload, name="upload_portrait"),
]
