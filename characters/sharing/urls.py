from django.urls import path

from characters.sharing import views

app_name = "sharing"
urlpatterns = [
    path("characters/<int:pk>/share/", views.character, name="character"),
    path("templates/<int:pk>/share/", views.template, name="template"),
    path("s/<slug:token>/", views.shared_character, name="shared_character"),
    path("s/<slug:token>/portrait.jpg", views.portrait, name="portrait"),
    path("s/<slug:token>/copy/", views.copy_character, name="copy_character"),
    path("t/<slug:token>/", views.shared_template, name="shared_template"),
    path("t/<slug:token>/portrait.jpg", views.template_portrait, name="template_portrait"),
    path("t/<slug:token>/copy/", views.copy_template, name="copy_template"),
]
