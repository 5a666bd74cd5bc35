"""Offering a private entry to the game master, as its pages show it."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from characters.catalogue.lines import lines
from characters.catalogue.listing import model_of
from characters.live.page import Page
from characters.models import Anyone, Change, Entry, Game, Item
from characters.operations.offers import DECLINE, private_needs, version_of
from characters.storage.catalogue import catalogue_for
from characters.storage.uses import reached_by

MOST_CHARACTERS = 5


class Summary(NamedTuple):
    """An entry in full, for a game master who cannot open it."""

    name: str
    noun: str
    description: str
    facts: list[tuple[str, str]]


class Offer(NamedTuple):
    standing: str
    characters: list[tuple[int, str]] = []  # its owner's, who might take it
    needs: list[Summary] = []
    version: str = ""
    new_name: str = ""  # if the game has its own already


def draw_offer(page: Page, subject: Entry, user: Anyone, *, retired: bool) -> None:
    page.block("offer", "catalogue/offer_standing.html", None if retired else _offer(subject, user))


def _offer(subject: Entry, user: Anyone) -> Offer | None:
    """Where a private entry stands, as this user sees it. None if there is nothing to say."""
    if subject.owner_id is None:
        return None
    if subject.owner_id != user.pk:
        return _to_judge(subject) if subject.offered and subject.game.is_run_by(user) else None
    if not isinstance(subject, Item):
        return None if subject.game.starter else Offer(offer_standing(subject, user))
    own = subject.game.characters.filter(owner=subject.owner_id, trashed=False).order_by("-updated")
    return Offer(
        offer_standing(subject, user), list(own.values_list("pk", "name")[:MOST_CHARACTERS])
    )


def offer_standing(subject: Entry, owner: Anyone) -> str:
    if subject.game.starter:
        return "alone"
    if subject.game.is_run_by(owner):
        return "addable"
    if subject.offered:
        return "offered"
    latest = subject.changes.filter(act=Change.Act.EVENT).order_by("pk").last()
    return "declined" if latest and latest.press == DECLINE else "private"


def _to_judge(subject: Entry) -> Offer:
    needs = private_needs(subject)
    name = catalogue_for(subject).name_of(subject.shelf, subject.pk)
    return Offer(
        "to judge" if subject.offered and not subject.retired else "in use",
        needs=[_summary(each, subject) for each in needs],
        version=version_of([subject, *needs]),
        new_name="" if name == subject.name else name,
    )


def _summary(entry: Entry, offered: Entry) -> Summary:
    (line,) = lines(catalogue_for(offered), [], False, [entry])
    return Summary(line.entry.name, entry.noun, entry.description, line.facts)


@require_safe
def offered(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    """A private entry that is on offer to a game master, or that a character at their table has.

    It shows nothing else of its owner's, as its editor's menus would.
    """
    run = Game.objects.run_by(request.user)
    entries = model_of(listed_in).objects
    private = entries.filter(owner__isnull=False, game__in=run, game__starter=False)
    subject = get_object_or_404(private.select_related("game", "owner"), pk=pk)
    if not (subject.offered or reached_by(subject).exists()):
        raise Http404
    context = {"subject": subject, "shape": _to_judge(subject), "whole": _summary(subject, subject)}
    return render(request, "catalogue/offered.html", context)
