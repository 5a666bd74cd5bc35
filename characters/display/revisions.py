"""Two versions of a text, cut down to where they differ, with the differing words marked."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

CONTEXT = 8  # words that stay on each side of a difference
# Pairs that are compared in one text. Beyond them, a whole passage counts as different.
MOST_SENTENCES, MOST_WORDS = 1500**2, 300**2
_SENTENCES = re.compile(r"[^.!?\n]+[.!?]*\s*|[.!?\n]+\s*")
_WORDS = re.compile(r"\S+\s*|\s+")


class Piece(NamedTuple):
    text: str
    marked: bool = False


def compared(old: str, new: str) -> tuple[list[Piece], list[Piece]]:
    before, after = list[Piece](), list[Piece]()
    runs = _joined(_runs(old, new))
    # Marks would only be noise in a text that is written anew.
    if sum(len(was) for was, now in runs if was == now) * 4 < min(len(old), len(new)):
        return [Piece(old)], [Piece(new)]
    for n, (was, now) in enumerate(runs):
        differs = was != now
        if not differs:
            was = now = _shortened(was, first=n == 0, last=n == len(runs) - 1)
        before += [Piece(was, differs)] if was else []
        after += [Piece(now, differs)] if now else []
    return before, after


def _runs(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Sentence by sentence, and then word by word within those that differ."""
    left = MOST_WORDS
    for was, now in _aligned(_SENTENCES.findall(old), _SENTENCES.findall(new), MOST_SENTENCES):
        if was == now:
            yield was, now
        else:
            words = _WORDS.findall(was), _WORDS.findall(now)
            yield from _aligned(*words, left)
            left = max(left - len(words[0]) * len(words[1]), 0)


def _aligned(old: list[str], new: list[str], most_pairs: int) -> Iterator[tuple[str, str]]:
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    was, now = old[start : len(old) - end], new[start : len(new) - end]
    yield ("".join(old[:start]),) * 2
    if len(was) * len(now) > most_pairs:
        yield "".join(was), "".join(now)
    else:
        for _, a, b, c, d in SequenceMatcher(None, was, now).get_opcodes():
            yield "".join(was[a:b]), "".join(now[c:d])
    yield ("".join(old[len(old) - end :]),) * 2


def _shared(old: list[str], new: list[str]) -> int:
    """How many they begin with alike."""
    unlike = (n for n, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(unlike, min(len(old), len(new)))


def _joined(runs: Iterator[tuple[str, str]]) -> list[tuple[str, str]]:
    """So that what is alike and what differs take turns."""
    joined: list[tuple[str, str]] = []
    for was, now in filter(any, runs):
        if joined and (joined[-1][0] == joined[-1][1]) == (was == now):
            earlier = joined.pop()
            was, now = earlier[0] + was, earlier[1] + now
        joined.append((was, now))
    return joined


def _shortened(text: str, *, first: bool, last: bool) -> str:
    words = _WORDS.findall(text)
    head, tail = [] if first else words[:CONTEXT], [] if last else words[-CONTEXT:]
    if len(words) <= len(head) + len(tail) + CONTEXT:
        return text
    return "".join([*head, "… ", *tail])
