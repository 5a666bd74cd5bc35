from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from characters.catalogue.addresses import list_address
from characters.catalogue.resizing.forms import MOST_AT_ONCE, ResizeForm
from characters.catalogue.resizing.targets import TARGETS
from characters.operations.resizing import refuse_archived
from characters.web import access, lists
from characters.web.visitors import creator
from rules.names import some_of
from rules.spelling import Refused


@require_http_methods(["GET", "HEAD", "POST"])
def resize(request: HttpRequest, pk: int, listed_in: str) -> HttpResponse:
    """The admin's action leads here too, with `admin` set."""
    if listed_in not in TARGETS:
        raise Http404
    game = access.visible_game(request, pk)
    posted = request.method == "POST"
    data = request.POST if posted else request.GET
    from_admin = "admin" in data and request.user.is_staff
    form = ResizeForm(data, game, listed_in, request.user, from_admin=from_admin)
    refuse_archived(game)
    back = list_address(form.model, game.pk, in_admin=from_admin)
    if form.is_valid() and posted and form.ready:
        try:
            if data.get("seen") != form.seen:
                raise Refused("Nothing is added yet. Look over these figures, and press again.")
            made = form.save(creator(request))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"Added {some_of([each.name for each in made])}.")
            return redirect(back if from_admin or len(made) > 1 else made[0])

    offered = form.originals.filter(retired=False).order_by("sort_key", "pk")
    results = lists.found(request, offered, MOST_AT_ONCE)
    found = list(results)
    listed = [*(each for each in form.chosen if each not in found), *found]
    context = {
        "game": game,
        "listed_in": listed_in,
        "noun": form.model().noun,
        "form": form,
        "back": back,
        "from_admin": from_admin,
        "most": MOST_AT_ONCE,
        "choices": zip(listed, map(form.kind.present_size, form.frozen(listed)), strict=True),
        "unlisted": results.paginator.count - len(found),
        "nothing_found": not found,
        "shortcuts": form.kind.shortcuts(form.catalogue),
    }
    return render(request, "catalogue/resizing/page.html", context)
