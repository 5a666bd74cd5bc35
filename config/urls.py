from django.contrib import admin
from django.urls import include, path

from characters.accounts.signing import SignIn

urlpatterns = [
    # In place of the admin's own, which limits no guesses and would drop a visitor's work.
    path("admin/login/", SignIn.as_view(next_page="admin:index"), name="admin_sign_in"),
    path("admin/", admin.site.urls),
    path("", include("characters.hosting.urls")),
    path("", include("characters.urls")),
]
handler500 = "characters.hosting.views.server_error"
