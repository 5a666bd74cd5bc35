"""A character in play, as the outputs of a live page."""

from typing import NamedTuple

from characters.display.figures import figure
from characters.live.page import Page, dom_id
from characters.play.tiles import facts_of, hands_of
from characters.storage.play import counts_in_words
from rules import turns
from rules.explain import Explained
from rules.fight import hazards, rounds
from rules.fight.encounter import blows, costs, steps
from rules.fight.encounter.actions import ATTACKS, GRAPPLING, MORE, SPARE, TURNS, Action
from rules.fight.encounter.checks import ABILITIES, DEFENSES, Check, checks_of
from rules.fight.encounter.solo import Solo
from rules.fight.positions import MELEE, MISSILE, STANCES
from rules.fight.spending import left
from rules.fight.state import Combatant
from rules.movement import MODES
from rules.numbers import show, signed
from rules.ruleset import BASIC, BLOW_BY_BLOW

HAND_PROBLEMS = ("hands", "weapon_unusable", "secondary_weapon")
_UNTRAINED = "untrained"
_GROUPS = (TURNS, ATTACKS, DEFENSES, ABILITIES, _UNTRAINED, MORE, GRAPPLING)


class SoloTile(NamedTuple):
    act: str
    key: str
    name: str
    bonus: str
    facts: str
    obstacle: str = ""

    @property
    def id(self) -> str:
        """By which a redrawn one keeps the focus."""
        return f"{self.act}-{dom_id(self.key)}"


def outlook(who: Combatant) -> str:
    """What the next recovery will change, of damage that is not felt yet."""
    now, then = _words(who.condition), _words(rounds.after_recovery(who))
    if not who.play.unfelt or now == then:
        return ""
    moment = "your next turn starts" if who.rules.preset == BASIC else "your turn ends"
    return f"When {moment}, you will be {then}."


def _words(condition: turns.Condition) -> str:
    if condition.penalty and condition.state == turns.HURT:
        return f"hurt, with penalty {show(condition.penalty.number)}"
    return condition.state


def _figures(page: Page, group: str, rows: dict[str, tuple[str, Explained]]) -> None:
    """Each row is a label and a value, by its key."""
    shown = [figure(f"{group}.{key}", *row, page.rules) for key, row in rows.items()]
    page.show(*shown)
    page.block(group, "panels/sheet/figures.html", [(each.key, each.label) for each in shown])


def _turn_button(who: Combatant) -> dict[str, str]:
    if who.play.waiting:
        return {"value": f"start {who.play.turn}", "label": "Start turn"}
    label = "Pass a turn" if who.rules.real_time else "End turn"
    return {"value": f"end {who.play.turn}", "label": label}


def draw_solo(page: Page, solo: Solo) -> None:
    who = solo.one.who
    page.words("lasting", show(who.play.lasting))
    page.words("stun", show(who.play.stun))
    page.words("outlook", outlook(who))
    page.block("state", "play/state.html", who.condition.state)
    page.words("turn.number", str(solo.round))
    page.words("left.label", "Time left" if who.rules.real_time else "Actions left")
    page.figure("left", "Left in this turn", left(who))
    page.block("turn", "play/turn.html", _turn_button(who))
    _limits(page, who)
    _now(page, who)
    _position(page, who)
    _hands(page, who)
    _tiles(page, solo)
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
    rows: dict[str, tuple[str, Explained]] = {
        "melee-defense": ("Melee defense", who.defense(MELEE)),
        "missile-defense": ("Missile defense", who.defense(MISSILE)),
    }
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


def _action_tile(solo: Solo, action: Action) -> SoloTile:
    who = solo.one.who
    facts = facts_of(who, action, costs.cost_of(who, action).price)
    obstacle = "" if solo.overrules(action) else solo.obstacle(action)
    if not action.blow:
        return SoloTile("spend", action.key, action.name, "", facts, obstacle)
    bonus = signed(blows.modified(who, action.blow, who.foe).number)
    return SoloTile("attack", action.key, action.name, bonus, facts, obstacle)


def _check_tile(who: Combatant, check: Check) -> SoloTile:
    facts = "" if check.difficulty is None else f"difficulty {check.difficulty}"
    return SoloTile("check", check.key, check.name, signed(check.modifier(who).number), facts)


def _tiles(page: Page, solo: Solo) -> None:
    who = solo.one.who
    groups: dict[str, list[SoloTile]] = {group: [] for group in _GROUPS}
    for action in steps.open_actions(solo, solo.one):
        if action.blow or action.weapon:
            group = ATTACKS if action.group == SPARE else action.group
            groups[group].append(_action_tile(solo, action))
        elif not action.rolled:  # A fall and a ram have forms.
            groups[TURNS].append(_action_tile(solo, action))
    for check in checks_of(who):
        untrained = check.group == ABILITIES and not check.standing.number
        group = _UNTRAINED if untrained else check.group
        groups.setdefault(group, []).append(_check_tile(who, check))  # Mounted ones are optional.
    for group, tiles in groups.items():
        page.block(f"tiles.{group}", "play/tiles.html", tiles)


def _optional(page: Page, who: Combatant) -> None:
    sprints = who.rules.sprinting and who.rules.preset == BLOW_BY_BLOW
    optional = {"sprint": sprints, "mounted": who.rules.mounted_combat}
    page.rows("optional", "play/optional.html", {key: None for key, on in optional.items() if on})
    if sprints:
        page.figure("sprint", "Farthest without sprinting", hazards.easy_move(who.sheet))
