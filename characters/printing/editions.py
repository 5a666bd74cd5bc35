"""A published edition on paper: its book, and the sheets of its templates and ready-mades."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.display.tables import Data
from characters.models import Edition
from characters.printing import sheets, sourcebook, species
from characters.printing.forms import MOST_AT_ONCE, BookForm, PaperForm
from characters.printing.traits import MOST_TRAITS_PRINTED
from characters.printing.typesetter import MOST_ITEMS, letter_warnings
from characters.printing.views import SOURCEBOOKS, download
from characters.storage.editions import unpacked
from characters.web.editions import View, at, by_link, ready_mades
from characters.web.heavy import heavy
from rules.folding import alphabetical
from rules.game import Game
from rules.sheet import Sheet, make_sheet
from rules.spelling import Refused


def printed(view: View) -> View:
    return require_safe(by_link(heavy(view)))


def _setting(edition: Edition) -> Game:
    readable = sorted(ready_mades(edition), key=lambda each: alphabetical(each.name))
    return replace(unpacked(edition), characters=tuple(readable))


def _sheets(setting: Game) -> list[Data]:
    """None if they are more than one PDF can take, so that the rest of the book still prints."""
    cast = setting.characters
    if len(cast) > MOST_AT_ONCE or sum(len(each.inventory) for each in cast) > MOST_ITEMS:
        return []
    pages = [sheets.front_page(make_sheet(setting, each)) for each in cast]
    return pages if sum(len(each["held_traits"]) for each in pages) <= MOST_TRAITS_PRINTED else []


@printed
def book(request: HttpRequest, edition: Edition) -> HttpResponse:
    return _book_page(request, edition)


def _book_page(request: HttpRequest, edition: Edition, refused: str = "") -> HttpResponse:
    setting, form = _setting(edition), BookForm(request.GET or None)
    context = {
        "edition": edition,
        "subject": edition,
        "form": form,
        "parts": form.offering(sourcebook.parts_of(setting)),
        "warnings": letter_warnings(setting),
        "refused": refused,
    }
    return render(request, "printing/edition.html", context, status=400 if refused else 200)


@printed
def book_pdf(request: HttpRequest, edition: Edition) -> HttpResponse:
    form = BookForm(request.GET)
    paper, parts = form.chosen()["paper"], form.ticked()
    if (pdf := SOURCEBOOKS.get((edition.digest, paper, parts), "")) is None:
        try:
            setting = _setting(edition)
            pages = _sheets(setting) if sourcebook.READY_MADES in parts else []
            pdf = sourcebook.sourcebook_pdf(setting, paper, parts, pages)
        except Refused as refusal:
            return _book_page(request, edition, str(refusal))
        SOURCEBOOKS.put((edition.digest, paper, parts), "", pdf)
    return download(pdf, str(edition))


def _sheet_page(request: HttpRequest, edition: Edition, page: Data, part: str) -> HttpResponse:
    context = {"edition": edition, "part": part, "sheet": page, "form": PaperForm()}
    context["warnings"] = letter_warnings(page)
    return render(request, "printing/edition_sheet.html", context)


@printed
def template(request: HttpRequest, edition: Edition, place: int) -> HttpResponse:
    setting = unpacked(edition)
    found = at(place, setting.templates)
    part = "templates" if found.playable else "creatures"
    return _sheet_page(request, edition, species.template_page(setting, found), part)


@printed
def template_pdf(request: HttpRequest, edition: Edition, place: int) -> HttpResponse:
    setting, paper = unpacked(edition), PaperForm(request.GET).chosen()["paper"]
    found = at(place, setting.templates)
    return download(species.template_pdf(setting, found, paper), f"{found.name} template")


def _ready_made(edition: Edition, place: int) -> Sheet:
    return make_sheet(unpacked(edition), at(place, ready_mades(edition)))


@printed
def character(request: HttpRequest, edition: Edition, place: int) -> HttpResponse:
    page = sheets.front_page(_ready_made(edition, place))
    return _sheet_page(request, edition, page, "ready-mades")


@printed
def character_pdf(request: HttpRequest, edition: Edition, place: int) -> HttpResponse:
    sheet, paper = _ready_made(edition, place), PaperForm(request.GET).chosen()["paper"]
    return download(sheets.character_pdf(sheet, sheets.PrintOptions(paper)), sheet.name)
