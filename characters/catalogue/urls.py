from django.urls import path

from characters.catalogue import kits, lists, making, offers, views
from characters.catalogue.removal import views as removal
from characters.catalogue.resizing.views import resize
from characters.catalogue.traits import giving

app_name = "catalogue"
urlpatterns = [
    path("games/<int:pk>/options/", views.rules, name="rules"),
    path("games/<int:pk>/options/impact/", views.rules_impact, name="rules_impact"),
    path("games/<int:pk>/catalogue/<slug:listed_in>/", lists.entries, name="list"),
    path("games/<int:pk>/catalogue/<slug:listed_in>/rows/", lists.rows, name="rows"),
    path("games/<int:pk>/catalogue/<slug:listed_in>/new/", making.new, name="new"),
    path("games/<int:pk>/catalogue/<slug:listed_in>/resize/", resize, name="resize"),
    path("catalogue/<slug:listed_in>/<int:pk>/", views.entry, name="entry"),
    path("catalogue/<slug:listed_in>/<int:pk>/duplicate/", views.duplicate, name="duplicate"),
    path("catalogue/<slug:listed_in>/<int:pk>/offered/", offers.offered, name="offered"),
    path("catalogue/<slug:listed_in>/<int:pk>/impact/", views.entry_impact, name="impact"),
    path("catalogue/<slug:listed_in>/<int:pk>/traits/", giving.offers, name="traits"),
    path("catalogue/occupations/<int:pk>/kit/", kits.offers, name="kit"),
    path("catalogue/<slug:listed_in>/<int:pk>/delete/", removal.delete, name="delete"),
    path("catalogue/<slug:listed_in>/<int:pk>/merge/", removal.merge, name="merge"),
]
