"""Whole pages and idle polls beside the floor, and a gift and a suggestion beside an edit."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from django.urls import reverse

from benchmarks.measuring import Row, compare, in_turns, ratio_row, timed
from benchmarks.players import Player, queries_of, seen_in
from benchmarks.samples import Table, game_with, table
from characters.models import Change, Character, Membership, User
from characters.models.history import new_stamp
from characters.operations.starter import starter_file
from characters.storage.copier import add_characters, add_game
from characters.storage.record import event
from rules import character
from rules.game import Game

LONG_LOG = 2000


def _idle_party(size: int) -> Callable[[], None]:
    at, player = table(characters=size), User.objects.create_user(new_stamp())
    Membership.objects.create(game=at.game, user=player)
    at.game.characters.update(owner=player)
    url = at.game.get_absolute_url()
    return partial(at.player.poll, url, seen_in(at.player.get(url, seen="")))


def _presses(
    player: Player, subject: Character, told: str, **press: object
) -> Callable[[], object]:
    url, ids = subject.get_absolute_url(), count()
    known = {"seen": seen_in(player.get(url, seen=""))}

    def pressed() -> None:
        reply = player.post(url, press | known | {"id": f"a-{next(ids)}"})
        assert told in reply, reply[-300:]
        known["seen"] = seen_in(reply)

    return pressed


def _gifts(logged: int) -> Callable[[], object]:
    at = table(characters=2)
    at.game.characters.update(coins=10_000)
    giver, receiver = at.game.characters.order_by("pk")
    lines = (event(each, at.owner, "Shared") for each in (giver, receiver) for _ in range(logged))
    Change.objects.bulk_create(lines)
    gift = {"act": "give", "what": "coins", "amount": 1, "to": f"c{receiver.pk}"}
    return _presses(at.player, giver, '"message"', **gift)


def _suggestions(usual: Table, frozen: Game) -> Callable[[], object]:
    game = add_game(replace(frozen, characters=()), usual.owner)
    blank = character.Character(name="Wren", template="Human", occupations=("Knight",))
    (made,) = add_characters(game, [blank], usual.owner)
    return _presses(usual.player, made, "Bought", act="finish", aim="melee")


def _pages(at: Table, floor: Callable[[], object]) -> Iterator[Row]:
    builder, edit = at.character.get_absolute_url(), at.typist().edit
    for work, url in (("The builder's page", builder), ("The list", reverse("builder:list"))):
        load = timed(partial(at.player.get, url))

        def after_an_edit(load: Callable[[], float] = load) -> float:
            edit()
            return load()

        def all_changed(load: Callable[[], float] = load) -> float:
            at.game.characters.update(stamp=new_stamp())
            return load()

        seconds, base = in_turns(after_an_edit, timed(floor), rounds=60)
        yield ratio_row(f"{work}, after an edit", seconds, "the floor", base, most=10)
        seconds, base = in_turns(all_changed, timed(floor), rounds=20)
        yield ratio_row(f"{work}, with no sheet in memory", seconds, "the floor", base)


def measure() -> Iterator[Row]:
    usual = table()
    floor, edit = usual.floor(), usual.typist().edit
    yield from _pages(table(characters=100), floor)
    polls = {size: _idle_party(size) for size in (6, 60, 5000)}
    for size in (60, 5000):
        work = f"An idle poll of a party of {size:,}"
        yield compare(work, polls[size], "the floor", floor, most=1.5, rounds=300)
    for _ in range(3):
        polls[6]()
    few, many = queries_of(polls[6]), queries_of(polls[5000])
    yield Row("Its queries", str(many), f"a party of 6: {few}", target="the same", met=many == few)
    yield compare("A gift", _gifts(0), "an edit", edit, most=3, rounds=100)
    work = f"The same, with {LONG_LOG:,} lines of history"
    yield compare(work, _gifts(LONG_LOG), "an edit", edit, most=3, rounds=100)
    finish = _suggestions(usual, starter_file())
    yield compare("One suggested character", finish, "an edit", edit, most=10, rounds=40)
    finish = _suggestions(usual, game_with(20_000))
    yield compare("The same, among 20,000 items", finish, "an edit", edit, most=10, rounds=40)
