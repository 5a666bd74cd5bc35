from django.urls import path

from characters.exchange import downloads, equipment, everything, uploads

app_name = "exchange"
urlpatterns = [
    path("files/schema.json", downloads.schema, name="schema"),
    path("files/everything.zip", everything.download, name="everything"),
    path("files/upload/", uploads.upload, name="upload"),
    path("games/<int:pk>/bring/", uploads.bring, name="bring"),
    path("games/<int:pk>/file.json", downloads.game, name="game"),
    path(
        "games/<int:pk>/catalogue/<slug:listed_in>/import/",
        equipment.import_list,
        name="import_list",
    ),
    path(
        "games/<int:pk>/catalogue/<slug:listed_in>/export.<slug:format>",
        equipment.export_list,
        name="export_list",
    ),
    path("characters/<int:pk>/file.json", downloads.character, name="character"),
    path("characters/<int:pk>/sheet.json", downloads.sheet, name="sheet"),
    path("characters/<int:pk>/stat-block/", downloads.character_stats, name="character_stats"),
    path("templates/<int:pk>/file.json", downloads.template, name="template"),
    path("templates/<int:pk>/stat-block/", downloads.template_stats, name="template_stats"),
    path("s/<slug:token>/sheet.json", downloads.sheet, name="shared_sheet"),
    path("s/<slug:token>/stat-block/", downloads.character_stats, name="shared_character_stats"),
    path("t/<slug:token>/file.json", downloads.template, name="shared_template"),
    path("t/<slug:token>/stat-block/", downloads.template_stats, name="shared_template_stats"),
]
