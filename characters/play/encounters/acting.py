"""The combatant whose actions are open, and the answers that its player is offered."""

from typing import NamedTuple

from characters.live.page import Page, fingerprint
from characters.panels.wounds import standing_of, wounds_of
from characters.play.encounters.viewer import EncounterViewer
from characters.play.tiles import Face, draw_abilities, face_of, hands_of
from characters.play.traits import draw_traits
from rules.fight.encounter import actions, answers, costs, holds, mounted, steps
from rules.fight.encounter.actions import HEIGHT, OUT_OF_REACH, Action
from rules.fight.encounter.menu import Offer, offers
from rules.fight.encounter.table import PLAIN, Participant
from rules.fight.positions import FROM_ABOVE, MELEE, MISSILE, STANCES
from rules.fight.spending import left
from rules.folding import alphabetical
from rules.numbers import percent

MOST_ANSWERS = 12  # to one question; any other can still act from its own row
GROUPS = (
    actions.ATTACKS,
    actions.TURNS,
    actions.SPARE,
    actions.MORE,
    actions.GRAPPLING,
    actions.STANCE,
    actions.MOUNTED,
)
# The acting side answers first, then the opposition, then those who cover.
_ANSWERS = {
    answers.FORMATION: "In formation against",
    answers.INTERFERE: "Interfere with",
    answers.COUNTER: "Counterattack",
    answers.COVER: "Cover, by attacking",
}


class Tile(NamedTuple):
    id: str  # by which a redrawn one keeps the focus
    value: str
    actor: str
    face: Face
    obstacle: str
    note: str
    aims_at: str  # the side that is listed first
    target: str
    asks: str  # the fields of the dialog that apply; with none, a press is all it takes


def _asks(action: Action) -> list[str]:
    asks = ["metres", "sharpness"] if HEIGHT in action.asks else []
    asks += [each for each in action.asks if each != HEIGHT]
    if action.blow:
        asks.append(FROM_ABOVE if action.blow.kind == MISSILE else OUT_OF_REACH)
    if action.rolled:
        asks += ["die", "their_die"]
    if action.aims_at:
        asks.append("target")
    return asks


def _tile(
    viewer: EncounterViewer, one: Participant, offer: Offer, target: Participant | None = None
) -> Tile:
    fight, action = viewer.stored.fight, offer.action
    free = target and answers.answered_by(one, action, target)
    price = "" if free else costs.cost_of(one.who, action).price
    if action.verb == "check":
        chances = mounted.check_for(fight, one, action).chances(PLAIN.challenge)
        price = f"{percent(chances.success)} to succeed"
    usual = target
    if not target and action.aims_at == actions.FOE:
        usual = fight.find(one.target)
    relation = holds.relation(one, target) if target else one.who.foe
    return Tile(
        id=fingerprint((one.key, action.key, target and target.key)),
        value=f"{one.key} {viewer.moment} {action.key}",
        actor=one.name,
        face=face_of(one.who, offer, price, relation),
        obstacle=steps.obstacle(fight, one, action, target),
        note=action.note,
        aims_at=one.side if action.aims_at == actions.ALLY else one.other_side,
        target=usual.key if usual and viewer.sees(usual) and not usual.who.out else "",
        asks=" ".join(_asks(action)),
    )


def _answers(viewer: EncounterViewer) -> list[tuple[str, list[Tile]]]:
    """What can be answered, each with those who can."""
    fight = viewer.stored.fight
    found: dict[tuple[int, str], list[Tile]] = {}
    for one in filter(viewer.plays, fight.order):
        for kind, action, target in answers.open_answers(fight, one):
            if target is None:
                question = -1, action.name
            elif viewer.sees(target):
                question = [*_ANSWERS].index(kind), f"{_ANSWERS[kind]} {target.name}"
            else:
                continue
            if len(found.setdefault(question, [])) < MOST_ANSWERS:
                found[question].append(_tile(viewer, one, Offer(action), target))
    return [(words, tiles) for (_, words), tiles in sorted(found.items())]


