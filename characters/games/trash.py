from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from characters.models import Character, Template, Tracked
from characters.panels.pictures import picture_of
from characters.storage.record import amend
from characters.web import access, lists
from characters.web.visitors import author


@require_safe
def trash(request: HttpRequest) -> HttpResponse:
    tabs: dict[str, QuerySet[Character] | QuerySet[Template]] = {
        "characters": Character.objects.editable_by(request.user).filter(trashed=True),
        "templates": Template.objects.editable_by(request.user).filter(retired=True),
    }
    counts = {name: things.count() for name, things in tabs.items()}
    if (tab := request.GET.get("kind", "")) not in tabs:
        tab = "templates" if counts["templates"] and not counts["characters"] else "characters"
    newest = tabs[tab].select_related("game", "owner").order_by("-updated", "-pk")
    results = lists.found(request, newest)
    rows = [(each, picture_of(each)) for each in results]
    context = {"tab": tab, "counts": counts, "results": results, "rows": rows}
    return lists.render_list(
        request, "games/trash.html", context | {"many": counts[tab] > lists.FEW}
    )


def _restore(request: HttpRequest, subject: Tracked, flag: str) -> HttpResponse:
    amend(subject, author(request), {flag: False})
    messages.success(request, f"{subject} is back from the trash.")
    return redirect("games:trash")


@require_POST
def restore_character(request: HttpRequest, pk: int) -> HttpResponse:
    return _restore(request, access.editable_character(request, pk), "trashed")


@require_POST
def restore_template(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Template.objects.editable_by(request.user), pk=pk)
    return _restore(request, found, "retired")
