"""The one matcher behind every search box."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar

from characters.storage.cache import StampedCache, weight
from rules.folding import spaced, words_in
from rules.names import NAME_LENGTH

K = TypeVar("K")

SHORTEST_SLIP = 3  # a shorter word is one slip away from almost anything
LONGEST_SLIP = 30  # a longer one was not typed, and its patterns grow with its square
_EXACT, _NONE = 3, 99  # the places of patterns: those from `_EXACT` on forgive a slip

Texts = tuple[str, ...]
Folded = list[tuple[str, str]]  # of each text, its name and the rest
# A search is repeated at each key press, over the same texts. They are weighed too, as its key.
_FOLDED: StampedCache[tuple[Texts, Folded]] = StampedCache(weight)


def _folded(texts: Texts) -> Folded:
    if (kept := _FOLDED.get(texts, "")) is None:
        facts = cache(spaced)  # Many things share their other lines.
        parted = (text.partition("\n") for text in texts)
        folded = [(spaced(name), facts(rest)) for name, _, rest in parted]
        kept = _FOLDED.put(texts, "", (texts, folded))
    return kept[1]


def _as_typed(word: str) -> list[str]:
    """Patterns for a word, the best first: whole, begun, and inside another."""
    parted = word if word.isdigit() else " ?".join(word)  # "onehanded" finds One-handed
    return [f" {word} ", f" {parted}", word]


def _with_a_slip(word: str) -> list[str]:
    """The same, with a letter missing, extra, wrong or swapped. The shorter, the stricter."""
    if not SHORTEST_SLIP <= len(word) <= LONGEST_SLIP or any(map(str.isdigit, word)):
        return []
    slips = []
    for place, letter in enumerate(word):
        head, tail = word[:place], word[place + 1 :]
        slips += [rf"{head}\S?{tail}", rf"{head}\S{letter}{tail}"]
        slips += [f"{head}{tail[0]}{letter}{tail[1:]}" if tail else rf"{word}\S"]
    either = f"(?:{'|'.join(slips)})"
    return [f" {either} ", f" {either}", either][: len(word) - SHORTEST_SLIP + 1]


def _finder(word: str, forgiving: bool) -> Callable[[str], int]:
    """Tells which of the word's patterns is the first that a text has."""
    typed = [re.compile(pattern).search for pattern in _as_typed(word)]
    slipped = [re.compile(pattern).search for pattern in _with_a_slip(word) if forgiving]
    # Those are slow. A slip leaves one end of the word whole, and most texts have neither.
    start, end = word[: len(word) // 2], word[len(word) // 2 + 1 :]

    def first(text: str) -> int:
        near = slipped and (start in text or end in text)
        for place, search in enumerate(typed + slipped if near else typed):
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
    words = list(dict.fromkeys(words_in(query[:NAME_LENGTH])))
    if not words:
        return [key for key, text in things.items() if query.strip() in text]
    texts = dict(zip(things, _folded(tuple(things.values())), strict=True))
    return _best(words, texts, forgiving=False) or _best(words, texts, forgiving=True)


def _best(words: list[str], texts: Mapping[K, tuple[str, str]], forgiving: bool) -> list[K]:
    scores = dict.fromkeys(texts, (0, 0, 0))  # typos, words outside the name, and looseness
    for word in words:
        in_name = _finder(word, forgiving)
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
