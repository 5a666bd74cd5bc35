"""The same work at ten times the size, or more."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from django.urls import reverse

from benchmarks.encounters import LONG_LOG, fight_tabs
from benchmarks.measuring import Measurement, Work, compare, in_turns, ratio, same_queries, timed
from benchmarks.pages import gifts, suggestions
from benchmarks.samples import ITEMS, armory, game_with, party_tabs, sample_game
from characters.exchange.export import write_list
from characters.exchange.storing import plan_for, store_list
from characters.models import Change
from characters.storage.copier import add_game
from characters.storage.record import event
from rules.game import MOST_ROWS

SMALL, LARGE = 100, 5000
FEW_ROWS, MANY_ROWS = 500, 5000
TRAITS_AT_WORK = 20


def _presses() -> Iterator[Measurement]:
    usual = sample_game()
    edit = usual.typist().edit
    laden = sample_game(items=10 * ITEMS).typist().edit
    work, beside = f"An edit with {10 * ITEMS} items", f"{ITEMS} items"
    yield compare(work, laden, beside, edit, most=6, rounds=60)
    yield same_queries("Its queries", laden, beside, edit)

    gifted = sample_game(traits=TRAITS_AT_WORK).typist().edit
    work = f"An edit with {TRAITS_AT_WORK} traits at work"
    yield compare(work, gifted, "none", edit, most=1.2, rounds=200)

    pair = sample_game(characters=2)
    for each in pair.game.characters.all():
        Change.objects.bulk_create(event(each, pair.master, "Shared") for _ in range(LONG_LOG))
    work = f"A gift, with {LONG_LOG:,} lines of history"
    yield compare(work, gifts(pair), "an edit", edit, most=4, rounds=40)

    master, _ = fight_tabs(logged=LONG_LOG)
    work = f"An attack, with {LONG_LOG:,} steps of log"
    yield compare(work, master.attack, "an edit", edit, most=4, rounds=40)

    finish = suggestions(usual, game_with(MOST_ROWS))
    work = f"A suggested character, among {MOST_ROWS:,} items"
    yield compare(work, finish, "an edit", edit, most=10, rounds=20)


def _polls() -> Measurement:
    many, few = (party_tabs(size)[0].idle_poll for size in (LARGE, 5))
    return same_queries(f"The queries of an idle poll of a party of {LARGE:,}", many, "of 5", few)


def _pages_of(size: int) -> dict[str, Work]:
    sample = sample_game(catalogue=size, characters=size)
    get = sample.player.get
    picker = reverse("builder:items", args=[sample.character.pk])
    listing = reverse("builder:list")
    return {
        "an edit": sample.typist().edit,
        "the builder": partial(get, sample.character.get_absolute_url()),
        "the item picker": partial(get, picker),
        "a search in the picker": partial(get, picker, q="a"),
        "the list of characters": partial(get, listing),
        "a search in the list": partial(get, listing, q="wren"),
    }


def _catalogues() -> Iterator[Measurement]:
    small, large = _pages_of(SMALL), _pages_of(LARGE)
    for name in small:
        work = f"{LARGE:,} items and characters: {name}"
        yield compare(work, large[name], f"{SMALL} of each", small[name], most=2, rounds=30)


def _importing(rows: int, format: str, state: str) -> Callable[[], float]:
    listed = armory(rows)
    data = write_list(listed, "weapons", format)
    heavier = tuple(replace(each, mass=each.mass + 1) for each in listed.weapons)
    before = replace(listed, weapons=heavier if state == "changed" else ())

    def sampler() -> float:
        game = add_game(before, None)

        def work() -> None:
            plan = plan_for(game, "weapons", data)
            assert len(plan.changed if state == "changed" else plan.added) == rows
            store_list(game, game.stamp, plan, None)

        return timed(work)()

    return sampler


def _imports() -> Iterator[Measurement]:
    for format, state in (("csv", "new"), ("xlsx", "new"), ("csv", "changed")):
        samplers = (_importing(rows, format, state) for rows in (MANY_ROWS, FEW_ROWS))
        many, few = in_turns(*samplers, rounds=3)
        work = f"Import {MANY_ROWS:,} {state} weapons, {format}"
        yield ratio(work, many, f"{FEW_ROWS} weapons", few, most=12)


def measure() -> Iterator[Measurement]:
    yield from _presses()
    yield _polls()
    yield from _catalogues()
    yield from _imports()
