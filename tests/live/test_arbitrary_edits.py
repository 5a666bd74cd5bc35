"""Whatever is posted to any live field, nothing breaks and the page equals a fresh load."""

from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.models import LISTS, Character
from characters.storage.catalogue import catalogue_of
from characters.storage.sheets import sheets_to_hand_out
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from tests.fixtures import client_for
from tests.tabs import Tab

LIKELY = ["0", "1", "2", "3", "5", "-1", "1/3", "", "yes", "12", "300 CP", "2 to 3", "1, 2"]
ODD = ["1e9", "-1e9", "1e-29", "1/0", "NaN", "\0", "<b>&", "9" * 40, "a" * 200, "٣", "0 CP"]
anything = st.one_of(
    st.sampled_from(LIKELY),
    st.sampled_from(ODD),
    st.text(max_size=20),
    st.fractions(max_denominator=1000).map(str),
    st.integers(-20, 20).map(str),
)
ACTS = ["take", "template", "remove", "restore", "add_ability", "require", "earn", "adjust", "x"]
PAGES = {
    "character": None,
    "options": None,
    "templates": "Human",
    "abilities": "Running",
    "occupations": "Knight",
    "weapons": "Sword",
    "armor": "Chainmail Shirt",
    "gear": "Rope",
}


@pytest.fixture
def url(table, page):
    if page == "character":
        return table.character.get_absolute_url()
    if page == "options":
        return reverse("catalogue:rules", args=[table.game.pk])
    return LISTS[page].objects.get(game=table.game, name=PAGES[page]).get_absolute_url()


def _assert_still_reads_back(table):
    table.game.refresh_from_db()
    (sheet,) = sheets_to_hand_out(Character.objects.filter(game=table.game))
    game = replace(catalogue_of(table.game).game_with(), characters=(sheet.character,))
    assert read_game(write_game(game))[0] == game


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.database
def test_every_field_takes_or_refuses_odd_values(table, page, url):
    tab, chance = Tab(client_for(table.master), url), Random(page)
    for path in tab.controls():
        options = tab.page.xpath("//*[@data-field=$path]//@value", path=path)
        for value in [*chance.sample(ODD, 3), *chance.sample(LIKELY, 2), *options[-1:]]:
            tab.set(path, value)
    tab.assert_fresh()
    _assert_still_reads_back(table)


@pytest.mark.parametrize("page", PAGES)
@settings(max_examples=8, suppress_health_check=list(HealthCheck))
@given(moves=st.lists(st.tuples(st.integers(0, 10_000), anything), min_size=12, max_size=12))
def test_after_any_run_of_edits_the_page_equals_a_fresh_load(table, page, url, moves):
    tab = Tab(client_for(table.master), url)
    for choice, value in moves:
        paths, buttons = list(tab.controls()), tab.page.xpath("//button[@data-act]")
        path, button = paths[choice % len(paths)], buttons[choice % len(buttons)]
        match choice % 7:
            case 0:
                tab.act(button.get("data-act"), button.get("value", ""))
            case 1:
                tab.step(path, "up" if choice % 2 else "down")
            case 2:
                tab.act(ACTS[choice % len(ACTS)], value)
            case 3 if page == "character":
                shelf, act = ("templates", "template") if choice % 2 else ("items", "take")
                ids = list(catalogue_of(table.game).ids(shelf).values())
                tab.act(act, ids[choice % len(ids)])
            case _:
                tab.set(path, value)
    tab.assert_fresh()
    _assert_still_reads_back(table)
