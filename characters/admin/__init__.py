"""Django's admin, for site staff."""

from django.contrib import admin
from django.contrib.auth.models import Group

from characters.admin import games, lists, publications, users

__all__ = ["games", "lists", "publications", "users"]

admin.site.site_header = admin.site.site_title = "Mano a Mano admin"
admin.site.index_title = "The catalogue, games and users"
admin.site.enable_nav_sidebar = False  # The editable lists need its room.
admin.site.unregister(Group)  # What staff may do follows from the games that they run.
