from django.urls import path

from characters.printing import editions, previews, views
from characters.web.editions import EDITION, READY_MADE, TEMPLATE

app_name = "printing"
urlpatterns = [
    path("characters/<int:pk>/print/", views.character, name="character"),
    path("characters/<int:pk>/print/sheet.pdf", views.character_pdf, name="character_pdf"),
    path("s/<slug:token>/print/", views.character, name="shared_character"),
    path("s/<slug:token>/print/sheet.pdf", views.character_pdf, name="shared_character_pdf"),
    path("s/<slug:token>/preview.jpg", previews.character, name="character_preview"),
    path("templates/<int:pk>/print/", views.template, name="template"),
    path("templates/<int:pk>/print/sheet.pdf", views.template_pdf, name="template_pdf"),
    path("t/<slug:token>/print/", views.template, name="shared_template"),
    path("t/<slug:token>/print/sheet.pdf", views.template_pdf, name="shared_template_pdf"),
    path("t/<slug:token>/preview.jpg", previews.template, name="template_preview"),
    path("games/<int:pk>/print/", views.game, name="game"),
    path("games/<int:pk>/print/party.pdf", views.party_pdf, name="party_pdf"),
    path("games/<int:pk>/print/cards.pdf", views.cards_pdf, name="cards_pdf"),
    path("games/<int:pk>/print/sourcebook.pdf", views.sourcebook_pdf, name="sourcebook_pdf"),
    path("games/<int:pk>/print/blank.pdf", views.blank_pdf, name="blank_pdf"),
    path(f"{EDITION}/print/", editions.book, name="edition"),
    path(f"{EDITION}/print/sourcebook.pdf", editions.book_pdf, name="edition_pdf"),
    path(f"{TEMPLATE}/", editions.template, name="edition_template"),
    path(f"{TEMPLATE}/sheet.pdf", editions.template_pdf, name="edition_template_pdf"),
    path(f"{READY_MADE}/", editions.character, name="edition_character"),
    path(f"{READY_MADE}/sheet.pdf", editions.character_pdf, name="edition_character_pdf"),
]
