"""An edition's pages, for anyone who has its link. Nothing on them comes from a live game."""

from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters.display.listings import parade
from characters.display.prose import first_sentence
from characters.models import Edition, Following, Game, Publication
from characters.publishing.contents import parts_of
from characters.storage.editions import is_unpacked, unpacked
from characters.web import access, lists
from characters.web.downloads import JSON, attachment
from characters.web.editions import View, at, by_link, ready_mades
from characters.web.heavy import heavy
from characters.workers.portraits import from_data_address
from rules.gamefile.packing import unpack
from rules.reference import Reference


def page(view: View) -> View:
    """Its first reader waits among the large jobs, since a large edition is slow to unpack."""

    @wraps(view)
    def in_turn(request: HttpRequest, edition: Edition, **more: Any) -> HttpResponse:
        return (view if is_unpacked(edition) else heavy(view))(request, edition, **more)

    return require_safe(by_link(in_turn))


def _frame(request: HttpRequest, edition: Edition) -> dict[str, Any]:
    """What each of its pages shows."""
    publication, parts = edition.publication, parts_of(edition)
    editions = list(publication.editions.all())
    return {
        "edition": edition,
        "editions": editions,
        "identity": publication.identity,
        "book": unpacked(edition),
        "parts": parts,
        "is_pack": "templates" not in parts,  # With no species to play, it is for adding to a game.
        "games": _games_to_add_to(request, publication) if edition == editions[0] else (),
    }


def _games_to_add_to(request: HttpRequest, publication: Publication) -> QuerySet[Game]:
    run = access.open_run_games(request).filter(starter=False)
    follows = Following.objects.filter(game=OuterRef("pk"), identity=publication.identity)
    others = run.exclude(publication=publication).annotate(follows=Exists(follows))
    return others.order_by("sort_key")


@page
def opening(request: HttpRequest, edition: Edition) -> HttpResponse:
    book, publication = unpacked(edition), edition.publication
    cover = reverse("publishing:cover", args=[publication.identity, edition.number])
    # The starter’s editions have no description, since a copy of it is another game.
    starter = Game.objects.filter(starter=True, publication=publication).first()
    context = {
        "cover_link": book.portrait and access.link_to(request, cover),
        "parade": lambda: parade(book),
        "house_rules": Reference(book).house_rules,
        "line": first_sentence(starter) if starter else "",
    }
    return render(request, "publishing/edition/opening.html", _frame(request, edition) | context)


@page
def chapter(request: HttpRequest, edition: Edition, place: int) -> HttpResponse:
    chapters = unpacked(edition).chapters
    context = {
        "place": place,
        "chapter": at(place, chapters),
        "before": chapters[place - 2] if place > 1 else None,
        "after": chapters[place] if place < len(chapters) else None,
    }
    return render(request, "publishing/edition/chapter.html", _frame(request, edition) | context)


@page
def part(request: HttpRequest, edition: Edition, slug: str) -> HttpResponse:
    frame = _frame(request, edition)
    if (shown := frame["parts"].get(slug)) is None:
        raise Http404
    places = shown.found(lists.search_text(request))
    results = Paginator(places, shown.page_size).get_page(request.GET.get("page"))
    context = {"part": shown, "results": results, "many": len(shown.things) > lists.FEW}
    context |= shown.drawn(results.object_list)
    return lists.render_list(request, "publishing/edition/part.html", frame | context)


def _picture(address: str | None) -> HttpResponse:
    if not address:
        raise Http404
    return HttpResponse(from_data_address(address), content_type="image/jpeg")


@page
def cover(request: HttpRequest, edition: Edition) -> HttpResponse:
    return _picture(unpacked(edition).portrait)


@page
def template_portrait(request: HttpRequest, edition: Edition, place: int) -> HttpResponse:
    return _picture(at(place, unpacked(edition).templates).portrait)


@page
def character_portrait(request: HttpRequest, edition: Edition, place: int) -> HttpResponse:
    return _picture(at(place, ready_mades(edition)).portrait)


@require_safe
@by_link
@heavy
def download(request: HttpRequest, edition: Edition) -> HttpResponse:
    """The whole edition, so that a game made from the file is the same as one started here."""
    return attachment(unpack(bytes(edition.file)), str(edition), "json", JSON)
