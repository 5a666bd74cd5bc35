"""How a setting's next edition would differ from its last, and whether it could be read back."""

from dataclasses import replace
from typing import NamedTuple

from rules.differences import NONE, Difference
from rules.digests import digest_of
from rules.editions.lines import CHANGED, Line, Offer
from rules.editions.places import by_place
from rules.editions.ready_mades import REMOVED, ready_made_changes
from rules.editions.update import changes_between
from rules.game import Game
from rules.gamefile.limits import beyond_limits
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile
from rules.gamefile.writer import write_game, write_part
from rules.parts import Part
from rules.spelling import Refused


class Review(NamedTuple):
    lines: list[Line]
    ready_mades: list[Line]
    unreadable: list[str]  # why nobody could open its file


def mark_of(part: Part) -> str:
    """Differs whenever what a file says of it would."""
    return digest_of(write_part(part))


def review(last: Game | None, edition: Game) -> Review:
    """It is compared as it reads back, since reading tidies what was stored untidily."""
    file = write_game(edition).encode()
    if too_large := beyond_limits(edition, file):
        return Review([], [], too_large)
    try:
        edition, _ = read_game(file)
    except BadFile as bad:
        return Review([], [], list(bad.errors[:3]))
    if last is None:
        return Review([], [], [])
    lines = [*_title_page(last, edition), *_changes(last, edition)]
    return Review(lines, list(ready_made_changes(last, edition)), [])


def _title_page(last: Game, edition: Game) -> list[Line]:
    """What readers see, but no update brings to a game."""
    pairs = (
        Difference("Name", last.name, edition.name),
        Difference("Based on", last.imprint.based_on or NONE, edition.imprint.based_on or NONE),
    )
    words = tuple(each for each in pairs if each.old != each.new)
    if not words:
        return []
    return [Line("title", CHANGED, "The title page", [Offer("", "", False, True, words=words)])]


def _changes(last: Game, edition: Game) -> list[Line]:
    """What a follower is offered, under the author's names and without the questions."""
    try:
        offered = changes_between(last, edition)
    except Refused as refusal:
        warning = f"A game that has the last edition will not be able to take this one. {refusal}"
        return [Line("whole", CHANGED, "The whole setting", notes=[warning])]
    before, after = (dict(by_place(each)) for each in (last, edition))
    # To a follower these are retired, made secret, or nothing if they were retired already.
    gone = {p: Line(p, REMOVED, each.name) for p, each in before.items() if p not in after}
    lines = []
    for line in offered:
        if line.place in after:
            lines.append(replace(line, name=after[line.place].name, question=None, notes=[]))
        elif line.place not in gone:
            lines.append(line)
    return [*lines, *gone.values()]