def _targets(viewer: EncounterViewer) -> list[dict[str, object]]:
    fight = viewer.stored.fight
    return [
        {
            "key": one.key,
            "name": one.name,
            "side": one.side,
            "picture": viewer.pictures[one.key],
            "standing": standing_of(one.who),
            "asks": [
                FROM_ABOVE if one.who.position.cancelled_by == FROM_ABOVE else "",
                OUT_OF_REACH if viewer.runs and answers.guards_of(fight, one) else "",
            ],
        }
        for one in sorted(filter(viewer.sees, fight.order), key=lambda one: alphabetical(one.name))
    ]


def draw_actor(page: Page, viewer: EncounterViewer) -> None:
    one, running = viewer.actor, viewer.subject.running
    page.block("answers", "play/encounters/answers.html", _answers(viewer) if running else [])
    page.block("targets", "play/encounters/targets.html", _targets(viewer) if running else [])
    page.block("actor", "play/encounters/actor.html", one and _about(viewer, one))
    tiles: dict[str, list[Tile]] = {group: [] for group in GROUPS}
    if one and running:
        for offer in offers(viewer.stored.fight, one):
            tiles[offer.action.group].append(_tile(viewer, one, offer))
    for group, listed in tiles.items():
        page.block(f"tiles.{group}", "play/encounters/tiles.html", listed)
    draw_abilities(page, one.who if one and running else None, f"{one.key} " if one else "")
    draw_traits(page, one.who if one else None, f"{one.key} " if one else "")
    hands = hands_of(one.who, f"{one.key} {viewer.moment} ") if one and running else []
    page.block("hands", "play/hands.html", hands)
    page.block("amounts", "play/encounters/amounts.html", one and one.key)
    if viewer.runs:
        page.block("rulings", "play/encounters/rulings.html", one and _rulings(viewer, one))
        copy = one and viewer.stored.rows[one.key].is_copy
        page.block(
            "renaming",
            "play/encounters/renaming.html",
            f"{one.key} {one.name}" if one and copy else "",
        )
    if one:
        who = one.who
        page.figure("actor.health", "Health", who.sheet.health)
        page.figure("actor.left", "Left in this turn", left(who))
        page.figure("actor.melee", "Melee defense", who.defense(MELEE))
        page.figure("actor.missile", "Missile defense", who.defense(MISSILE))
        page.figure("actor.ground", "Ground movement", who.movement.ground)


def _about(viewer: EncounterViewer, one: Participant) -> dict[str, object]:
    fight, row = viewer.stored.fight, viewer.stored.rows[one.key]
    return {
        "key": one.key,
        "name": one.name,
        "picture": viewer.pictures[one.key],
        "character": None if row.is_copy else row.character_id,
        "standing": standing_of(one.who),
        "wounds": wounds_of(one.who),
        "manner": answers.manner(fight, one, None),
        "real_time": fight.rules.real_time,
    }


def _rulings(viewer: EncounterViewer, one: Participant) -> dict[str, object]:
    fight = viewer.stored.fight
    keys = [each.key for each in fight.order]
    place, position = keys.index(one.key), one.who.play.position
    whose = f"{one.key} {viewer.moment}"
    stances = [(f"{whose} {key}", name, key == position) for key, name in STANCES.items()]
    return {
        "key": one.key,
        "name": one.name,
        "hidden": one.hidden,
        "other_side": one.other_side,
        "has_players": not viewer.game.starter,
        "has_order": not fight.rules.real_time,
        # Each names whom to follow, so that a repeat moves nobody twice.
        "up": ["", *keys][place - 1] if place else None,
        "down": keys[place + 1] if keys[place + 1 :] else None,
        "positions": ("position", "Position", stances if viewer.subject.running else []),
    }
