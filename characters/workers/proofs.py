"""How a setting's next edition would differ from its last, and whether it could be read back."""

from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from rules.differences import NONE, Difference
from rules.editions.lines import CHANGED, Line, Offer
from rules.editions.places import by_place
from rules.editions.ready_mades import REMOVED, ready_made_changes
from rules.editions.update import changes_between
from rules.game import Game
from rules.gamefile.limits import beyond_limits
from rules.gamefile.writer import write_game, write_part
from rules.parts import Part
from rules.spelling import Refused


class Review(NamedTuple):
    lines: list[Line]
    ready_mades: list[Line]
    too_large: list[str]


def mark_of(part: Part) -> str:
    """Differs whenever what a file says of it would."""
    return blake2b(ascii(write_part(part)).encode(), digest_size=8).hexdigest()


def review(last: Game | None, edition: Game) -> Review:
    too_large = beyond_limits(edition, write_game(edition).encode())
    if last is None or too_large:
        return Review([], [], too_large)
    lines = [*_title_page(last, edition), *_changes(last, edition)]
    return Review(lines, list(ready_made_changes(last, edition)), [])


def _title_page(last: Game, edition: Game) -> list[Line]:
    """What readers see, but no update brings to a game."""
    pairs = (
        Difference("Name", last.name, edition.name),
        Difference("Based on", last.imprint.based_on or NONE, edition.imprint.based_on or NONE),
    )
    if not (words := tuple(each for each in pairs if each.old != each.new)):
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
    lines = [
        replace(each, question=None, name=after[each.place].name) if each.place in after else each
        for each in offered
    ]
    # Deleting what was retired already is nothing to a follower, but takes it out of the file.
    told = {each.place for each in lines} | after.keys()
    return lines + [Line(p, REMOVED, each.name) for p, each in before.items() if p not in told]
