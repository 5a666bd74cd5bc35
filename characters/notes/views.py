from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from characters.live.views import live
from characters.models import Game, Note
from characters.notes.editor import NoteEditor
from characters.storage.copier import add_notes
from characters.storage.journal import check_room
from characters.storage.record import locked
from characters.web import access, lists
from characters.web.search import matching
from characters.web.visitors import creator
from rules import campaign

NOTES_A_PAGE = 20


@require_http_methods(["GET", "HEAD", "POST"])
def notes(request: HttpRequest, pk: int) -> HttpResponse:
    game = access.visible_table(request, pk)
    runs = game.is_run_by(request.user)
    if request.method == "POST":
        user = creator(request)
        blank = campaign.Note(name="New note", shared=not runs or "shared" in request.POST)
        with transaction.atomic():
            check_room(locked(Game, pk), None)
            return redirect(add_notes(game, [blank], user)[0])
    readable = game.notes.of_games(request.user).select_related("owner").order_by("-updated", "-pk")
    standing = readable.filter(trashed=False)
    many = standing.count() > lists.FEW
    if query := lists.search_text(request):
        rows = standing.values_list("pk", "name", "description")
        words = {pk: f"{name}\n{text}" for pk, name, text in rows}
        standing = standing.filter(pk__in=matching(query, words))
    page = Paginator(standing, NOTES_A_PAGE).get_page(request.GET.get("page"))
    context = {"game": game, "runs": runs, "results": page, "many": many}
    context["trashed"] = readable.filter(trashed=True)[:NOTES_A_PAGE]
    return lists.render_list(request, "notes/list.html", context)


def note(request: HttpRequest, pk: int) -> HttpResponse:
    return live(request, NoteEditor, Note, pk)
