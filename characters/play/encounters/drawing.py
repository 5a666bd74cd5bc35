"""An encounter as the outputs of a live page. What its viewer may not see is never drawn."""

from typing import NamedTuple

from characters.display import log
from characters.live.page import Page
from characters.models import Encounter, Step
from characters.operations import spoils
from characters.panels.pictures import Picture
from characters.panels.wounds import Standing, Wounds, standing_of, wounds_of
from characters.play.encounters.acting import draw_actor
from characters.play.encounters.viewer import EncounterViewer
from characters.storage.fights import last_step
from rules.belongings import outermost
from rules.fight.encounter import holds
from rules.fight.encounter.table import Participant
from rules.fight.positions import STANDING
from rules.fight.spending import left
from rules.fight.state import count_of
from rules.fight.strikes import RESULTS, Harm
from rules.names import some_of
from rules.numbers import count, show_in

STEPS_SHOWN = 12


class RosterRow(NamedTuple):
    name: str
    picture: Picture
    side: str
    active: bool
    playable: bool
    chosen: bool
    hidden: bool
    standing: Standing
    wounds: Wounds | None
    actions: str
    doing: str


def draw_encounter(page: Page, viewer: EncounterViewer) -> None:
    encounter, fight = viewer.subject, viewer.stored.fight
    last = last_step(encounter) if viewer.runs else None
    page.block("turn", "play/encounters/turn.html", _turn(viewer))
    page.block("controls", "play/encounters/controls.html", _controls(viewer, last))
    rows = {one.key: _row(viewer, one) for one in fight.order if viewer.sees(one)}
    page.rows("order", "play/encounters/row.html", rows)
    steps = viewer.steps[:STEPS_SHOWN]
    told = {step.key: (log.read(step.lines, viewer.reader), step.undone) for step in steps}
    told = {key: (lines, undone) for key, (lines, undone) in told.items() if lines}
    page.rows("log", "play/encounters/step.html", told)
    standing = ((key, log.in_brief(lines)) for key, (lines, undone) in told.items() if not undone)
    key, latest = next((pair for pair in standing if pair[1]), ("", ""))
    overrulable = last and last.order and last.key == key
    results = [(f"{key} {result}", result) for result in RESULTS if overrulable]
    page.block("latest", "play/encounters/latest.html", (latest, results))
    newest = next((step for step in steps if step.key == key), None)
    page.block("reminders", "play/encounters/reminders.html", _reminders(viewer, newest))
    draw_actor(page, viewer)
    if viewer.runs:
        page.block("ending", "play/encounters/ending.html", encounter.running and viewer.moment)
        page.block("phase", "play/encounters/phase.html", encounter.phase)
        page.block("pending", "play/encounters/pending.html", _pending(viewer))
    over = encounter.phase == Encounter.Phase.OVER
    page.block("aftermath", "play/encounters/aftermath.html", _aftermath(viewer) if over else None)


def _reminders(viewer: EncounterViewer, step: Step | None) -> dict[str, object]:
    """The traits that came with the latest hit. Whoever plays its attacker can use them here."""
    if step is None:
        return {}
    found = [each for line in log.read(step.lines, viewer.reader) for each in line.reminders]
    one = viewer.stored.fight.find(step.order["who"]) if found and step.order else None
    return {"reminders": found, "whose": f"{one.key} " if one and viewer.plays(one) else ""}


def _turn(viewer: EncounterViewer) -> dict[str, object]:
    fight = viewer.stored.fight
    active = fight.active
    own = active is not None and viewer.plays(active) and not viewer.runs
    if active is None:
        whose = "Everyone acts"
    elif own:
        whose = "Your turn"
    elif viewer.sees(active):
        whose = f"{active.name}’s turn"
    else:
        whose = "The game master’s turn"
    return {
        "phase": viewer.subject.phase,
        "round": fight.round,
        "whose": whose,
        "moment": viewer.moment,
        "own": own,
    }


def _controls(viewer: EncounterViewer, last: Step | None) -> dict[str, object]:
    active, running = viewer.stored.fight.active, viewer.subject.running
    ends = running and (viewer.runs or (active and viewer.plays(active)))
    return {
        "runs": viewer.runs,
        "undo": last and (last.key, last.label),
        "next": viewer.moment if ends else "",
        "start": viewer.runs and viewer.subject.phase == Encounter.Phase.PREPARED,
    }


def _row(viewer: EncounterViewer, one: Participant) -> RosterRow:
    running, knows = viewer.subject.running, viewer.knows(one)
    actions = left(one.who) if running and knows and not one.who.out else None
    return RosterRow(
        name=one.name,
        picture=viewer.pictures[one.key],
        side=one.side,
        active=one is viewer.stored.fight.active,
        playable=viewer.plays(one) and viewer.subject.phase != Encounter.Phase.OVER,
        chosen=one is viewer.actor,
        hidden=one.hidden and viewer.runs,
        standing=standing_of(one.who),
        wounds=wounds_of(one.who) if knows else None,
        actions=show_in(actions.number, actions.unit) if actions else "",
        doing=" · ".join(filter(None, _doing(viewer, one))),
    )


def _doing(viewer: EncounterViewer, one: Participant) -> list[str]:
    """Of a foe, a player is told only what anyone could see."""
    fight, play = viewer.stored.fight, one.who.play

    def named(words: str, key: str) -> str:
        other = fight.find(key)
        return f"{words} {other.name}" if other and viewer.sees(other) else ""

    character = viewer.stored.rows[one.key].character
    words = [
        "" if play.position == STANDING else one.who.position.name,
        named("holding" if holds.is_dominant(one) else "with", one.opponent),
        named("riding", one.mount),
    ]
    if not viewer.knows(one):
        return words
    turns = count(count_of(play.unloaded, play.reloading), "turn")
    return [
        *words,
        named("covering", one.ward) if play.guarding else "",
        "counterattacking" if play.guarding and not one.ward else "",
        f"reloading, {turns}" if play.reloading else "",
        "bow drawn" if play.drawn else "",
        "braced" if play.braced else "",
        "constant defense" if play.constant else "",
        "delaying" if one.delayed and one is not fight.active else "",
        "in the trash" if character and character.trashed else "",
    ]


def _pending(viewer: EncounterViewer) -> list[tuple[str, str]]:
    fight, found = viewer.stored.fight, []
    for hit in fight.pending:
        one, target = fight.find(hit.who), fight.find(hit.whom)
        if one and target:
            harm = log.harm_words(Harm(hit.lasting, hit.stun)) or "no harm"
            what = harm if hit.verb == "strike" else f"{hit.verb}, {harm}"
            found.append((hit.key, f"{one.name} on {target.name}: {what}"))
    return found


def _aftermath(viewer: EncounterViewer) -> dict[str, object]:
    stored, foes = viewer.stored, []
    for each in spoils.spoils_of(stored) if viewer.runs else ():
        parcel = each.parcel
        coins = [stored.fight.rules.show_coins(parcel.coins)] if parcel.coins else []
        things = some_of([*outermost(parcel.goods), *coins], 5)
        foes.append((each.key, each.row.name or each.row.build.name, each.how, things))
    hows = {how for _, _, how, _ in foes}
    return {
        "runs": viewer.runs,
        "foes": foes,
        "due": bool(hows - {spoils.STANDING}),
        "fallen": spoils.FALLEN in hows,
        "looted": viewer.subject.looted,
    }
