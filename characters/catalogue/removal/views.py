"""The admin leads here too, with `admin` set, and is led back to."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from characters.catalogue.addresses import list_address
from characters.catalogue.removal.preview import Preview
from characters.models import LISTS, Entry
from characters.operations.removal import delete_unused, merge_into, targets_for
from characters.panels.uses import in_full
from characters.storage.record import amend
from characters.storage.uses import Uses, only_planning, uses_of
from characters.web import lists
from characters.web.forms import whole_number
from characters.web.visitors import author
from rules.folding import near_key
from rules.spelling import Refused

asks_first = require_http_methods(["GET", "HEAD", "POST"])


def _editable(request: HttpRequest, listed_in: str, pk: int) -> Entry:
    if listed_in not in LISTS:
        raise Http404
    entries = LISTS[listed_in].objects.editable_by(request.user).select_related("game", "owner")
    return get_object_or_404(entries, pk=pk)


def _from_admin(request: HttpRequest, entry: Entry) -> bool:
    return "admin" in request.GET and request.user.is_staff and not entry.owner_id


def _list_url(request: HttpRequest, entry: Entry) -> str:
    return list_address(type(entry), entry.game_id, in_admin=_from_admin(request, entry))


def _context(request: HttpRequest, entry: Entry, uses: Uses) -> dict[str, Any]:
    from_admin = _from_admin(request, entry)
    planning = only_planning(entry) if uses else set()
    return {
        "subject": entry,
        "game": entry.game,
        "users": in_full(uses, request.user, planning),
        "is_planned": bool(planning),
        "from_admin": from_admin,
        "back": _list_url(request, entry) if from_admin else entry.get_absolute_url(),
    }


@asks_first
def delete(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    entry = _editable(request, listed_in, pk)
    if request.method != "POST":
        context = _context(request, entry, uses_of(entry))
        return render(request, "catalogue/removal/delete.html", context)
    if "retire" in request.POST:
        amend(entry, author(request), {"retired": True})
        messages.success(request, f"{entry} is {entry.away}. Those who have it keep it.")
    elif delete_unused([entry], author(request)):
        messages.success(request, f"Deleted {entry}.")
    else:
        messages.error(request, f"{entry} was not deleted, since it is in use.")
        return redirect(request.get_full_path())
    return redirect(_list_url(request, entry))


@asks_first
def merge(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    entry = _editable(request, listed_in, pk)
    into = request.POST.get("into") or request.GET.get("into")
    target = targets_for(entry).filter(pk=whole_number(into)).first()
    if target is None:
        return _choose(request, entry)
    if request.method == "POST":
        try:
            merge_into(entry, target, author(request), request.POST.get("seen", ""))
        except Refused as refused:
            messages.error(request, str(refused))
            return redirect(request.get_full_path())
        messages.success(request, f"Merged {entry} into {target}.")
        return redirect(_list_url(request, entry))
    uses = uses_of(entry)
    context = _context(request, entry, uses) | {"target": target}
    try:
        context["preview"] = Preview(entry, target, uses, request.user)
    except Refused as refusal:
        context["refusal"] = str(refusal)
    return render(request, "catalogue/removal/merge.html", context)


def _choose(request: HttpRequest, entry: Entry) -> HttpResponse:
    targets = targets_for(entry).order_by("sort_key", "pk")
    if query := lists.search_text(request):
        ids = lists.ranked(query, targets, request.user)
    else:  # The likeliest come first.
        names, own = dict(targets.values_list("pk", "name")), near_key(entry.name)
        ids = sorted(names, key=lambda pk: not _is_like(near_key(names[pk]), own))
    context = _context(request, entry, {}) | {
        "results": lists.page_of(targets, ids, request.GET.get("page"), lists.PAGE_SIZE),
        "lost_target": "into" in request.GET,
    }
    return lists.render_list(request, "catalogue/removal/targets.html", context)


def _is_like(one: str, other: str) -> bool:
    return one in other or other in one
