"""An edit, whole pages and a party's idle poll beside the floor; two presses beside an edit."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.urls import reverse

from benchmarks.measuring import Measurement, Work, compare, in_turns, ratio, timed
from benchmarks.players import OpenTab
from benchmarks.samples import SampleGame, party_tabs, sample_game
from characters.operations.starter import starter_file
from characters.storage.copier import add_characters, add_game
from rules.character import Character
from rules.game import Game

LISTED = 100
PARTIES = (5, 5000)


def gifts(sample: SampleGame) -> Work:
    """One of two characters gives the other a coin."""
    giver, receiver = sample.game.characters.order_by("pk")
    tab = OpenTab(sample.player, giver.get_absolute_url())

    def give() -> None:
        tab.press(act="give", what="coins", amount=1, to=f"c{receiver.pk}")
        assert tab.state["message"]

    return give


def suggestions(sample: SampleGame, frozen: Game) -> Work:
    stored = add_game(replace(frozen, characters=()), sample.master)
    blank = Character(name="Wren", template="Human", occupations=("Knight",))
    (made,) = add_characters(stored, [blank], sample.master)
    tab = OpenTab(sample.player, made.get_absolute_url())

    def finish() -> None:
        assert "Bought" in tab.press(act="finish", aim="melee")

    return finish


def idle_polls(work: str, tabs: list[OpenTab], floor: Work) -> Measurement:
    """Gives the slowest of the tabs."""
    polls = [timed(tab.idle_poll) for tab in tabs]
    base, *seconds = in_turns(timed(floor), *polls, rounds=200)
    return ratio(work, max(seconds), "the floor", base, most=1.2)


def _page_after(
    work: str, change: Work, load: Work, floor: Work, most: float | None
) -> Measurement:
    def sampler() -> float:
        change()
        return timed(load)()

    seconds, base = in_turns(sampler, timed(floor), rounds=30)
    return ratio(work, seconds, "the floor", base, most)


def _whole_pages(floor: Work) -> Iterator[Measurement]:
    sample = sample_game(characters=LISTED)
    edit = sample.typist().edit
    builder = partial(sample.player.get, sample.character.get_absolute_url())
    listing = partial(sample.player.get, reverse("builder:list"))
    yield _page_after("The builder, after an edit", edit, builder, floor, most=15)
    yield _page_after(f"A list of {LISTED} characters, after an edit", edit, listing, floor, 15)
    yield _page_after("That list, after its game has changed", sample.rename, listing, floor, None)


def measure() -> Iterator[Measurement]:
    usual = sample_game()
    floor = usual.floor()
    edit = usual.typist().edit
    yield compare("A saved edit", edit, "the floor", floor, most=4, rounds=200)
    yield from _whole_pages(floor)
    for size in PARTIES:
        yield idle_polls(f"An idle poll of a party of {size:,}", party_tabs(size), floor)
    yield compare("A gift", gifts(sample_game(characters=2)), "an edit", edit, most=4, rounds=60)
    finish = suggestions(usual, starter_file())
    yield compare("A suggested character", finish, "an edit", edit, most=10, rounds=30)
