"""Following a link back to a seat, or to all of a visitor's work."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.models import WayBack
from characters.operations import ways_back
from characters.operations.adoption import work_of
from characters.web.errors import problem
from characters.web.heavy import heavy_when_posted
from characters.web.visitors import creator
from rules.names import some_of


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@heavy_when_posted
def come_back(request: HttpRequest, token: str) -> HttpResponse:
    if (link := ways_back.open_links().filter(token=token).first()) is None:
        return problem(request, 404, "This link no longer works", ways_back.SPENT)
    visitor, game, user = link.visitor, link.game, request.user
    if user == visitor:
        messages.info(request, "This browser still reaches your work, so you need no link.")
        return redirect(game or "builder:list")
    if game and game.is_run_by(user):
        advice = f"You are a game master of {game} already. Send it to them: it still works."
        return problem(request, 403, f"This link is for {visitor}", advice)
    if request.method != "POST":
        return render(request, "accounts/come_back.html", {"link": link, "work": _opens(link)})
    if game is None and user.is_anonymous:
        ways_back.spend(link)
        login(request, visitor)
    elif game is None:
        ways_back.take_all(link, creator(request))
    elif user.is_anonymous and not settings.VISITORS:
        return redirect_to_login(request.path)
    else:
        ways_back.take_seat(link, game, creator(request))
    messages.success(request, "Welcome back.")
    return redirect(game or "builder:list")


def _opens(link: WayBack) -> list[str]:
    if link.game is None:
        return work_of(link.visitor)
    role = "Game master of" if link.game.is_run_by(link.visitor) else "Player in"
    owned = link.game.characters.filter(owner=link.visitor, npc=False, trashed=False)
    names = some_of(list(owned.order_by("sort_key").values_list("name", flat=True)), 5)
    return [f"{role} {link.game}", *([f"Characters: {names}"] if names else [])]
