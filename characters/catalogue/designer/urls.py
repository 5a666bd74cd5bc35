from django.urls import path

from characters.catalogue.designer import listing, views

app_name = "designer"
urlpatterns = [
    path("templates/", listing.templates, name="list"),
    path("templates/new/", views.new, name="new"),
    path("templates/<int:pk>/", views.template, name="template"),
    path("templates/<int:pk>/sheet/", views.sheet, name="sheet"),
    path("templates/<int:pk>/duplicate/", views.duplicate, name="duplicate"),
    path("templates/<int:pk>/trash/", views.trash, name="trash"),
]
