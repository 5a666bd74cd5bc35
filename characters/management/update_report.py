"""What `update_game` prints: a line for each change and each clash, and their count."""

from collections.abc import Iterator, Sequence

from django.utils.text import Truncator

from characters.display.revisions import compared
from rules.differences import NONE, Difference
from rules.editions.lines import ADDED, RETIRED, Line, Offer, Question
from rules.editions.matching import AWAY
from rules.editions.places import NOTES, list_of

LONG = 300  # characters


def report(lines: Sequence[Line]) -> list[str]:
    changed = [words for line in lines for words in _change(line)]
    clashes = [words for line in lines for words in _clashes(line)]
    notes = [f"Note on {line.name}: {words}" for line in lines for words in line.notes]
    tally = (
        f"{len(changed):,} {'change' if len(changed) == 1 else 'changes'}, "
        f"{len(clashes):,} {'clash' if len(clashes) == 1 else 'clashes'}."
    )
    # A description may have many lines.
    return [" ".join(words.split()) for words in (*changed, *clashes, *notes, tally)]


def _change(line: Line) -> Iterator[str]:
    taken = [each for each in line.offers if each.taken and not each.clash]
    if line.what == ADDED:
        yield f"Added {line.name}"
    elif line.what == RETIRED and any(each.field in AWAY for each in taken):
        verb = "Made secret" if list_of(line.place) == NOTES else "Retired"
        others = _differences([each for each in taken if each.field not in AWAY])
        yield f"{verb} {line.name}" + (f": {others}" if others else "")
    elif taken:
        yield f"Changed {line.name}: {_differences(taken)}"


def _differences(offers: list[Offer]) -> str:
    return "; ".join(str(_brief(words)) for each in offers for words in each.words)


def _clashes(line: Line) -> Iterator[str]:
    if line.question:
        yield f"Clash in {line.name}: {_settled(line.question, told=bool(line.offers))}"
    for each in line.offers:
        if each.clash:
            outcome = "Took the author's." if each.taken else "Kept the game's."
            yield f"Clash in {line.name}: {_both(each.words)} {outcome} {each.hindrance}"


def _settled(question: Question, *, told: bool) -> str:
    """If its differences are `told` as clashes of their own, they are not given twice."""
    values = "" if told else _both(question.differences)
    return f"{question.words} {values} Chosen: {question.options[question.answer]}."


def _both(differences: Sequence[Difference]) -> str:
    return " ".join(
        f"{label}: {ours} in the game, {theirs} in the edition."
        for label, ours, theirs in map(_brief, differences)
    )


def _brief(words: Difference) -> Difference:
    """Long texts are cut down to where they differ."""
    if max(len(words.old), len(words.new)) <= LONG:
        return words
    old, new = ("".join(each.text for each in side) for side in compared(words.old, words.new))
    return Difference(words.label, _cut(old), _cut(new))


def _cut(text: str) -> str:
    return text if text == NONE else f"“{Truncator(text).chars(LONG)}”"
