"""The lines of an update, or of the difference between editions, for `panels/lines.html`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from django.http import QueryDict

from characters.display.entries import summary
from characters.display.revisions import Piece, compared
from characters.models import LISTS
from rules.campaign import Note
from rules.differences import NONE, Difference
from rules.editions.lines import ADDED, OURS, THEIRS, Line, Offer
from rules.editions.places import NOTES, list_of, parts_and_cover
from rules.game import Game
from rules.parts import kinds_of

ANSWER = "answer:"  # before an offer's key or a line's place, in the name of a radio button
LONG = 60  # characters, from which the words that differ are marked
PAGE = 100  # values
PAGE_TEXT = 400_000  # characters of text and pictures
A_PICTURE = 40_000


class Side(NamedTuple):
    pieces: list[Piece]
    picture: str | None = None
    emblem: str | None = None


class Row(NamedTuple):
    label: str
    old: Side
    new: Side
    long: bool = False


class Drawn(NamedTuple):
    line: Line
    noun: str
    values: list[tuple[Offer, list[Row]]]
    namesake: list[Row]  # how the game's own entry of that name differs
    added: Any  # the entry or note, if it is new
    figures: str  # of one that is new


def answers_in(data: QueryDict) -> dict[str, str]:
    return {
        name.removeprefix(ANSWER): str(value)
        for name, value in data.items()
        if name.startswith(ANSWER)
    }


def answers_to(line: Line) -> dict[str, str]:
    """For each choice that it shows."""
    if line.question:
        return {line.place: line.question.answer}
    clashes = (each for each in line.offers if each.clash and not each.hindrance)
    return {each.key: THEIRS if each.taken else OURS for each in clashes}


def in_pages(lines: Iterable[Line]) -> list[list[Line]]:
    """At least one page. Each is small enough to read, and to post as a form."""
    pages: list[list[Line]] = [[]]
    values = text = 0
    for line in lines:
        if values >= PAGE or text >= PAGE_TEXT:
            pages.append([])
            values = text = 0
        pages[-1].append(line)
        words = [each for offer in line.offers for each in offer.words]
        words += line.question.differences if line.question else ()
        values += 1 if line.question else max(len(line.offers), 1)
        text += sum(len(each.old) + len(each.new) for each in words)
        text += A_PICTURE * sum(offer.field == "portrait" for offer in line.offers)
        text += A_PICTURE // 4 * (line.what == ADDED and list_of(line.place) == "templates")
    return pages


def drawn(
    lines: Iterable[Line], old: Game, new: Game, links: Mapping[str, str] | None = None
) -> list[Drawn]:
    """`links` has the place in `old` of each of `new`'s, where they are not the same."""
    ours, theirs = parts_and_cover(old), parts_and_cover(new)
    found = []
    for line in lines:
        question, other = line.question, theirs.get(line.place)
        place = (question and question.namesake) or (links or {}).get(line.place, line.place)
        own = ours.get(place)
        added = other if line.what == ADDED else None
        # A namesake is chosen whole, so its values are no questions of their own.
        offers = [
            each for each in line.offers if not (each.clash and question and question.namesake)
        ]
        found.append(
            Drawn(
                line,
                _noun(list_of(line.place), other),
                [(each, list(rows_of(each.words, own, other))) for each in offers],
                list(rows_of(question.differences if question else (), own, other)),
                added,
                summary(added, new.rules) if added and list_of(line.place) != NOTES else "",
            )
        )
    return found


def _noun(listed_in: str, part: object) -> str:
    if listed_in == NOTES:
        return "note" if isinstance(part, Note) and not part.chapter else "chapter"
    return str(LISTS[listed_in]._meta.verbose_name) if listed_in in LISTS else ""


def rows_of(differences: Iterable[Difference], ours: Any, theirs: Any) -> Iterator[Row]:
    kinds = kinds_of(type(theirs)) if ours and theirs else {}
    pictured = {kinds[name].label: name for name in ("portrait", "emblem") if name in kinds}
    for label, old, new in differences:
        sides = Side([Piece(old)]), Side([Piece(new)])
        if pictured.get(label) == "portrait":
            yield Row(label, _picture(ours.portrait), _picture(theirs.portrait))
        elif pictured.get(label) == "emblem":
            was, now = sides
            yield Row(label, was._replace(emblem=ours.emblem), now._replace(emblem=theirs.emblem))
        elif max(len(old), len(new)) < LONG:
            yield Row(label, *sides)
        elif NONE in (old, new):
            yield Row(label, *sides, long=True)
        else:
            before, after = compared(old, new)
            yield Row(label, Side(before), Side(after), long=True)


def _picture(address: str | None) -> Side:
    return Side([], address) if address else Side([Piece(NONE)])
