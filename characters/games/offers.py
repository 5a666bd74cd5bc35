"""A player's template is private until they offer it and the game master accepts."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from characters.models import Game, Template, User
from characters.models.history import new_stamp
from characters.operations.notices import tell
from characters.operations.offers import DECLINE, accept_template
from characters.storage.record import locked, record_event
from characters.web.visitors import author
from rules.names import listed


def _private(templates: QuerySet[Template], pk: int) -> Template:
    """Locks a private template, and checks again that nobody has accepted it meanwhile."""
    private = templates.filter(pk=pk, owner__isnull=False, game__starter=False)
    locked(Template, get_object_or_404(private).pk)
    return get_object_or_404(private.select_related("game", "owner"))


def _run(request: HttpRequest) -> QuerySet[Template]:
    return Template.objects.filter(game__in=Game.objects.run_by(request.user))


def _mark(template: Template, offered: bool, user: User, words: str, press: str = "") -> None:
    unmarked = Template.objects.filter(pk=template.pk, offered=not offered)
    if unmarked.update(offered=offered, stamp=new_stamp()):
        record_event(template, user, words, press)


def _answer(request: HttpRequest, template: Template, owner: User | None, words: str) -> None:
    tell(owner, author(request), words, template.get_absolute_url(), f"Open {template}")


@require_POST
@transaction.atomic
def offer(request: HttpRequest, pk: int, offered: bool) -> HttpResponse:
    template = _private(Template.objects.filter(owner_id=request.user.pk or 0), pk)
    words = "Offered to the game master" if offered else "Offer withdrawn"
    _mark(template, offered, author(request), words)
    return redirect(template)


@require_POST
@transaction.atomic
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    template = _private(_run(request).filter(offered=True), pk)
    _mark(template, False, author(request), "Declined by the game master", DECLINE)
    words = f"{request.user} declined {template}. It stays private, and you can offer it again."
    _answer(request, template, template.owner, words)
    messages.success(request, f"{template} stays private to its player, who can offer it again.")
    return redirect(template.game)


@require_POST
@transaction.atomic
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    open_to = Q(offered=True) | Q(owner_id=request.user.pk or 0)
    template = _private(_run(request).filter(open_to, retired=False), pk)
    owner, abilities = template.owner, accept_template(template, author(request))
    words = f"{request.user} accepted {template} into {template.game}, for everyone to build with."
    _answer(request, template, owner, words)
    along = f", and with it {listed(each.name for each in abilities)}" if abilities else ""
    messages.success(request, f"{template} is now in the game{along}.")
    return redirect(template.game)
