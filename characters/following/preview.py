"""What taking an edition would do, with its choices, and the press that takes it."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from characters.following import choices
from characters.models import Edition, Game, Publication
from characters.operations import updates
from characters.operations.publishing import latest
from characters.operations.updates import UpdatePlan
from characters.panels.impact import impact, users_of
from characters.panels.lines import answers_to, drawn, in_pages
from characters.storage.catalogue import catalogue_of
from characters.storage.editions import unpacked
from characters.storage.record import Outdated
from characters.storage.updating import catalogue_after
from characters.web import access, allowances, held
from characters.web.heavy import heavy
from characters.web.limits import TooFast
from characters.web.visitors import author
from rules import game
from rules.editions.lines import ADDED, APART, THEIRS, Line
from rules.editions.places import RULES
from rules.editions.values import Answers
from rules.spelling import Refused

MOVED = "This has changed since you last looked, so nothing is taken yet. Your choices are kept."


@require_http_methods(["GET", "HEAD", "POST"])
@heavy
def update(request: HttpRequest, pk: int, identity: str) -> HttpResponse:
    stored = access.run_game(request, pk)
    only_impact = request.POST.get("do") == "impact"
    try:
        edition = _edition(request, stored, identity)
        if only_impact:
            planned = updates.plan(stored, edition, choices.chosen_in(request.POST))
            return render(request, "following/impact.html", _outcome(request, planned))
        return _preview(request, stored, edition)
    except Refused as refusal:
        context = {"game": stored, "refusal": refusal, "by_file": "held" in request.GET}
        page = "following/impact.html" if only_impact else "following/refused.html"
        return render(request, page, context)


def _edition(request: HttpRequest, stored: Game, identity: str) -> game.Game:
    """The file that was uploaded, or else the latest on this site."""
    if "held" in request.GET:
        return held.game_in(request.GET["held"], request.user)
    sources = Publication.objects.in_print().filter(identity=identity)
    following = updates.following_of(stored, identity)
    if following and not sources.exists():
        raise Refused(f"{following.name} is not published here, so its updates come by file.")
    return unpacked(latest(get_object_or_404(sources)))


def _preview(request: HttpRequest, stored: Game, edition: game.Game) -> HttpResponse:
    chosen, problem = choices.chosen_in(request.POST), ""
    try:
        planned = updates.plan(stored, edition, chosen)
        if (side := request.POST.get("all", "")) in choices.SIDES:
            chosen = choices.all_for(side, planned)
            planned = updates.plan(stored, edition, chosen)
    except Refused as refusal:  # If the new answers are the cause, the earlier ones still work.
        chosen, problem = choices.shown_in(request.POST), str(refusal)
        planned = updates.plan(stored, edition, chosen)
    if planned.is_taken:
        messages.info(request, f"{stored} already has {edition.edition_title}.")
        return redirect("following:settings", stored.pk)
    if request.method == "POST" and not _is_as_seen(request, planned, edition):
        problem = MOVED
    if request.POST.get("do") == "take" and not problem:
        try:
            allowances.check_new_thing(request)
            return _take(request, planned, edition)
        except TooFast as refusal:
            problem = str(refusal)
        except Outdated:
            planned, problem = updates.plan(stored, edition, chosen), MOVED
    return render(request, "following/update.html", _page(request, planned, chosen, problem))


def _is_as_seen(request: HttpRequest, planned: UpdatePlan, edition: game.Game) -> bool:
    if request.POST.get("state") == choices.state_of(planned):
        return True
    then = updates.plan(planned.stored, edition, choices.shown_in(request.POST))
    return then.stamp == planned.stamp and request.POST.get("outcome") == choices.outcome_of(then)


def _take(request: HttpRequest, planned: UpdatePlan, edition: game.Game) -> HttpResponse:
    stored = planned.stored
    try:
        updates.take(planned, author(request))
    except Outdated:  # Someone wrote while it was prepared, perhaps to something else.
        again = updates.plan(stored, edition, choices.chosen_in(request.POST))
        if not again.is_taken and choices.outcome_of(again) != choices.outcome_of(planned):
            raise
        updates.take(again, author(request))
    if planned.following:
        messages.success(request, f"This game has taken {edition.edition_title}.")
    else:
        messages.success(request, f"This game now follows {edition.name}.")
    return redirect("following:settings", stored.pk)


def _page(
    request: HttpRequest, planned: UpdatePlan, chosen: Answers, problem: str
) -> dict[str, Any]:
    lines, imprint, by_file = planned.update.lines, planned.edition.imprint, "held" in request.GET
    # What is added comes last, or it would bury the few changes to what is already in play.
    changes = sorted((each for each in lines if not each.clashes), key=lambda e: e.what == ADDED)
    clashes = [each for each in lines if each.clashes]
    seen = {"state": choices.state_of(planned), "outcome": choices.outcome_of(planned)}
    return {
        "game": planned.stored,
        "plan": planned,
        "imprint": imprint,
        "problem": problem or _doubt(imprint),
        "fields": choices.as_fields(chosen) | seen,
        "page": "" if by_file else reverse("publishing:setting", args=[imprint.id]),
        "other_rules": any(each.place == RULES for each in clashes),
        "words": _authors_words(planned, by_file=by_file),
        "tally": sorted(Counter(each.what for each in changes).items()),
        "clashes": _section(request, planned, "clashes", clashes),
        "changes": _section(request, planned, "changes", changes),
        **_outcome(request, planned),
    }


def _doubt(imprint: game.Imprint) -> str:
    """Anyone can write a setting's id in a file, and a backup may have been restored here."""
    here = Publication.objects.in_print().filter(identity=imprint.id)
    newest = Edition.objects.filter(publication__in=here).first()
    if not newest or newest.number >= imprint.edition:
        return ""
    return (
        f"This site has only edition {newest.number} of it, so the file may not be its author’s. "
        f"A game that takes it is offered nothing before edition {imprint.edition + 1}."
    )


def _section(
    request: HttpRequest, planned: UpdatePlan, name: str, lines: list[Line]
) -> dict[str, Any]:
    """One page of these lines. A button that turns it outranks the menu of pages."""
    pages = in_pages(lines)
    wanted = request.POST.get(f"turn-{name}") or request.POST.get(name)
    page = Paginator(pages, 1).get_page(wanted)
    return {
        "name": name,
        "count": len(lines),
        "page": page,
        "firsts": [each[0].name for each in pages if each],
        "lines": drawn(page[0], planned.own, planned.edition, planned.update.links),
    }


def _authors_words(planned: UpdatePlan, *, by_file: bool) -> list[tuple[int, str]]:
    """On each edition since the one last taken, the newest first. A file has only its own."""
    if not planned.following:
        return []
    imprint = planned.edition.imprint
    skipped = Edition.objects.filter(
        publication__identity=imprint.id,
        number__gt=planned.following.number,
        number__lt=imprint.edition,
    )
    earlier = [] if by_file else skipped.values_list("number", "changes")
    return [each for each in ((imprint.edition, imprint.changes), *earlier) if each[1]]


def _outcome(request: HttpRequest, planned: UpdatePlan) -> dict[str, Any]:
    """What follows from the choices, and is drawn again with each."""
    after = catalogue_after(planned.update, catalogue_of(planned.stored))
    answers = [answer for line in planned.update.lines for answer in answers_to(line).values()]
    return {
        "impact": impact(users_of(planned.stored), request.user, lambda now: (now, after(now))),
        "kept": len(answers) - answers.count(THEIRS),
        "given_up": answers.count(THEIRS),
        "beside": answers.count(APART),
    }
