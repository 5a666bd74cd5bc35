"""A game's setting: its description and chapters to read, and the page on which it is written."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.live.page import Page
from characters.live.views import live
from characters.models import Anyone, Game, Note
from characters.notes.writing import Writing
from characters.panels.origin import OriginEditor, origin_in_words
from characters.panels.portraits import draw_portrait_form
from characters.storage.book import check_room_for_chapter, put_in_order
from characters.storage.copier import add_notes
from characters.storage.drafts import Draft
from characters.storage.journal import check_room
from characters.storage.origins import Origin, Origins
from characters.storage.record import locked, record_event
from characters.web import access
from characters.web.forms import whole_number
from characters.web.portraits import portrait_response, take_portrait
from characters.web.visitors import author
from rules import campaign

SettingDraft = Draft[campaign.Cover]
DELETED_SHOWN = 20


class SettingEditor(Writing, OriginEditor[Game, SettingDraft]):
    template = "notes/setting_editor.html"

    @classmethod
    def admits(cls, subject: Game, user: Anyone) -> bool:
        return subject.is_run_by(user)

    @property
    def spared(self) -> tuple[str, ...]:
        return ("archived",)

    @property
    def portrait_url(self) -> str:
        return reverse("notes:portrait", args=[self.game.pk])

    def find_origin(self) -> Origin | None:
        return Origins(self.game).of_cover()

    def draw(self, draft: SettingDraft, before: Page | None) -> Page:
        page = Page(self.catalogue.rules)
        page.words("title", draft.frozen.name)
        for name in ("name", "author", "description"):
            page.control(name, Game.kinds()[name], draft.values()[name])
        draw_portrait_form(page, draft)
        self.draw_preview(page, draft.frozen)
        return page

    def act_remove_portrait(self, draft: SettingDraft, data: QueryDict) -> SettingDraft:
        return draft.with_values({"portrait": None})


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    return live(request, SettingEditor, Game, pk)


@require_http_methods(["GET", "HEAD", "POST"])
def setting(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method == "POST":
        return _new_chapter(request, access.run_game(request, pk))
    game = access.visible_game(request, pk)
    # A text is read only if its first words are not in the cache.
    readable = game.notes.of_games(request.user).defer("description")
    chapters = list(readable.chapters())
    neighbours = zip(chapters, [None, *chapters], [*chapters[1:], None], strict=False)
    context = {
        "game": game,
        "runs": game.is_run_by(request.user),
        "chapters": list(neighbours),
        "followed": game.followings.order_by("-leads", "pk").values_list("name", flat=True),
        "trashed": readable.filter(chapter=True, trashed=True).order_by("-updated")[:DELETED_SHOWN],
    }
    return render(request, "notes/setting.html", context)


@transaction.atomic
def _new_chapter(request: HttpRequest, game: Game) -> HttpResponse:
    check_room(locked(Game, game.pk), None)
    check_room_for_chapter(game)
    blank = campaign.Note(name="New chapter", shared=True, chapter=True)
    return redirect(add_notes(game, [blank], author(request))[0])


@require_safe
def chapter(request: HttpRequest, pk: int, note: int) -> HttpResponse:
    game = access.visible_game(request, pk)
    chapters = list(game.notes.of_games(request.user).chapters().defer("description"))
    place = _place_of(note, chapters)
    if place is None:
        raise Http404
    context = {
        "game": game,
        "runs": game.is_run_by(request.user),
        "chapters": chapters,
        "earlier": chapters[:place],
        "chapter": chapters[place],
        "origin": origin_in_words(game, chapters[place]),
        "later": chapters[place + 1 :],
    }
    return render(request, "notes/chapter.html", context)


def _place_of(pk: int, chapters: list[Note]) -> int | None:
    return next((place for place, each in enumerate(chapters) if each.pk == pk), None)


@require_POST
@transaction.atomic
def swap(request: HttpRequest, pk: int) -> HttpResponse:
    """Puts the second of a `pair` of neighbours first. A repeat finds it there, and leaves it."""
    game = locked(Game, access.run_game(request, pk).pk)
    chapters = list(game.notes.chapters().defer("description"))
    first, _, second = request.POST.get("pair", "").partition(" ")
    above, below = (_place_of(whole_number(each), chapters) for each in (first, second))
    if above is None or below is None or abs(above - below) != 1:
        messages.warning(request, "The chapters have changed meanwhile, so nothing was moved.")
        return redirect("notes:setting", pk)
    if above < below:
        chapters[above], chapters[below] = chapters[below], chapters[above]
        put_in_order(chapters)
        record_event(chapters[above], author(request), "Moved up among the chapters")
    return redirect(reverse("notes:setting", args=[pk], fragment="chapters"))


@require_safe
def cover(request: HttpRequest, pk: int) -> HttpResponse:
    return portrait_response(access.visible_game(request, pk))


@require_POST
def upload_cover(request: HttpRequest, pk: int) -> HttpResponse:
    return take_portrait(request, access.run_game(request, pk))
