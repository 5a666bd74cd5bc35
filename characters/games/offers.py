"""A player's template is private until they offer it and the game master accepts."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from characters.accounts.visitors import author
from characters.exchange.subset import needed_by
from characters.models import Ability, Entry, Game, Template, User
from characters.models.entry import touch_catalogue
from characters.storage.record import amend, event, locked
from characters.storage.sheets import catalogue_for
from rules import game as frozen
from rules.names import listed
from rules.parts import Rows, kinds_of
from rules.spelling import Refused

OFFERED, DECLINED = "Offered to the game master", "Declined by the game master"


def _private(templates: QuerySet[Template], pk: int) -> Template:
    """One of these templates, still so once its game is locked."""
    private = templates.filter(pk=pk, owner__isnull=False, game__starter=False)
    locked(Template, get_object_or_404(private).pk)
    return get_object_or_404(private.select_related("game", "owner"))


def _run(request: HttpRequest) -> QuerySet[Template]:
    return Template.objects.filter(game__in=Game.objects.run_by(request.user))


def _mark(template: Template, offered: bool, user: User, words: str) -> None:
    if Template.objects.filter(pk=template.pk, offered=not offered).update(offered=offered):
        event(template, user, words).save()


@require_POST
@transaction.atomic
def offer(request: HttpRequest, pk: int, offered: bool) -> HttpResponse:
    template = _private(Template.objects.filter(owner_id=request.user.pk or 0), pk)
    _mark(template, offered, author(request), OFFERED if offered else "Offer withdrawn")
    return redirect(template)


@require_POST
@transaction.atomic
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    template = _private(_run(request).filter(offered=True), pk)
    _mark(template, False, author(request), DECLINED)
    messages.success(request, f"{template} stays private to its player, who can offer it again.")
    return redirect(template.game)


@require_POST
@transaction.atomic
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    open_to = Q(offered=True) | Q(owner_id=request.user.pk or 0)
    template = _private(_run(request).filter(open_to, retired=False), pk)
    abilities = _share_with_abilities(template, author(request))
    along = f", and with it {listed(each.name for each in abilities)}" if abilities else ""
    messages.success(request, f"{template} is now in the game{along}.")
    return redirect(template.game)


def _share_with_abilities(template: Template, master: User) -> list[Ability]:
    game, owner, catalogue = template.game, template.owner, catalogue_for(template)
    needed = needed_by(catalogue.game, catalogue.entry("templates", template.pk)).abilities
    ids = catalogue.ids("abilities")
    abilities = list(Ability.objects.filter(pk__in=[ids[a.name] for a in needed], owner=owner))
    _check_room(game, Ability, len(abilities))
    _check_room(game, Template, 1)
    # The owner's catalogue has already told each name and role apart from the shared ones, so
    # keeping what it shows changes none of their sheets.
    for ability in abilities:
        seen = catalogue.entry("abilities", ability.pk)
        _share(ability, master, {"name": seen.name, "role": seen.role}, f" with {template}")
    Template.objects.filter(pk=template.pk).update(share=None)  # Its owner could not revoke it.
    _share(template, master, {"name": catalogue.name_of("templates", template.pk)})
    event(game, master, f"Accepted the template {template} from {owner}").save()
    touch_catalogue(game, owner)
    touch_catalogue(game, None)
    return abilities


def _check_room(game: Game, model: type[Entry], more: int) -> None:
    kind = kinds_of(frozen.Game)[model.listed_in]
    assert isinstance(kind, Rows)
    if model.objects.in_catalogue(game.pk, None).count() + more > kind.most:
        raise Refused(f"A game can list at most {kind.most:,} {model.listed_in}.")


def _share(entry: Entry, master: User, values: dict[str, str | None], why: str = "") -> None:
    amend(entry, master, values, "The game already had one")
    type(entry).objects.filter(pk=entry.pk).update(owner=None, offered=False)
    event(entry, master, f"Accepted into the game{why}").save()
