"""Who is at the table, and in what role."""

from collections import defaultdict

import segno
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from characters.games.forms import CalledForm
from characters.games.invites import invite_address, set_invite
from characters.models import Character, Game, Membership, User
from characters.operations.leaving import part_ways
from characters.operations.riding import parted
from characters.operations.roles import LAST_MASTER, affected, change_role, is_last_master, obstacle
from characters.operations.ways_back import make_link, open_links
from characters.storage.record import locked, record_event
from characters.web.access import link_to, run_table, visible_table
from characters.web.forms import whole_number
from characters.web.heavy import heavy_when_posted
from characters.web.lists import PAGE_SIZE
from characters.web.visitors import author
from rules.spelling import Refused

Role = Membership.Role
with_confirmation = require_http_methods(["GET", "HEAD", "POST"])


def _seat(game: Game, member: int) -> Membership:
    # Django checks that a number fits a primary key, but not a foreign one.
    return get_object_or_404(game.memberships, user=get_object_or_404(User, pk=member))


@require_http_methods(["GET", "HEAD", "POST"])
def players(request: HttpRequest, pk: int) -> HttpResponse:
    game = visible_table(request, pk)
    runs = game.is_run_by(request.user)
    user = author(request)
    form = CalledForm(game, user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.name(user)
        return redirect("games:players", pk)
    seats = game.memberships.select_related("user").order_by("role", "pk")
    page = Paginator(seats, PAGE_SIZE).get_page(request.GET.get("page"))
    visible = Character.objects.visible_to(request.user).filter(game=game, trashed=False, npc=False)
    plays = defaultdict(list)
    theirs = visible.filter(owner__in=[seat.user_id for seat in page]).order_by("sort_key")
    for owner, name in theirs.values_list("owner", "name"):
        plays[owner].append(name)
    context = {
        "game": game,
        "runs": runs,
        "waiting": not (game.staff_run or game.game_masters()),
        "form": form,
        "results": page,
        "seats": [(seat, plays[seat.user_id], is_last_master(seat)) for seat in page],
        "invite": invite_address(request, game) if runs else "",
    }
    return render(request, "games/players.html", context)


def _locked_table(request: HttpRequest, pk: int) -> Game:
    locked(Game, run_table(request, pk).pk)
    return run_table(request, pk)  # They may have lost the role while they waited for the lock.


@with_confirmation
@transaction.atomic
def role(request: HttpRequest, pk: int, member: int) -> HttpResponse:
    game = _locked_table(request, pk)
    seat = _seat(game, member)
    if request.method != "POST":
        context = {"game": game, "seat": seat, "characters": affected(seat)}
        return render(request, "games/role.html", context | {"refusal": obstacle(seat)})
    if (wanted := request.POST.get("role")) not in Role.values:
        raise Refused("A role is either game master or player.")
    if wanted != seat.role:
        seen = set(map(whole_number, request.POST.getlist("seen")))
        messages.success(request, f"{change_role(seat, str(wanted), seen, author(request))}.")
    return redirect("games:players", pk)


@with_confirmation
def give_back(request: HttpRequest, pk: int, member: int) -> HttpResponse:
    if request.method == "POST":
        _set_link(request, pk, member)
        return redirect("games:give_back", pk, member)
    game = run_table(request, pk)
    seat = _seat(game, member)
    context: dict[str, object] = {"game": game, "seat": seat}
    if link := open_links().filter(game=game, visitor=seat.user).first():
        address = link_to(request, link.get_absolute_url())
        code = segno.make_qr(address).svg_inline(scale=5, light="white")
        context |= {"address": address, "code": code}
    return render(request, "games/give_back.html", context)


@transaction.atomic
def _set_link(request: HttpRequest, pk: int, member: int) -> None:
    game = _locked_table(request, pk)
    person = _seat(game, member).user
    links = open_links().filter(game=game, visitor=person)
    if request.POST.get("cancel"):
        links.delete()
        messages.success(request, "The link no longer works.")
    elif not person.is_visitor:
        raise Refused(f"{person} has an account, and can sign in on any device.")
    elif not links.exists():  # Asking twice must not end one that may have been sent.
        make_link(person, game)
        record_event(game, author(request), f"Made a link to give {person} their seat back")


@with_confirmation
@heavy_when_posted
def remove(request: HttpRequest, pk: int, member: int) -> HttpResponse:
    return _part(request, run_table(request, pk), member)


@with_confirmation
@heavy_when_posted
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    return _part(request, visible_table(request, pk), author(request).pk)


def _part(request: HttpRequest, game: Game, member: int) -> HttpResponse:
    user = author(request)
    seat = _seat(game, member)
    if request.method != "POST":
        refusal = LAST_MASTER if is_last_master(seat) else ""
        context = {"game": game, "seat": seat, "own": seat.user == user, "refusal": refusal}
        return render(request, "games/leave.html", context)
    alone = parted(game.characters.filter(owner=seat.user).defer("snapshot"))
    kept = part_ways(game, seat.user, user)
    if seat.user == user:
        where = f" What you made there is here, in a game of your own. {alone}" if kept else ""
        messages.success(request, f"You have left {game}.{where}".strip())
        return redirect(kept or "games:list")
    if game.invite and request.POST.get("replace"):
        set_invite(game, user, on=True)
    messages.success(request, f"{seat.user} is no longer in the game.")
    return redirect("games:players", game.pk)
