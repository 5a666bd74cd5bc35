"""All caches share one bound on their size."""

import gc
import tracemalloc

import pytest
from django.template import Context, Template

from characters.storage import cache
from characters.storage.cache import StampedCache
from characters.storage.recent import drafts_of
from tests.factories import CharacterFactory

MB = 10**6


class Catalogue:
    def __init__(self, size):
        self.size = size


@pytest.fixture(autouse=True)
def store(monkeypatch):
    monkeypatch.setattr(cache, "_store", cache._Store())
    return cache._store


@pytest.fixture
def sized():
    """Each value is its own size."""
    return StampedCache(lambda size: size)


def kept(sized, keys):
    return [key for key in keys if sized.get(key, "")]


def test_what_has_gone_longest_unused_makes_room_whichever_cache_has_it(sized):
    for key in "abc":
        sized.put(key, "", 30 * MB)
    sized.get("a", "")
    StampedCache(len).put("other", "", range(30 * MB))
    assert kept(sized, "abc") == ["a", "c"]


def test_a_catalogue_counts_once_and_for_as_long_as_anything_keeps_it_alive(sized):
    shared = Catalogue(30 * MB)
    for key in "abcde":
        sized.put(key, "", 1, shared)
    assert kept(sized, "abcde") == [*"abcde"]
    for key in "abcde":
        sized.put(key, "", 1, Catalogue(30 * MB))
    assert kept(sized, "abcde") == [*"cde"]


def test_a_game_larger_than_the_whole_cache_is_kept_beside_others(sized):
    sized.put("small", "", MB)
    sized.put("vast", "", 500 * MB, Catalogue(500 * MB))
    assert kept(sized, ["small", "vast"]) == ["small", "vast"]


def test_markup_counts_by_its_length(store):
    piece = Template("{% load cache %}{% cache None piece %}{{ text }}{% endcache %}")
    piece.render(Context({"text": "x" * MB}))
    assert len(piece.render(Context({"text": ""}))) == MB < store.size


def test_a_large_characters_estimate_is_near_what_it_takes(table, store):
    hoarder = CharacterFactory(game=table.game, inventory=["Sword", "Rope"] * 100)
    drafts_of([table.character])
    counted = store.size
    tracemalloc.start()
    try:
        assert list(drafts_of([hoarder])[hoarder.pk].presentation.figures())
        gc.collect()
        taken, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 0.7 < (store.size - counted) / taken < 2
