from django.urls import path

from characters.games import awards, bands, handing, invites, offers, players, trash, views
from characters.web.editions import EDITION, by_link

ENTRY = "catalogue/<slug:listed_in>/<int:pk>"

app_name = "games"
urlpatterns = [
    path("games/", views.games, name="list"),
    path("games/new/", views.new, name="new"),
    path(f"{EDITION}/start/", by_link(views.new), name="start"),
    path("games/<int:pk>/", views.game, name="game"),
    path("games/<int:pk>/archive/", views.archive, {"archived": True}, name="archive"),
    path("games/<int:pk>/unarchive/", views.archive, {"archived": False}, name="unarchive"),
    path("games/<int:pk>/usual-abilities/", views.add_usual_abilities, name="usual_abilities"),
    path("games/<int:pk>/award/", awards.award, name="award"),
    path("games/<int:pk>/band/", bands.band, name="band"),
    path("games/<int:pk>/band/trash/", bands.disband, name="disband"),
    path("games/<int:pk>/players/", players.players, name="players"),
    path("games/<int:pk>/players/<int:member>/role/", players.role, name="role"),
    path("games/<int:pk>/players/<int:member>/remove/", players.remove, name="remove"),
    path("games/<int:pk>/players/<int:member>/link/", players.give_back, name="give_back"),
    path("games/<int:pk>/leave/", players.leave, name="leave"),
    path("games/<int:pk>/invite/", invites.invite, name="invite"),
    path("games/<int:pk>/invite/revoke/", invites.revoke, name="revoke"),
    path("join/<slug:token>/", invites.join, name="join"),
    path("characters/<int:pk>/hand/", handing.hand, name="hand"),
    path("characters/<int:pk>/show/", views.reveal, {"shown": True}, name="show"),
    path("characters/<int:pk>/hide/", views.reveal, {"shown": False}, name="hide"),
    path(f"{ENTRY}/offer/", offers.offer, {"offered": True}, name="offer"),
    path(f"{ENTRY}/withdraw/", offers.offer, {"offered": False}, name="withdraw"),
    path(f"{ENTRY}/accept/", offers.accept, name="accept"),
    path(f"{ENTRY}/decline/", offers.decline, name="decline"),
    path("trash/", trash.trash, name="trash"),
    path("characters/<int:pk>/restore/", trash.restore_character, name="restore_character"),
    path("templates/<int:pk>/restore/", trash.restore_template, name="restore_template"),
]
