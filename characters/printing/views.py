"""Print pages and their PDFs. A character or template is found by its id or its share token."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.models import Character, Game, Template
from characters.printing import blanks, cards, sheets, sourcebook, species
from characters.printing.forms import BlankForm, BookForm, GameForm, PaperForm, SheetForm
from characters.printing.typesetter import Pdf, letter_warnings
from characters.storage.book import setting_of, stamp_of_setting
from characters.storage.cache import StampedCache
from characters.storage.catalogue import catalogue_for, catalogue_of
from characters.storage.portraits import with_images
from characters.storage.sheets import sheets_to_hand_out
from characters.web import access
from characters.web.downloads import attachment
from characters.web.heavy import heavy
from rules import game as frozen
from rules.sheet import Sheet
from rules.spelling import Refused
from rules.template import Template as FrozenTemplate

SOURCEBOOKS: StampedCache[Pdf] = StampedCache(lambda pdf: len(pdf.data))


def download(pdf: Pdf, name: str) -> HttpResponse:
    return attachment(pdf.data, name, "pdf", "application/pdf")


def _sheets(request: HttpRequest, characters: list[Character], notes: bool) -> list[Sheet]:
    own = Character.objects.editable_by(request.user).filter(pk__in=[c.pk for c in characters])
    return sheets_to_hand_out(characters, own.values_list("pk", flat=True) if notes else ())


def _as_read(game: frozen.Game, token: str) -> frozen.Game:
    """Someone who has only a share link is not told the game's name."""
    return replace(game, name="") if token else game


def _sheet(request: HttpRequest, subject: Character, token: str, notes: bool = True) -> Sheet:
    [sheet] = _sheets(request, [subject], notes=notes and not token)
    return replace(sheet, game=_as_read(sheet.game, token))


def _species(subject: Template, token: str) -> tuple[frozen.Game, FrozenTemplate]:
    catalogue = catalogue_for(subject)
    [species] = with_images([catalogue.entry("templates", subject.pk)])
    return _as_read(catalogue.game, token), species


@require_safe
@never_cache
@heavy
def character(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    subject = access.readable_character(request, pk, token)
    form = SheetForm(request.GET or None)
    sheet = _sheet(request, subject, token)
    pictures = sheets.further_pictures(sheet, form.options()) if form.is_bound else []
    if not sheet.character.notes:
        del form.fields["hide_notes"]
    page = sheets.front_page(sheet)
    context = {"subject": subject, "form": form, "sheet": page, "pictures": pictures}
    return render(request, "printing/sheet.html", context | {"warnings": letter_warnings(page)})


@require_safe
@never_cache
@heavy
def character_pdf(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    subject = access.readable_character(request, pk, token)
    form = SheetForm(request.GET)
    sheet = _sheet(request, subject, token, notes=not form.chosen()["hide_notes"])
    return download(sheets.character_pdf(sheet, form.options()), sheet.name)


@require_safe
@never_cache
@heavy
def template(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    subject = access.readable_template(request, pk, token)
    page = species.template_page(*_species(subject, token))
    context = {"subject": subject, "form": PaperForm(), "sheet": page}
    return render(request, "printing/sheet.html", context | {"warnings": letter_warnings(page)})


@require_safe
@never_cache
@heavy
def template_pdf(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    subject = access.readable_template(request, pk, token)
    paper = PaperForm(request.GET).chosen()["paper"]
    pdf = species.template_pdf(*_species(subject, token), paper)
    return download(pdf, f"{subject.name} template")


@require_safe
@never_cache
@heavy
def game(request: HttpRequest, pk: int) -> HttpResponse:
    subject = access.visible_game(request, pk)
    return _game_page(request, subject, GameForm(subject, request.user))


def _game_page(request: HttpRequest, subject: Game, form: GameForm, **refused: str) -> HttpResponse:
    """`refused` says, by section, why there is no PDF."""
    people = map(sheets.front_page, _sheets(request, form.characters, notes=True))
    setting = setting_of(subject)
    warnings = letter_warnings(setting, *people)
    context = {"game": subject, "form": form, "blanks": blanks.BLANKS, "warnings": warnings}
    context["parts"] = BookForm(request.GET or None).offering(sourcebook.parts_of(setting))
    context["runs"] = subject.is_run_by(request.user)
    status = 400 if refused else 200
    return render(request, "printing/game.html", context | {"refused": refused}, status=status)


@require_safe
@never_cache
@heavy
def party_pdf(request: HttpRequest, pk: int) -> HttpResponse:
    subject = access.visible_game(request, pk)
    form = GameForm(subject, request.user, request.GET)
    try:
        [ids] = form.ticked("party")
        characters = [each for each in form.characters if each.pk in ids]
        party = _sheets(request, characters, notes=not form.chosen()["hide_notes"])
        pdf = sheets.party_pdf(catalogue_of(subject).game, party, form.options())
    except Refused as refusal:
        return _game_page(request, subject, form, party=str(refusal))
    return download(pdf, f"{subject.name} party")


@require_safe
@never_cache
@heavy
def cards_pdf(request: HttpRequest, pk: int) -> HttpResponse:
    subject = access.visible_game(request, pk)
    form = GameForm(subject, request.user, request.GET)
    catalogue = catalogue_of(subject)
    try:
        ids, creatures = form.ticked("cards", "creatures")
        deck = sheets_to_hand_out(each for each in form.characters if each.pk in ids)
        species = with_images(catalogue.entry("templates", pk) for pk in creatures)
        deck += [cards.creature(catalogue.game, each) for each in species]
        pdf = cards.cards_pdf(catalogue.game, deck, form.chosen()["paper"])
    except Refused as refusal:
        return _game_page(request, subject, form, cards=str(refusal))
    return download(pdf, f"{subject.name} cards")


@require_safe
@never_cache
@heavy
def sourcebook_pdf(request: HttpRequest, pk: int) -> HttpResponse:
    subject = access.visible_game(request, pk)
    form, stamp = BookForm(request.GET), stamp_of_setting(subject)
    paper, parts = form.chosen()["paper"], form.ticked()
    # It holds only what every reader of the game may see, so they can all be given the same one.
    if (pdf := SOURCEBOOKS.get((pk, paper, parts), stamp)) is None:
        try:
            pdf = sourcebook.sourcebook_pdf(setting_of(subject), paper, parts)
        except Refused as refusal:
            ticks = GameForm(subject, request.user, request.GET)
            return _game_page(request, subject, ticks, book=str(refusal))
        SOURCEBOOKS.put((pk, paper, parts), stamp, pdf)
    return download(pdf, f"{subject.name} sourcebook")


@require_safe
@never_cache
@heavy
def blank_pdf(request: HttpRequest, pk: int) -> HttpResponse:
    subject = access.visible_game(request, pk)
    chosen = BlankForm(request.GET).chosen()
    pdf = blanks.blank_pdf(catalogue_of(subject).game, chosen["form"], chosen["paper"])
    return download(pdf, f"{blanks.BLANKS[chosen['form']]} form")
