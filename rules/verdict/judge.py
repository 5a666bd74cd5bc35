"""The verdict itself."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.fight.encounter.forecast import MOST_ACTIONS, is_too_fast
from rules.fight.state import Combatant, Play
from rules.names import capital
from rules.numbers import Number
from rules.sheet import Sheet
from rules.verdict.foes import Match, matches
from rules.verdict.outcomes import Outcome, fought, pooled
from rules.verdict.peers import Peers, is_finished
from rules.verdict.qualities import Remark, compared, handicaps
from rules.verdict.style import shooting_distance
from rules.verdict.trade import Skills, remark_on, skills_of

MOST_REMARKS = 3  # of each sort
MARGIN = Fraction(10, 100)  # of each duel with a peer, before they are pooled
FAIR = -2
FIGHTERS = ((6, "a formidable"), (2, "a strong"), (FAIR, "a fair"), (-6, "a weak"), (-10, "no"))


class Verdict(NamedTuple):
    headline: str
    summary: str
    strengths: list[Remark]
    weaknesses: list[Remark]
    matches: list[Match]
    distance: Number  # at which its duels begin


def judge(
    sheet: Sheet,
    peers: Peers,
    foes: Mapping[str, Sheet],
    fighting: Collection[str] = (),
    shown: Sequence[str] = (),
) -> Verdict:
    """`foes` are those to choose from, and `fighting` the abilities that the game's weapons use."""
    distance, skills = shooting_distance(sheet), skills_of(sheet, fighting)
    strengths, weaknesses = compared(sheet, peers.sheets)
    if skills:
        place = 0 if skills.foremost else MOST_REMARKS - 1
        strengths.insert(place, remark_on(skills, sheet, peers.sheets))
    who, among, duels = Combatant(sheet, Play()), None, ""
    if is_too_fast(sheet):
        foes, duels = {}, f"With over {MOST_ACTIONS} actions a turn, it is too fast for a duel."
    elif peers.sheets:
        among = pooled([fought(who, [each], distance, MARGIN) for each in peers.sheets])
        duels = f"{capital(among.told(distance))} against {peers.name}."
    return Verdict(
        headline=_headline(sheet, skills, among, distance),
        summary=f"{duels} {_caveat(sheet)}".strip(),
        strengths=strengths[:MOST_REMARKS],
        weaknesses=[*handicaps(sheet), *weaknesses][:MOST_REMARKS],
        matches=matches(who, foes, distance, shown),
        distance=distance,
    )


def _headline(sheet: Sheet, skills: Skills | None, among: Outcome | None, distance: Number) -> str:
    if among is None:
        return f"{skills.credit}." if skills else "One of a kind."
    losing = among.lead < FAIR
    fighter = f"{among.graded(FIGHTERS)} fighter"
    if distance and not losing:
        fighter += " from a distance"
    if skills and (skills.foremost or losing):
        return f"{skills.credit}, {'but' if losing else 'and'} {fighter}."
    if losing and _is_unfinished(sheet):
        return "Not ready for a fight yet."
    return f"{capital(fighter)}."


def _is_unfinished(sheet: Sheet) -> bool:
    return not (sheet.character.npc or is_finished(sheet))


def _caveat(sheet: Sheet) -> str:
    left, show_cp = sheet.cp.remaining.number, sheet.rules.show_cp
    if _is_unfinished(sheet):
        return f"There are still {show_cp(left)} to spend."
    if left < 0 and not sheet.character.npc:
        return f"It is {show_cp(-left)} over budget."
    return ""
