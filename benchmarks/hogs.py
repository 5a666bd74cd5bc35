"""What one person can do that is hardest on others. Each makes its data, and returns the work."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random
from urllib.parse import urlencode

from django.urls import reverse

from benchmarks.measuring import Work
from benchmarks.players import OpenTab, RemotePlayer, cookies_of
from benchmarks.samples import game_with, new_member, new_user, sample_game
from characters.games.awards import MOST_AWARDED
from characters.operations.giving import MOST_SHARES
from characters.operations.starter import starter_file
from characters.stashes.editor import OFFERED, SHARER
from characters.storage.copier import add_characters, add_game, add_notes, add_stashes
from rules.campaign import MOST_NOTES, Note, Stash
from rules.character import Character
from rules.kinds import TEXT_LENGTH
from rules.occupation import Occupation, Requirement

ROWS = 999  # as many weapons as pieces of armor and of gear
Cookies = dict[str, str]


def _at_once(
    tabs: int, cookies: Cookies, port: int, work: Callable[[RemotePlayer], object]
) -> None:
    with ThreadPoolExecutor(tabs) as threads:
        list(threads.map(work, [RemotePlayer(cookies, port) for _ in range(tabs)]))


def _employed(occupations: int, earned: int) -> tuple[Cookies, str]:
    """A character who holds occupations of 50 requirements, each met by any of three abilities."""
    game, random, master = starter_file(), Random(1), new_user()
    free = [each.name for each in game.abilities if not (each.restricted or each.disability)]

    def requirement() -> Requirement:
        return Requirement(any_of=tuple(random.sample(free, 3)), level=random.randint(1, 5))

    jobs = tuple(
        Occupation(name=f"Job {n}", requires=tuple(requirement() for _ in range(50)))
        for n in range(occupations)
    )
    rules = replace(game.rules, max_occupations=None)
    stored = add_game(replace(game, occupations=jobs, rules=rules, characters=()), master)
    held = tuple(each.name for each in jobs)
    wren = Character(name="Wren", template="Human", occupations=held, earned=earned)
    return cookies_of(master), add_characters(stored, [wren], master)[0].get_absolute_url()


def closing_tabs(port: int, occupations: int) -> Work:
    cookies, url = _employed(occupations, earned=2000 if occupations else 60)
    ids = count()

    def close(player: RemotePlayer) -> None:
        finish = ({"id": f"a-{next(ids)}", "base": 0, "act": "finish"} for _ in range(100))
        told = player.client.post(url, [("edit", urlencode(each)) for each in finish])
        assert json.loads(told.text)["revision"], told.text

    return partial(_at_once, 4, cookies, port, close)


def awarding(port: int, occupations: int) -> Work:
    cookies, url = _employed(occupations, earned=0)
    return lambda: OpenTab(RemotePlayer(cookies, port), url).press(act="earn", amount=1, reason="A")


def opening_tabs(port: int) -> Work:
    sample = sample_game(items=ROWS, catalogue=ROWS)
    url = sample.character.get_absolute_url()
    return partial(_at_once, 8, sample.player.cookies, port, lambda player: player.get(url))


def sorting(port: int) -> Work:
    sample = sample_game(items=ROWS, catalogue=ROWS, characters=200)
    player = RemotePlayer(sample.player.cookies, port)

    def work() -> None:
        for page in (1, 2, 3):
            assert "Wren" in player.get("/", sort="cp", page=page)

    return work


def searching(port: int) -> Work:
    master, random = new_user(), Random(1)
    game = add_game(game_with(3), master)

    def prose() -> str:
        return "".join(random.choices("etaoinshrdlu  ", k=TEXT_LENGTH))

    add_notes(
        game, [Note(name=f"Note {n}", description=prose()) for n in range(MOST_NOTES)], master
    )
    player, url = RemotePlayer(cookies_of(master), port), reverse("notes:list", args=[game.pk])
    query = "".join(random.choices("etaoinshrdlu", k=4000))
    return lambda: [player.get(url, q=query[:letters]) for letters in (4000, 30, 12)]


def splitting(port: int) -> Work:
    master = new_user()
    game = add_game(game_with(3), master)
    heroes = [Character(name=f"Wren {n}", template="Human") for n in range(200)]
    ids = [each.pk for each in add_characters(game, heroes, new_member(game))]
    seen = {f"{OFFERED}{pk}": "on" for pk in ids}
    (hoard,) = add_stashes(game, [Stash(name="Hoard", shown=True)], master, master)
    player, url = RemotePlayer(cookies_of(master), port), hoard.get_absolute_url()

    def work() -> None:
        """In as few presses as are allowed."""
        tab = OpenTab(player, url)
        for start in range(0, len(ids), MOST_SHARES):
            ticked = {f"{SHARER}{pk}": "on" for pk in ids[start : start + MOST_SHARES]}
            tab.press(act="coins", amount=1000)
            tab.press(act="split_coins", **seen, **ticked)
            assert "Each of" in tab.state["message"]

    return work


def rewarding(port: int) -> Work:
    master = new_user()
    game = add_game(game_with(3), master)
    heroes = [Character(name=f"Wren {n}", template="Human") for n in range(MOST_AWARDED)]
    ticked = [("characters", each.pk) for each in add_characters(game, heroes, new_member(game))]
    client, url = (
        RemotePlayer(cookies_of(master), port).client,
        reverse("games:award", args=[game.pk]),
    )

    def work() -> None:
        assert client.post(url, [("amount", 1), ("reason", "A"), *ticked]).status_code == 302

    return work


def rewriting(port: int) -> Work:
    sample = sample_game()
    client = RemotePlayer(sample.player.cookies, port).client
    url = sample.character.get_absolute_url()

    def work() -> None:
        for n in range(10_000):
            text = f"{n:05}" * (TEXT_LENGTH // 5)
            edit = {"id": f"a-{n}", "base": n, "field": "notes", "value": text}
            if "a day's limit" in client.post(url, edit).headers.get("Mano-Refusal", ""):
                return
        raise AssertionError("The note was never refused.")

    return work


HOGS: dict[str, Callable[[int], Work]] = {
    "closes four tabs of 100 “Finish for me”": partial(closing_tabs, occupations=0),
    "does so with 50 occupations": partial(closing_tabs, occupations=50),
    "adds 1 CP with 50 occupations": partial(awarding, occupations=50),
    "adds 1 CP with 500 occupations": partial(awarding, occupations=500),
    f"opens a character of {ROWS} rows in eight tabs": opening_tabs,
    "sorts 200 such characters by CP, three times": sorting,
    "searches 500 long notes for 4,000 letters": searching,
    "splits coins among 200": splitting,
    f"awards CP to {MOST_AWARDED}": rewarding,
    "rewrites a long note until it is refused": rewriting,
}
