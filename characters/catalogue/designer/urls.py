from django.urls import path

from characters.catalogue.designer import abilities, listing, portraits, starting, views

app_name = "designer"
urlpatterns = [
    path("templates/", listing.templates, name="list"),
    path("templates/new/", starting.new, name="new"),
    path("templates/<int:pk>/", views.template, name="template"),
    path("templates/<int:pk>/sheet/", views.sheet, name="sheet"),
    path("templates/<int:pk>/duplicate/", views.duplicate, name="duplicate"),
    path("templates/<int:pk>/trash/", views.trash, name="trash"),
    path("templates/<int:pk>/abilities/", abilities.offers, name="abilities"),
    path("templates/<int:pk>/portrait.jpg", portraits.portrait, name="portrait"),
    path("templates/<int:pk>/portrait/", portraits.upload, name="upload_portrait"),
]
