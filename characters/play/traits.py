"""A combatant's traits and their uses, alone or at the table."""

from typing import NamedTuple

from characters.display import traits as words
from characters.live.page import Page, dom_id
from rules.fight import uses
from rules.fight.encounter import steps
from rules.fight.encounter.table import Fight, Participant
from rules.fight.state import Combatant
from rules.spelling import Refused

USE, RESTORE = "use", "restore"


class TraitRow(NamedTuple):
    id: str  # by which a redrawn button keeps the focus
    line: words.TraitLine
    left: int | None
    usable: bool


def _lines(who: Combatant) -> list[words.TraitLine]:
    """Those at work, those of what has just been thrown, and then the idle."""
    sheet = who.sheet
    lines = {line.name: line for line in words.working_traits(sheet)}
    for item in uses.thrown(who):
        for name, trait in uses.traits_of(sheet.game, [item]).items():
            lines.setdefault(name, words.trait_line(trait, item, "thrown"))
    for line in words.idle_traits(sheet):
        lines.setdefault(line.name, line)
    return list(lines.values())


def trait_rows(who: Combatant) -> list[TraitRow]:
    spent, usable = dict(who.play.uses_spent), uses.usable(who)
    rows = []
    for line in _lines(who):
        left = uses.uses_left(who.sheet.game.trait[line.name], spent)
        rows.append(TraitRow(dom_id(line.name), line, left, line.name in usable))
    return rows


def draw_traits(page: Page, who: Combatant | None, whose: str = "") -> None:
    """For `play/words.html`. `whose` begins each button's value."""
    rows = trait_rows(who) if who else []
    spent = bool(who and who.play.uses_spent)
    page.block("traits", "play/traits.html", {"rows": rows, "whose": whose, "spent": spent})
    page.block("perquisites", "play/remarks.html", words.perquisites(who.sheet) if who else [])
    page.block("descriptions", "play/remarks.html", words.descriptions(who.sheet) if who else [])


def count_uses(fight: Fight, one: Participant, what: str) -> str:
    """`what` is "use" or "restore", then a trait's name. Returns a label for the step."""
    verb, _, name = what.partition(" ")
    if verb == USE:
        steps.use_trait(fight, one, name)
    elif verb == RESTORE:
        steps.restore_uses(fight, one, name)
    else:
        raise Refused("That cannot be done here.")
    return f"{one.name}: {verb} {name or 'all uses'}"
