from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.compare.choosing import chooser
from characters.compare.sides import FAMILIES, PLANNED, SHEETS, NotAKey, Side, side_of
from characters.display.contrast import Contrast
from characters.live.editor import Editor
from characters.live.explanation import Explainer
from characters.web import lists
from characters.web.forms import whole_number
from rules.gaps import exchange_rate, same_turns
from rules.numbers import show
from rules.ruleset import PRESET_NAMES

PLACES = {"one": "first", "two": "second"}


@never_cache
@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    """Whatever keeps the address from naming a pair, its reader is told, and can choose again."""
    sides: dict[str, Side] = {}
    problems, status = [], 200
    for place, ordinal in PLACES.items():
        if not (key := request.GET.get(place)):
            continue
        try:
            side = side_of(key, request.user)
        except NotAKey:
            problems.append(f"The {ordinal} in this address is nothing that can be compared.")
            status = 400
            continue
        if side:
            sides[place] = side
        else:
            advice = "" if request.user.is_authenticated else " If it is yours, sign in first."
            problems.append(f"The {ordinal} has been deleted, or is not yours to see.{advice}")
            status = 404
    if len(sides) == 2:
        if not (objection := _objection(**sides)):
            return _pair(request, **sides)
        problems.append(objection)
        del sides["two"]
    if "explain" in request.GET:
        raise Http404
    other = next(iter(sides.values()), None)
    context = chooser(request, other) | sides | {"other": other, "problems": problems}
    response = lists.render_list(request, "compare/choose.html", context)
    response.status_code = status
    return response


def _objection(one: Side, two: Side) -> str:
    if one.key == two.key:
        return f"Both sides are {one.name}. Choose another to set beside it."
    if one.family != two.family:
        kinds = FAMILIES[one.family].lower()
        return f"{two.name} cannot be compared with {one.name}. Choose among the {kinds}."
    return ""


def _pair(request: HttpRequest, one: Side, two: Side) -> HttpResponse:
    contrast = Contrast((one.profile(two), two.profile(one)), (one.rules, two.rules))
    if "explain" in request.GET:
        return _explanation(request.GET["explain"], contrast, one, two)
    context = {
        "one": one,
        "two": two,
        "two_games": one.game != two.game,
        "remarks": _remarks(one, two),
        "unlike": contrast.sections(alike=False),
        "alike": contrast.sections(alike=True),
        "differences": contrast.count(alike=False),
        "likenesses": contrast.count(alike=True),
    }
    return render(request, "compare/pair.html", context)


def _remarks(one: Side, two: Side) -> list[str]:
    """What must be known to read the figures rightly."""
    remarks = [
        f"{side.subject.name} has nothing planned."
        for side in (one, two)
        if side.letter == PLANNED and not side.has_plan
    ]
    if (rate := exchange_rate(one.rules, two.rules)) != 1:
        remarks.append(
            f"1 CP in {one.game} is {show(rate)} CP in {two.game}. "
            f"Prices are compared at that rate, in the CP of {two.game}."
        )
    if one.family == SHEETS and not same_turns(one.rules, two.rules):
        first, second = (
            f"{PRESET_NAMES[side.rules.preset]} turns of {show(side.rules.turn, decimals=True)} s"
            for side in (one, two)
        )
        remarks.append(
            f"Turns differ: {one.game} has {first}, and {two.game} has {second}. "
            "Each figure is by its own game’s rules, and actions are not subtracted."
        )
    return remarks


def _explanation(asked: str, contrast: Contrast, one: Side, two: Side) -> HttpResponse:
    """It is asked for by its column, its place in the cell, and its row: "one:0:Abilities:law"."""
    place, _, rest = asked.partition(":")
    number, _, key = rest.partition(":")
    if place not in PLACES or not (row := contrast.row(key)):
        raise Http404
    side, cell = (one, row.one) if place == "one" else (two, row.two)
    facts = dict(enumerate((cell, *cell.parts))) if cell else {}
    if not ((fact := facts.get(whole_number(number))) and fact.figure):
        raise Http404
    return HttpResponse(Explainer(Editor(side.subject, side.user)).markup(fact.figure))
