from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.models import Character, Template, User
from characters.odds.charts import BARGAIN, BARRED, SIZES, Scatter
from characters.odds.duels import duel_context
from characters.odds.forms import BalanceForm, DuelForm
from characters.odds.verdicts import verdict_on
from characters.panels.contenders import Contenders
from characters.panels.findings import findings_of
from characters.storage.catalogue import catalogue_of
from characters.storage.drafts import load
from characters.web import access
from characters.web.downloads import JSON, attachment
from characters.web.heavy import heavy
from characters.workers import pool, progress
from characters.workers.fights import engine_file, trades_with
from rules.fight.balance import FEWEST_JUDGED, Trade, bargains
from rules.fight.encounter.distance import DISTANCE
from rules.fight.encounter.forecast import check_speed, is_too_fast
from rules.fight.tactics import BEST
from rules.names import some_of
from rules.numbers import rounded, show
from rules.sheet import Sheet, untrained
from rules.spelling import Refused
from rules.verdict.foes import WANTED

CHARTED = 150


def _contenders(request: HttpRequest, pk: int) -> Contenders:
    game, user = access.visible_game(request, pk), request.user
    return Contenders(game, user, catalogue_of(game, user if isinstance(user, User) else None))


def _frame(contenders: Contenders, tab: str) -> dict[str, Any]:
    game, rules = contenders.game, contenders.catalogue.rules
    return {"game": game, "runs": game.is_run_by(contenders.user), "tab": tab, "rules": rules}


def _asked(request: HttpRequest, **defaults: str) -> dict[str, str]:
    return {name: request.GET.get(name) or default for name, default in defaults.items()}


def _sheet(contenders: Contenders, key: str) -> Sheet:
    if sheet := contenders.sheet(key):
        return sheet
    raise Refused("That one has just left the game. Choose another.")


@never_cache
@require_safe
@heavy
def character_verdict(request: HttpRequest, pk: int) -> HttpResponse:
    return _verdict(request, access.visible_character(request, pk))


@never_cache
@require_safe
@heavy
def template_verdict(request: HttpRequest, pk: int) -> HttpResponse:
    return _verdict(request, access.visible_template(request, pk))


def _verdict(request: HttpRequest, subject: Character | Template) -> HttpResponse:
    context: dict[str, Any] = {"game": subject.game, "one": subject.handle}
    try:
        verdict = verdict_on(subject, request.user, request.GET.getlist("foe")[: len(WANTED)])
        context |= {"verdict": verdict, "distance": DISTANCE.typed(verdict.distance)}
    except Refused as refusal:
        context["refusal"] = str(refusal)
    return render(request, "odds/verdict.html", context)


@require_safe
def opponents(request: HttpRequest, pk: int) -> HttpResponse:
    """The odds panel's list, which is only fetched when the panel opens."""
    return render(request, "odds/opponents.html", {"groups": _contenders(request, pk).groups()})


@require_safe
@heavy
def duel(request: HttpRequest, pk: int) -> HttpResponse:
    contenders = _contenders(request, pk)
    first = contenders.first
    asked = _asked(
        request, one=first, two=first, one_tactic=BEST, two_tactic=BEST, seed="1", distance=""
    )
    groups = contenders.groups(asked["one"], asked["two"])
    form = DuelForm(groups, asked)
    context = _frame(contenders, "duel")
    if form.is_valid():
        tactics = asked["one_tactic"], asked["two_tactic"]
        try:
            pair = _sheet(contenders, asked["one"]), _sheet(contenders, asked["two"])
            progress.report("Fighting it out")
            seed, distance = form.cleaned_data["seed"], form.cleaned_data["distance"]
            context |= pool.run(duel_context, pair, tactics, seed, distance)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "odds/duel.html", context | {"form": form if groups else None})


@require_safe
@heavy
def balance(request: HttpRequest, pk: int) -> HttpResponse:
    contenders = _contenders(request, pk)
    asked = _asked(request, show="templates", opponent=contenders.first)
    groups = contenders.groups(asked["opponent"])
    form = BalanceForm(groups, asked)
    context = _frame(contenders, "balance")
    if context["runs"] and not request.headers.get("HX-Request"):  # That asks only for a chart.
        context |= findings_of(contenders.game)
    if form.is_valid():
        try:
            context |= _chart(contenders, asked, request.GET.get("page"))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "odds/balance.html", context | {"form": form if groups else None})


def _harms(trade: Trade) -> list[str]:
    return [rounded(harm) for harm in (trade.dealt, trade.taken, trade.net)]


def _standing(trade: Trade, best: set[Trade]) -> str:
    if trade.barred:
        return BARRED
    return BARGAIN if trade in best else ""


def _chart(contenders: Contenders, asked: dict[str, str], number: str | None) -> dict[str, Any]:
    game, opponent = contenders.catalogue.game, _sheet(contenders, asked["opponent"])
    check_speed(opponent)
    templates = asked["show"] == "templates"
    listed: Any = list(contenders.templates.items()) if templates else contenders.characters
    page = Paginator(listed, CHARTED).get_page(number)
    if templates:
        sheets = {f"t{pk}": untrained(game, game.template[name]) for pk, name in page}
    else:
        sheets = {f"c{each.subject.pk}": each.sheet for each in load(page)}
    too_fast = [sheet.name for sheet in sheets.values() if is_too_fast(sheet)]
    sheets = {key: sheet for key, sheet in sheets.items() if not is_too_fast(sheet)}
    trades = pool.run(trades_with, opponent, sheets, templates)
    best, cp = bargains(trades.values()), game.rules.cp
    ranked = sorted(trades.items(), key=lambda pair: (pair[1].points, -pair[1].net))
    points = [
        (sheets[key].name, cp(each.points), each.net, _standing(each, best)) for key, each in ranked
    ]
    rows = [
        (key, sheets[key], each in best, each.barred, [show(cp(each.points)), *_harms(each)])
        for key, each in ranked
    ]
    budget = cp(game.rules.budget)
    charts = {name: Scatter(points, *size, limit=budget) for name, size in SIZES.items()}
    return {
        "charts": charts,
        "rows": rows,
        "results": page,
        "opponent": opponent.name,
        "too_fast": some_of(too_fast),
        "too_few": sum(not each.barred for each in trades.values()) < FEWEST_JUDGED,
    }


@require_safe
@heavy
def engine(request: HttpRequest, pk: int) -> HttpResponse:
    contenders = _contenders(request, pk)
    game = contenders.catalogue.game_with()
    drafts = load(contenders.characters)
    export = pool.run(engine_file, game, [(each.game, each.frozen) for each in drafts])
    return attachment(export, f"{game.name} (engine)", "json", JSON)
