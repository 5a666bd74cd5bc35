"""Undoing an update from the game's history. It is named by the `run` of its lines."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from characters.models import Change, Game, TakenUpdate
from characters.operations import updates
from characters.operations.update_news import what_stays
from characters.web import access
from characters.web.heavy import heavy_when_posted
from characters.web.visitors import author
from rules.spelling import Refused


def undone_runs(game: Game) -> set[str]:
    undoings = game.changes.filter(act=Change.Act.UPDATE, field="").exclude(target="")
    return set(undoings.values_list("target", flat=True))


def undoable_runs(game: Game) -> set[str]:
    """The latest update of each setting."""
    taken = TakenUpdate.objects.filter(following__game=game).order_by("pk")
    return set(dict(taken.values_list("following", "run")).values())


def _why_not(game: Game, run: str, taken: TakenUpdate | None) -> str:
    if run in undone_runs(game):
        return updates.ALREADY_UNDONE
    if taken is None:
        return (
            "That update can no longer be undone: the game has since stopped following its "
            f"setting, or taken {updates.MOST_UNDONE} newer editions."
        )
    return updates.in_the_way_of(taken, taken.following)


@require_http_methods(["GET", "HEAD", "POST"])
@heavy_when_posted
def undo(request: HttpRequest, pk: int, run: str, **_: object) -> HttpResponse:
    game = access.run_game(request, pk)
    line = get_object_or_404(game.changes, act=Change.Act.UPDATE, run=run, field="", target="")
    taken = TakenUpdate.objects.filter(following__game=game, run=run).first()
    why_not = _why_not(game, run, taken)
    if taken and not why_not and request.method == "POST":
        try:
            undone = updates.undo(taken, author(request))
        except Refused as refusal:
            why_not = str(refusal)
        else:
            messages.success(request, f"The update is undone. {what_stays(*undone)}".strip())
            return redirect("history:game", pk)
    context = {"game": game, "entry": line, "taken": taken, "why_not": why_not}
    return render(request, "history/undo_update.html", context)
