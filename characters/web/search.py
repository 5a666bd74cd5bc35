"""The one matcher behind every search box."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import TypeVar

from rules.folding import alphabetical as alphabetical
from rules.folding import spaced, words_in

K = TypeVar("K")

SHORTEST_SLIP = 3  # a shorter word is one slip away from almost anything
_EXACT, _NONE = 3, 99  # the places of patterns: those from `_EXACT` on forgive a slip

_spaced_facts = lru_cache(maxsize=1000)(spaced)  # Many things share their other lines.


def _name_and_facts(text: str) -> tuple[str, str]:
    name, _, rest = text.partition("\n")
    return spaced(name), _spaced_facts(rest)


# A search is repeated at each key press, over the same texts. Descriptions are too large to keep.
_kept, _LONGEST_KEPT = lru_cache(maxsize=30_000)(_name_and_facts), 300


def _as_typed(word: str) -> list[str]:
    """Patterns for a word, the best first: whole, begun, and inside another."""
    parted = word if word.isdigit() else " ?".join(word)  # "onehanded" finds One-handed
    return [f" {word} ", f" {parted}", word]


def _with_a_slip(word: str) -> list[str]:
    """The same, with a letter missing, extra, wrong or swapped. The shorter, the stricter."""
    if len(word) < SHORTEST_SLIP or any(map(str.isdigit, word)):
        return []
    slips = []
    for place, letter in enumerate(word):
        head, tail = word[:place], word[place + 1 :]
        slips += [rf"{head}\S?{tail}", rf"{head}\S{letter}{tail}"]
        slips += [f"{head}{tail[0]}{letter}{tail[1:]}" if tail else rf"{word}\S"]
    either = f"(?:{'|'.join(slips)})"
    return [f" {either} ", f" {either}", either][: len(word) - SHORTEST_SLIP + 1]


def _finder(patterns: list[str]) -> Callable[[str], int]:
    """Tells which of the patterns is the first that a text has."""
    searches = [re.compile(pattern).search for pattern in patterns]

    def first(text: str) -> int:
        for place, search in enumerate(searches):
            if search(text):
                return place
        return _NONE

    return first


def matching(query: str, things: Mapping[K, str]) -> list[K]:
    """The keys whose text has every word of the query: best first, otherwise in the given order.

    Case, accents and punctuation are ignored. A text's first line is its name, which counts for
    more than the lines after it. Only the texts that need the fewest typos forgiven are kept, so
    "mail" finds Maul only where there is no mail.
    """
    words = list(dict.fromkeys(words_in(query)))
    if not words:
        return [key for key, text in things.items() if query.strip() in text]
    short = max(map(len, things.values()), default=0) <= _LONGEST_KEPT
    texts = dict(
        zip(things, map(_kept if short else _name_and_facts, things.values()), strict=True)
    )
    return _best(words, texts, forgiving=False) or _best(words, texts, forgiving=True)


def _best(words: list[str], texts: Mapping[K, tuple[str, str]], forgiving: bool) -> list[K]:
    scores = dict.fromkeys(texts, (0, 0, 0))  # typos, words outside the name, and looseness
    for word in words:
        in_name = _finder(_as_typed(word) + (_with_a_slip(word) if forgiving else []))
        in_rest = cache(in_name)
        alone = f" {word} "
        left = scores
        scores = {}
        for key, (typos, outside, loose) in left.items():
            name, rest = texts[key]
            place = 0 if alone in name else in_name(name)
            if place >= _EXACT and in_rest(rest) < place:
                place = in_rest(rest)
                outside = outside + 1
            if place != _NONE:
                scores[key] = typos + (place >= _EXACT), outside, loose + place
    fewest = min(scores.values(), default=(0,))[0]
    whole = f" {' '.join(words)} "
    alike = defaultdict[tuple[bool, tuple[int, int, int]], list[K]](list)
    for key, score in scores.items():
        if score[0] == fewest:
            alike[texts[key][0] != whole, score].append(key)
    return [key for rank in sorted(alike) for key in alike[rank]]
