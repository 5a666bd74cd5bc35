"""Starting a character: a species, an occupation, and the rest suggested."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from characters.builder import suggestions
from characters.builder.tasks import blank_name
from characters.models import Character, Game, Template, User
from characters.panels.cards import template_cards
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.storage.copier import add_characters
from characters.storage.drafts import CharacterDraft, load
from characters.storage.record import Edit, record
from characters.storage.snapshots import snapshot_of
from characters.web import access, lists
from characters.web.forms import RuleField, whole_number
from characters.web.visitors import creator
from rules import character as choices
from rules.kinds import Text
from rules.kits import kit_words
from rules.occupation import Occupation
from rules.sheet import Sheet, untrained
from rules.spelling import Refused
from rules.suggest.bands import usual_name
from rules.suggest.occupations import obstacle

ANY = "any"  # as an occupation: none, unless the game asks for one


class StartForm(forms.Form):
    """With no `occupation`, the character starts blank."""

    name = RuleField(Text("Name"))
    npc = forms.BooleanField(required=False)
    occupation = forms.ChoiceField(
        required=False, error_messages={"invalid_choice": "That occupation is no longer offered."}
    )

    def __init__(self, catalogue: Catalogue, data: QueryDict | None, npc: bool) -> None:
        super().__init__(data, initial={"npc": npc})
        self.jobs = catalogue.on_offer("occupations", private=True)
        self.fields["name"].widget.attrs["placeholder"] = "Now or later"
        self.fields["occupation"].choices = [(pk, pk) for pk in (ANY, *self.jobs)]  # type: ignore[attr-defined]


class OccupationChoice(NamedTuple):
    pk: int
    occupation: Occupation
    requires: str
    allowance: str
    kit: str


def _jobs(member: Sheet, offered: dict[int, Occupation]) -> list[OccupationChoice]:
    """Those that a new member of the species could hold."""
    show_cp = member.rules.show_cp
    return [
        OccupationChoice(
            pk,
            job,
            "; ".join(map(str, job.requires)),
            "" if limit is None else show_cp(limit),
            kit_words(job, member.rules),
        )
        for pk, job in offered.items()
        for limit in [job.allowance]
        if not obstacle(member, job)
    ]


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    game = access.starting_game(request)
    asked = request.POST if request.method == "POST" else request.GET
    offered = Template.objects.in_catalogue(game.pk, request.user.pk).filter(retired=False)
    offered = offered.select_related("game", "owner")
    if request.method == "POST" or "template" in asked:
        template = get_object_or_404(offered, pk=whole_number(asked.get("template")))
        return _occupation(request, game, template)
    page = lists.found(request, offered.order_by("-playable", "pk"))
    cards = template_cards(page)
    folding = not (game.is_run_by(request.user) or asked.get("q"))
    folded = [card for card in cards if folding and not card.shown.sheet.template.playable]
    context = {
        "game": game,
        "games": access.open_games(request),
        "results": page,
        "budget": game.ruleset.show_cp(game.ruleset.budget),
        "cards": cards[: len(cards) - len(folded)],
        "folded": folded,
    }
    return lists.render_list(request, "builder/new.html", context)


def _occupation(request: HttpRequest, game: Game, template: Template) -> HttpResponse:
    catalogue = catalogue_of(game, request.user if isinstance(request.user, User) else None)
    member = untrained(catalogue.game, catalogue.entry("templates", template.pk))
    master = game.starter or game.is_run_by(request.user)
    form = StartForm(catalogue, request.POST or None, npc=not template.playable)
    if form.is_valid():
        npc = master and form.cleaned_data["npc"]
        try:
            return redirect(_make(request, game, member.template.name, form, npc))
        except Refused as refusal:
            form.add_error("occupation", str(refusal))
    context: dict[str, Any] = {"game": game, "form": form, "master": master, "any": ANY}
    context |= {"card": template_cards([template])[0], "jobs": _jobs(member, form.jobs)}
    return render(request, "builder/occupations.html", context)


def _make(request: HttpRequest, game: Game, species: str, form: StartForm, npc: bool) -> Character:
    user = creator(request)
    name, chosen = form.cleaned_data["name"], form.cleaned_data["occupation"]
    job = form.jobs[int(chosen)].name if chosen.isdigit() else None
    name = name or (usual_name(species, job) if job else blank_name(species))
    blank = choices.Character(
        name=name, template=species, occupations=(job,) if job else (), npc=npc
    )
    told = list[str]()

    def finish(draft: CharacterDraft) -> CharacterDraft:
        done = suggestions.finished(draft, user, "", None)
        edit.cp = draft.sheet.cp.total.number, done.draft.sheet.cp.total.number
        told.extend(done.notes)
        return done.draft

    # Two steps of its history, so that Undo leads to the blank one, and Finish for me to another.
    edit = Edit(user, press=suggestions.FINISH, note=suggestions.NOTES[suggestions.FINISH])
    with transaction.atomic():
        (made,) = add_characters(game, [blank], user)
        if chosen:
            record(made, finish, edit)
            (draft,) = load([made])
            Character.objects.filter(pk=made.pk).update(snapshot=snapshot_of(draft))
    if told:
        messages.info(request, " ".join(told))
    return made
