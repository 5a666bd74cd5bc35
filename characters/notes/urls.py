from django.urls import path

from characters.notes import setting, views

app_name = "notes"
urlpatterns = [
    path("games/<int:pk>/notes/", views.notes, name="list"),
    path("notes/<int:pk>/", views.note, name="note"),
    path("games/<int:pk>/setting/", setting.setting, name="setting"),
    path("games/<int:pk>/setting/edit/", setting.edit, name="edit_setting"),
    path("games/<int:pk>/setting/<int:note>/", setting.chapter, name="chapter"),
    path("games/<int:pk>/setting/swap/", setting.swap, name="swap"),
    path("games/<int:pk>/portrait.jpg", setting.cover, name="portrait"),
    path("games/<int:pk>/portrait/", setting.upload_cover, name="upload_portrait"),
]
