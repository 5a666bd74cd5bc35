"""The one matcher behind every search box."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import TypeVar

K = TypeVar("K")

SHORTEST_SLIP = 3  # a shorter word is one slip away from almost anything
# Letters whose mark Unicode does not take apart, and what people type for them.
_TYPED_AS = str.maketrans(
    dict(zip("øłđðħŧıŋə", "olddhtine", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_UNSEEN = re.compile("['’‘‚‛ʼʻʹ´`′＇\ufe00-\ufe0f]")  # apostrophes, and the styles of an emoji


class _Folding(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", _UNSEEN.sub("", chr(code))).casefold()
        self[code] = "".join(map(_bare, parts)).translate(_TYPED_AS)
        return self[code]


def _bare(letter: str) -> str:
    category = unicodedata.category(letter)
    if unicodedata.combining(letter) or category == "Cf":
        return ""
    # The marks that are left are vowels, as in Hindi and Thai.
    return letter if category[0] in "LMN" or category == "So" else " "


_FOLDING = _Folding()


def _words(text: str) -> list[str]:
    return text.translate(_FOLDING).split()


def _spaced(text: str) -> str:
    return f" {' '.join(_words(text))} "


def _as_typed(word: str) -> list[str]:
    """Patterns for a word, the best first: whole, begun, and inside another."""
    letters = " ?".join(word)  # so that "onehanded" finds One-handed
    inside = rf"(?<!\d){word}" if word[0].isdigit() else word
    return [f" {word} ", f" {word if word.isdigit() else letters}", inside]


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


def _finder(patterns: list[str]) -> Callable[[str], int | None]:
    """Tells which of the patterns is the first that a text has."""
    searches = [re.compile(pattern).search for pattern in patterns]

    def first(text: str) -> int | None:
        for place, search in enumerate(searches):
            if search(text):
                return place
        return None

    return first


def matching(query: str, things: Mapping[K, str]) -> list[K]:
    """The keys whose text has every word of the query: best first, otherwise in the given order.

    Case, accents and punctuation are ignored. A text's first line is its name, which counts for
    more than the lines after it. Only the texts that need the fewest typos forgiven are kept, so
    "mail" finds Maul only where there is no mail.
    """
    words = list(dict.fromkeys(_words(query)))
    if not words:
        return [key for key, text in things.items() if query.strip() in text]
    texts = {key: _spaced(text) for key, text in things.items()}
    return _best(words, texts, things, False) or _best(words, texts, things, True)


def _best(
    words: list[str], texts: Mapping[K, str], things: Mapping[K, str], forgiving: bool
) -> list[K]:
    scores = dict.fromkeys(texts, (0, 0, 0))  # typos, words outside the name, and looseness
    names: dict[K, str] = {}
    for word in words:
        exact = _as_typed(word)
        find = _finder(exact + _with_a_slip(word) if forgiving else exact)
        left, scores = scores, {}
        for key, (typos, outside, loose) in left.items():
            if (place := find(texts[key])) is None:
                continue
            if key not in names:
                names[key] = _spaced(things[key].partition("\n")[0])
            named, typo = find(names[key]), place >= len(exact)
            if named is None or (named >= len(exact) and not typo):
                scores[key] = typos + typo, outside + 1, loose + place
            else:
                scores[key] = typos + typo, outside, loose + named
    fewest, whole = min(scores.values(), default=(0,))[0], f" {' '.join(words)} "
    kept = (key for key, score in scores.items() if score[0] == fewest)
    return sorted(kept, key=lambda key: (names[key] != whole, scores[key]))
