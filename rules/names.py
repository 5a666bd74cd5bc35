"""Names match whatever their letter case, spacing or Unicode form."""

import re
import unicodedata
from collections.abc import Collection, Container, Iterable, Sequence
from difflib import get_close_matches
from heapq import nlargest

NAME_LENGTH = 100
MOST_COMPARED = 100

_AS_TYPED = str.maketrans(
    dict.fromkeys("’‘‚ʼ´`′", "'") | dict.fromkeys("“”„″", '"') | dict.fromkeys("‐‑‒–—−", "-")
)


def name_key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def loose_key(name: str) -> str:
    """Also the same whatever quotes and dashes a word processor has put in.

    Only for finding a namesake: a game may hold two names that differ in nothing else.
    """
    return name_key(name.translate(_AS_TYPED))


def namesakes(theirs: Iterable[str], ours: Iterable[str]) -> dict[str, str]:
    """Our name for each of theirs that has one. The same spelling goes first, and no two share."""
    free = {name_key(name): name for name in ours}
    found = {name: free.pop(name_key(name), "") for name in dict.fromkeys(theirs)}
    loose = {loose_key(name): name for name in free.values()}
    return {
        name: namesake
        for name, same in found.items()
        if (namesake := same or loose.pop(loose_key(name), ""))
    }


def word_key(word: str) -> str:
    """Keys and choices also match whatever their punctuation: "Damage Kind" is damage_kind."""
    return "".join(letter for letter in name_key(word) if letter.isalnum())


def closest(name: str, names: Collection[str]) -> str:
    """The one that it may be a slip for, if any."""
    by_key = {name_key(known): known for known in names}
    key = name_key(name[:NAME_LENGTH])
    # difflib is slow, so of a long list it sees only those that share most pairs of letters.
    pairs = {key[n : n + 2] for n in range(len(key) - 1)}
    likely = nlargest(MOST_COMPARED, by_key, lambda each: sum(map(each.__contains__, pairs)))
    close = get_close_matches(key, likely, n=1)
    return by_key[close[0]] if close else ""


def did_you_mean(name: str, names: Collection[str]) -> str:
    close = closest(name, names)
    return f'; did you mean "{close}"?' if close else ""


def free_name(name: str, taken_keys: Container[str]) -> str:
    """The name itself, or the first of "Name (2)", "Name (3)"… that is not taken."""
    candidate, number = name, 1
    while name_key(candidate) in taken_keys:
        number += 1
        suffix = f" ({number})"
        candidate = name[: NAME_LENGTH - len(suffix)].rstrip() + suffix
    return candidate


def is_numbered_after(name: str, original: str) -> bool:
    """Whether `free_name` could have made it from the original."""
    return re.fullmatch(r" \([0-9]+\)", name.removeprefix(original)) is not None


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def some_of(names: Sequence[str], most: int = 12) -> str:
    """The first names of a long list, and how many more it has."""
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return listed(names)
