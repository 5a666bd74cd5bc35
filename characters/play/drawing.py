"""A character in play, as the outputs of a live page."""

from typing import NamedTuple

from characters.display.figures import figure
from characters.live.page import Page, dom_id
from characters.panels.wounds import wounds_of
from characters.play.tiles import Face, bonus_of, check_tile, draw_abilities, face_of, hands_of
from characters.play.traits import draw_traits
from characters.storage.play import counts_in_words
from rules import turns
from rules.explain import Explained
from rules.fight import hazards, rounds
from rules.fight.encounter import costs
from rules.fight.encounter.actions import ATTACKS, GRAPPLING, MORE, MOUNTED, SPARE, TURNS
from rules.fight.encounter.checks import DEFENSES, Check, checks_of
from rules.fight.encounter.menu import Offer, offers
from rules.fight.encounter.solo import Solo
from rules.fight.positions import STANCES
from rules.fight.spending import left
from rules.fight.state import Combatant
from rules.movement import MODES
from rules.numbers import show
from rules.ruleset import BASIC, BLOW_BY_BLOW, Ruleset

HAND_PROBLEMS = ("hands", "weapon_unusable", "secondary_weapon")
_GROUPS = (TURNS, ATTACKS, DEFENSES, MORE, GRAPPLING)


class SoloTile(NamedTuple):
    act: str
    key: str
    face: Face
    obstacle: str = ""

    @property
    def id(self) -> str:
        """By which a redrawn one keeps the focus."""
        return f"{self.act}-{dom_id(self.key)}"


def outlook(who: Combatant) -> str:
    """What the next recovery will change, of damage that is not felt yet."""
    then = rounds.after_recovery(who)
    if not who.play.unfelt or _words(who.condition) == _words(then):
        return ""
    return coming_words(then, who.rules)


def coming_words(condition: turns.Condition, rules: Ruleset) -> str:
    moment = "your next turn starts" if rules.preset == BASIC else "your turn ends"
    return f"When {moment}, you will be {_words(condition)}."


def _words(condition: turns.Condition) -> str:
    if condition.penalty and condition.state == turns.HURT:
        return f"hurt, with penalty {show(condition.penalty.number)}"
    return condition.state


def _figures(page: Page, group: str, rows: dict[str, tuple[str, Explained]]) -> None:
    """Each row is a label and a value, by its key."""
    shown = [figure(f"{group}.{key}", *row, page.rules) for key, row in rows.items()]
    page.show(*shown)
    page.block(group, "play/figures.html", [(each.key, each.label) for each in shown])


def left_label(who: Combatant) -> str:
    if who.rules.real_time:
        return "left"
    return "action left" if left(who).number == 1 else "actions left"


def turn_button(who: Combatant) -> tuple[str, str]:
    """What it does, and what it says."""
    if who.play.waiting:
        return "start", "Start turn"
    return "end", "Pass a turn" if who.rules.real_time else "End turn"


def draw_solo(page: Page, solo: Solo) -> None:
    who = solo.one.who
    page.words("lasting", show(who.play.lasting))
    page.words("stun", show(who.play.stun))
    page.words("outlook", outlook(who))
    page.block("state", "play/state.html", who.condition.state)
    page.block("track", "play/track.html", wounds_of(who))
    page.block("ending", "play/ending.html", solo.in_a_fight)
    page.words("turn.number", str(solo.round))
    page.words("left.label", left_label(who))
    page.figure("left", "Left in this turn", left(who))
    verb, label = turn_button(who)
    button = {"value": f"{verb} {who.play.turn}", "label": label, "leads": solo.in_a_fight}
    page.block("turn", "play/turn.html", button)
    _limits(page, who)
    _now(page, who)
    _position(page, who)
    _hands(page, who)
    _tiles(page, solo)
    draw_abilities(page, who)
    draw_traits(page, who)
    _optional(page, who)


def _limits(page: Page, who: Combatant) -> None:
    health, condition = who.sheet.health, who.condition
    rows: dict[str, tuple[str, Explained]] = {"health": ("Health", health)}
    if condition.toughness and condition.penalty:
        rows["toughness"] = "Toughness", condition.toughness
        rows["penalty"] = "Penalty", condition.penalty
    for key, value in turns.thresholds_by_key(health.number, who.rules).items():
        rows[key] = turns.THRESHOLDS[key], value
    _figures(page, "limits", rows)


def _now(page: Page, who: Combatant) -> None:
    rows: dict[str, tuple[str, Explained]] = {}
    for mode, label in MODES.items():
        movement = getattr(who.movement, mode)
        if movement.number or mode == "ground":
            rows[mode] = label, movement
    rows["load"] = "Load", who.sheet.load
    rows["speed"] = "Effective speed", who.sheet.effective_speed
    _figures(page, "now", rows)


def _position(page: Page, who: Combatant) -> None:
    page.words("position.name", who.position.name)
    page.words("position.words", who.position.words)
    positions = [(key, name, key == who.play.position) for key, name in STANCES.items()]
    page.block("positions", "play/choices.html", ("position", "Position", positions))


def _hands(page: Page, who: Combatant) -> None:
    page.block("hands", "play/hands.html", hands_of(who))
    trouble = (each.message for each in who.sheet.problems if each.code in HAND_PROBLEMS)
    page.words("hands.problem", "\n".join(trouble))
    thrown = counts_in_words(who.play.gone)
    page.words("thrown", thrown and f"Thrown, until you end the fight: {thrown}.")


def _action_tile(solo: Solo, offer: Offer) -> SoloTile:
    who, action = solo.one.who, offer.action
    face = face_of(who, offer, costs.cost_of(who, action).price, who.foe)
    obstacle = "" if solo.overrules(action) else solo.obstacle(action)
    return SoloTile("attack" if action.blow else "spend", action.key, face, obstacle)


def _defense_tile(who: Combatant, check: Check) -> SoloTile:
    return SoloTile("check", check.key, Face(check.name, bonus_of(check.modifier(who))))


def _tiles(page: Page, solo: Solo) -> None:
    who = solo.one.who
    groups: dict[str, list[SoloTile]] = {group: [] for group in _GROUPS}
    for offer in offers(solo, solo.one):
        action = offer.action
        if action.blow or action.weapon:
            group = ATTACKS if action.group == SPARE else action.group
            groups[group].append(_action_tile(solo, offer))
        elif not action.rolled:  # A fall and a ram have forms.
            groups[TURNS].append(_action_tile(solo, offer))
    for check in checks_of(who):
        if not check.has_difficulty:
            groups[check.group].append(_defense_tile(who, check))
    for group, tiles in groups.items():
        page.block(f"tiles.{group}", "play/tiles.html", tiles)


def _optional(page: Page, who: Combatant) -> None:
    sprints = who.rules.sprinting and who.rules.preset == BLOW_BY_BLOW
    optional = {"sprint": sprints, "mounted": who.rules.mounted_combat}
    page.rows("optional", "play/optional.html", {key: None for key, on in optional.items() if on})
    if who.rules.mounted_combat:
        mounted = [check_tile(check) for check in checks_of(who) if check.group == MOUNTED]
        page.block("checks.mounted", "play/checks.html", mounted)
    if sprints:
        page.figure("sprint", "Farthest without sprinting", hazards.easy_move(who.sheet))
