"""The page on which a game master publishes their game's setting, and withdraws it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from characters.models import LISTS
from characters.operations import authoring
from characters.operations.authoring import Proof
from characters.operations.ready_mades import MOST_READY_MADES
from characters.panels.findings import findings_of
from characters.panels.lines import drawn, in_pages
from characters.web import access, allowances, limits
from characters.web.forms import RuleField
from characters.web.heavy import heavy
from characters.web.visitors import author
from characters.workers.pool import Overrun
from rules import game
from rules.game import Imprint
from rules.names import some_of
from rules.parts import kinds_of
from rules.spelling import Refused

EDITIONS_AN_HOUR = 20
NAMES_SHOWN = 12
CHANGED = (
    "The setting or a ticked character has changed since this page was opened, so nothing was "
    "published. The page now shows it as it is: look it over, and publish again."
)


class EditionForm(forms.Form):
    author = RuleField(
        kinds_of(Imprint)["author"],
        help_text="Your name or a pen name. Your username is not shown.",
        widget=forms.TextInput({"required": True}),
    )
    changes = RuleField(
        kinds_of(Imprint)["changes"], help_text="A line for those who follow it. Optional."
    )

    def clean_author(self) -> str:
        byline: str = self.cleaned_data["author"]
        if not byline:
            raise forms.ValidationError("Say who it is by. A pen name will do.")
        return byline


@require_http_methods(["GET", "HEAD", "POST"])
@heavy
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    stored = access.run_game(request, pk)
    if stored.starter:
        return render(request, "publishing/publish_starter.html", {"game": stored, "runs": True})
    proof = Proof(stored, author(request))
    if proof.user.is_visitor or proof.publication.barred:
        return render(request, "publishing/publish.html", _frame(request, proof))
    try:
        return _publish(request, proof)
    except Overrun as overrun:  # A setting that has grown past comparing can still be withdrawn.
        context = _frame(request, proof) | {"refusal": str(overrun)}
        return render(request, "publishing/publish.html", context)


def _publish(request: HttpRequest, proof: Proof) -> HttpResponse:
    context = _frame(request, proof)
    typed = {"author": proof.usual_byline}
    ticked = {each.key for each in proof.candidates if each.out}
    form, status = EditionForm(initial=typed), 200
    if request.method == "POST":
        ticked = {each.partition(" ")[0] for each in request.POST.getlist("ready")}
        # Turning a page of the changes sends the form too, so that nothing typed is lost.
        turning = "page" in request.POST
        form = EditionForm(initial=request.POST.dict()) if turning else EditionForm(request.POST)
        try:
            _check_seen(request, proof)
            if form.is_valid():
                messages.success(request, _press(request, proof, ticked, **form.cleaned_data))
                return redirect(request.path)
        except (Refused, limits.TooFast) as refusal:
            status = 429 if isinstance(refusal, limits.TooFast) else 200
            proof = Proof(access.run_game(request, proof.stored.pk), proof.user)
            context = _frame(request, proof) | {"refusal": str(refusal)}
    context |= _preview(proof, ticked, request.POST.get("page")) | {"form": form}
    return render(request, "publishing/publish.html", context, status=status)


def _check_seen(request: HttpRequest, proof: Proof) -> None:
    if request.POST.get("standing") != proof.standing:
        raise Refused(authoring.OVERTAKEN)
    ticks = set(request.POST.getlist("ready"))
    offered = {each.tick for each in proof.candidates if each.may_go}
    if request.POST.get("seen") != proof.mark or not ticks <= offered:
        raise Refused(CHANGED)


def _press(request: HttpRequest, proof: Proof, ticked: set[str], author: str, changes: str) -> str:
    edition = proof.edition(ticked, author, changes)
    found = proof.review(edition)
    if found.unreadable:
        raise Refused("Nothing was published, since nobody could open its file.")
    differs = not proof.last or found.lines or found.ready_mades
    if not (differs or proof.publication.withdrawn):
        raise Refused(f"Edition {proof.number - 1} already has all of this, so none was added.")
    allowances.check_new_thing(request)
    most = f"You can publish {EDITIONS_AN_HOUR} editions an hour."
    limits.count(f"editions {proof.user.pk}", EDITIONS_AN_HOUR, limits.HOUR, most)
    return authoring.publish(proof, edition if differs else None)


def _frame(request: HttpRequest, proof: Proof) -> dict[str, Any]:
    publication = proof.publication
    in_print = proof.editions and not publication.withdrawn
    return {
        "game": proof.stored,
        "runs": True,
        "proof": proof,
        "publication": publication,
        "latest": next(iter(proof.editions), None),
        "link": in_print and access.link_to(request, publication.get_absolute_url()),
    }


def _preview(proof: Proof, ticked: set[str], page: str | None) -> dict[str, Any]:
    edition = proof.edition(ticked, proof.usual_byline)
    found = proof.review(edition)
    results = Paginator(in_pages(found.lines), 1).get_page(page)
    last = proof.last or edition
    return findings_of(proof.stored) | {
        "edition": edition,
        "unreadable": found.unreadable,
        "mark": proof.mark,
        "count": len(found.lines) + len(found.ready_mades),
        "results": results,
        "lines": drawn(results[0], last, edition),
        "ready_made_lines": drawn(found.ready_mades, last, edition),
        "contents": _contents(edition),
        "ticks": [(each, each.key in ticked) for each in proof.candidates],
        "most_ready_mades": MOST_READY_MADES,
        "secret_chapters": proof.stored.notes.chapters().filter(shared=False).count(),
    }


def _contents(edition: game.Game) -> list[tuple[str, int, str]]:
    """Of each list that it has: its title, its length and its first names."""
    titles = {"notes": "Chapters"} | {name: kinds_of(game.Game)[name].label for name in LISTS}
    contents = []
    for listed_in, title in titles.items():
        names = [each.name for each in getattr(edition, listed_in)]
        if names:
            contents.append((title, len(names), some_of(names, NAMES_SHOWN)))
    return contents


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    """It needs no account, so that whoever is left running a game can end its page."""
    stored = access.run_table(request, pk)
    try:
        authoring.withdraw(stored, author(request), request.POST.get("standing", ""))
        messages.success(request, "It is withdrawn. Games that follow it keep all that they have.")
    except Refused as refusal:
        messages.warning(request, str(refusal))
    return redirect("publishing:publish", pk)
