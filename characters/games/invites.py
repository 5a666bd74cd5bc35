"""A game's one invite link, and joining by it."""

import secrets

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from characters.games.forms import CalledForm
from characters.models import Game, Membership, User
from characters.storage.record import record_event
from characters.web.access import link_to, run_table
from characters.web.errors import problem
from characters.web.visitors import author, creator
from rules.spelling import Refused


def invite_address(request: HttpRequest, game: Game) -> str:
    if not game.invite:
        return ""
    return link_to(request, reverse("games:join", args=[game.invite]))


@transaction.atomic
def set_invite(game: Game, master: User, *, on: bool) -> None:
    if on or game.invite:
        renewal = "Replaced" if game.invite else "Made"
        verb = renewal if on else "Revoked"
        Game.objects.filter(pk=game.pk).update(invite=secrets.token_hex(12) if on else None)
        record_event(game, master, f"{verb} the invite link")


@require_POST
def invite(request: HttpRequest, pk: int) -> HttpResponse:
    game = run_table(request, pk)
    if game.archived:
        raise Refused(f"{game} is archived, and takes no new players.")
    # Asking twice for a first link must not end the one that may already have been sent.
    if not game.invite or request.POST.get("replace"):
        set_invite(game, author(request), on=True)
        if game.invite:
            messages.success(request, "Here is a new link. The old one no longer works.")
    return redirect("games:players", pk)


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    set_invite(run_table(request, pk), author(request), on=False)
    messages.success(request, "The link no longer works. Those who have joined stay in the game.")
    return redirect("games:players", pk)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    if (game := Game.objects.filter(invite=token, starter=False).first()) is None:
        advice = "It may have been replaced or revoked. Ask your game master for the current one."
        return problem(request, 404, "This invite link does not work", advice)
    if game.memberships.filter(user_id=request.user.pk or 0).exists():
        return redirect(game)
    if game.archived:
        advice = "It takes no new players until its game master unarchives it."
        return problem(request, 403, "This game is archived", advice)
    form = CalledForm(game, request.user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        named = [each for each in game.game_masters() if each.first_name or not each.is_visitor]
        asks = getattr(request.user, "is_visitor", settings.VISITORS)
        return render(
            request, "games/join.html", {"game": game, "masters": named, "form": asks and form}
        )
    if not request.user.is_authenticated and not settings.VISITORS:
        return redirect_to_login(request.path)
    user = creator(request)
    form.name(user)
    with transaction.atomic():
        if Membership.objects.get_or_create(game=game, user=user)[1]:
            record_event(game, user, f"{user} joined the game")
    messages.success(request, f"You have joined {game}.")
    return redirect(game)
