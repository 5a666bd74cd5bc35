"""An encounter's log: lines as they are stored, and as one person may read them."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from characters.display.figures import Sum, WorkingLine, sum_of
from rules.fight.encounter import table
from rules.fight.strikes import Harm
from rules.names import capital, listed
from rules.numbers import show
from rules.ruleset import Ruleset

Written = dict[str, Any]
MOST_REMINDED = 400  # letters of a trait's words, which every hit stores


class Reader(NamedTuple):
    runs: bool = False
    own: Collection[str] = ()  # the keys of those whom they play
    known: Collection[str] = ()  # and of those whose numbers they may read


ANYONE, MASTER = Reader(), Reader(runs=True)


class Reminder(NamedTuple):
    name: str
    words: str
    left: int | None  # of its uses


class Told(NamedTuple):
    words: str
    aside: str
    sums: tuple[Sum, ...]
    heading: bool
    reminders: tuple[Reminder, ...] = ()


def harm_words(harm: Harm) -> str:
    return listed(f"{show(n)} {name}" for name, n in harm._asdict().items() if n)


def reminder_of(reminder: table.Reminder) -> Reminder:
    words = reminder.trait.description
    if len(words) > MOST_REMINDED:
        words = f"{words[:MOST_REMINDED].rstrip()}…"
    return Reminder(reminder.trait.name, words, reminder.uses_left)


def written(line: table.LogLine, rules: Ruleset) -> Written:
    """Names, and who was hidden, are kept as they were at the time."""
    stored: Written = {
        "people": [(one.key, one.name, one.hidden) for one in (line.who, line.whom) if one],
        "does": line.does,
        "how": line.how,
        "harm": harm_words(line.harm),
        "harmless": line.harmless,
        "aside": line.aside,
        "sums": [
            (*sum_of(label, value, rules), [one.key for one in of])
            for label, value, of in line.workings
        ],
    }
    # Few lines have these, and those of earlier releases never do.
    if line.reminders:
        stored["reminders"] = [reminder_of(each) for each in line.reminders]
    if line.private:
        stored["private"] = True
    return stored


def read(lines: Iterable[Written], reader: Reader) -> tuple[Told, ...]:
    return tuple(filter(None, (_told(line, reader) for line in lines)))


def _told(line: Written, reader: Reader) -> Told | None:
    if not (people := line["people"]):
        return Told(line["does"], "", (), True)

    def knows(key: str) -> bool:
        return reader.runs or key in reader.known

    seen = [reader.runs or key in reader.own or not hidden for key, _, hidden in people]
    # One who is hidden is told of only as the other side of a blow.
    if not any(seen) or not (all(seen) or line["sums"] or line["harm"]):
        return None
    keys = [key for key, _, _ in people]
    open_to_reader = seen[0] and knows(keys[0])
    if line.get("private") and not open_to_reader:
        return None
    unseen = {key for key, shown in zip(keys, seen, strict=True) if not shown}
    who, *whom = ("someone" if key in unseen else name for key, name, _ in people)
    if not seen[0]:
        who = capital(who)
    words = " ".join(filter(None, [who, line["does"], *whom]))
    if line["how"] and seen[0]:
        words += f" {line['how']}"
    if line["harm"] and seen[-1] and knows(keys[-1]):
        words += f": {line['harm']}"
    if line["harmless"]:
        words += ": no harm"
    sums = tuple(
        Sum(label, text, tuple(WorkingLine(*step) for step in steps))
        for label, text, steps, of in line["sums"]
        if all(map(knows, of)) and unseen.isdisjoint(of)
    )
    reminders = tuple(Reminder(*each) for each in line.get("reminders", ()) if open_to_reader)
    return Told(f"{words}.", line["aside"], sums, False, reminders)


def in_brief(told: Iterable[Told]) -> str:
    return " ".join(each.words for each in told if not each.heading)


def cause(lines: Iterable[Written]) -> str:
    """For a character's history, which its player reads."""
    return in_brief(read(lines, ANYONE)[:3])
