from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.live.views import live, open_editor, show, view_of
from characters.models import Character, Combatant, Encounter
from characters.play import rolling
from characters.play.chances import chances_for
from characters.play.editor import PlayEditor
from characters.play.pocket import Pocket
from characters.storage.play import combatant
from characters.web.access import editable_character
from characters.web.keeping import keep
from rules.fight.encounter.checks import checks_of


def play(request: HttpRequest, pk: int) -> HttpResponse:
    """While a character is in a fight, that is where Play leads. Any query asks for this page,
    and so does a device that is making its copy."""
    if request.method == "GET" and not request.GET and "Mano-Copy" not in request.headers:
        fighting = Combatant.objects.filter(character=editable_character(request, pk), engaged=True)
        seen = Encounter.objects.visible_to(request.user)
        if encounter := seen.filter(pk__in=fighting.values("encounter")).first():
            return redirect(encounter)
    return keep(live(request, PlayEditor, Character, pk), pk)


@require_safe
@never_cache
def ahead(request: HttpRequest, pk: int) -> HttpResponse:
    """What each press would mean, for the page to show before the server has answered."""
    tables = PlayEditor.open(Character, pk, request.user, {}).ahead()
    return keep(HttpResponse(tables, content_type="application/json"), pk)


@require_safe
@never_cache
def chances(request: HttpRequest, pk: int) -> HttpResponse:
    who = combatant(open_editor(request, PlayEditor, Character, pk).current()[0])
    found = chances_for(checks_of(who), request.GET.get("value", ""), who.rules, request.GET)
    return render(request, "play/chances.html", found)


@require_safe
@never_cache
def roll(request: HttpRequest, pk: int, edit: str) -> HttpResponse:
    """The roll that an edit made."""
    found = rolling.kept(editable_character(request, pk), edit)
    return render(request, "play/roll.html", {"roll": found})


@require_safe
@never_cache
def pocket(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    """A part of what the play page keeps, unless the page has it already."""
    whole = Pocket(PlayEditor.open(Character, pk, request.user, view_of(request)))
    if name not in whole.parts:
        raise Http404
    if "explain" in request.GET:
        return show(request, whole.reader)
    part = whole.parts[name]()
    version = quote_etag(whole.version(part))
    response = get_conditional_response(request, etag=version) or HttpResponse(whole.markup(part))
    response["ETag"] = version
    return keep(response, pk)
