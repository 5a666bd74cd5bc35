"""A character in play, as the outputs of a live page."""

from characters.display.figures import Figure, figure
from characters.live.page import Page
from rules import turns
from rules.character import WIELDED
from rules.explain import Explained
from rules.fight import hazards, rounds
from rules.fight.positions import FOES, MELEE, MISSILE, STANCES
from rules.fight.rolls import ABILITIES, ATTACKS, DEFENSE, GRAPPLING, Roll, rolls, spends_an_aim
from rules.fight.spending import left, spendings
from rules.fight.state import Combatant
from rules.movement import MODES
from rules.numbers import show, signed
from rules.ruleset import BASIC, BLOW_BY_BLOW

HAND_PROBLEMS = ("hands", "weapon_unusable", "secondary_weapon")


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


def _figures(page: Page, key: str, rows: dict[str, Explained]) -> None:
    shown: list[Figure] = [
        figure(f"{key}.{label.lower().replace(' ', '-')}", label, value, page.rules)
        for label, value in rows.items()
    ]
    page.show(*shown)
    page.block(key, "panels/sheet/figures.html", [(each.key, each.label) for each in shown])


def _turn_button(who: Combatant) -> dict[str, str]:
    if who.play.waiting:
        return {"value": f"start {who.play.turn}", "label": "Start turn"}
    label = "Pass a turn" if who.rules.real_time else "End turn"
    return {"value": f"end {who.play.turn}", "label": label}


def draw_combatant(page: Page, who: Combatant) -> None:
    play, sheet, condition = who.play, who.sheet, who.condition
    page.words("lasting", show(play.lasting))
    page.words("stun", show(play.stun))
    page.words("outlook", outlook(who))
    page.block("state", "play/state.html", condition.state)
    page.words("turn.number", str(play.turn))
    page.words("left.label", "Time left" if who.rules.real_time else "Actions left")
    page.figure("left", "Left in this turn", left(who))
    page.block("turn", "play/turn.html", _turn_button(who))
    page.block("spendings", "play/spendings.html", spendings(who))
    limits: dict[str, Explained] = {"Health": sheet.health}
    if condition.toughness and condition.penalty:
        limits |= {"Toughness": condition.toughness, "Penalty": condition.penalty}
    _figures(page, "limits", limits | turns.thresholds(sheet.health.number, who.rules))
    moves = {label: getattr(who.movement, mode) for mode, label in MODES.items()}
    now = {"Melee defense": who.defense(MELEE), "Missile defense": who.defense(MISSILE)}
    _figures(page, "now", now | {k: v for k, v in moves.items() if v.number or k == "Ground"})
    _figures(page, "burden", {"Load": sheet.load, "Effective speed": sheet.effective_speed})
    _position(page, who)
    _hands(page, who)
    _rolls(page, who)


def _position(page: Page, who: Combatant) -> None:
    page.words("position.name", who.position.name)
    page.words("position.words", who.position.words)
    positions = [(key, name, key == who.play.position) for key, name in STANCES.items()]
    page.block("positions", "play/choices.html", ("position", "Position", positions))
    foes = [(key, name, key == who.foe) for key, name in FOES.items() if who.position.in_hold]
    page.block("foes", "play/choices.html", ("foe", "Rolling against", foes))


def _hands(page: Page, who: Combatant) -> None:
    names = list(who.weapons_at_hand)
    for slot in WIELDED:
        held = who.wielding(slot)
        choices = [(f"{slot} {name}", name or "Nothing", name == held) for name in ("", *names)]
        page.block(slot, "play/choices.html", ("wield", slot.title(), choices if names else []))
    page.block("pack", "play/pack.html", who.play.pack_dropped)
    trouble = (each.message for each in who.sheet.problems if each.code in HAND_PROBLEMS)
    page.words("hands.problem", "\n".join(trouble))


def _row(who: Combatant, roll: Roll) -> tuple[str, ...]:
    damage = roll.blow and roll.blow.damage
    facts = [f"damage {show(damage.number)}" if damage else "", roll.brief]
    return (
        roll.key,
        roll.name,
        signed(roll.modifier.number),
        ", ".join(filter(None, facts)),
        roll.shoots,
        roll.blow.kind if roll.blow and spends_an_aim(who, roll.blow) else "",
    )


def _rolls(page: Page, who: Combatant) -> None:
    groups: dict[str, list[Roll]] = {ATTACKS: [], DEFENSE: [], GRAPPLING: [], ABILITIES: []}
    for roll in rolls(who):
        groups.setdefault(roll.group, []).append(roll)
    groups["untrained"] = [roll for roll in groups[ABILITIES] if not roll.modifier.number]
    groups[ABILITIES] = [roll for roll in groups[ABILITIES] if roll.modifier.number]
    for name, group in groups.items():
        page.block(f"rolls.{name.lower()}", "play/rolls.html", [_row(who, roll) for roll in group])
    sprints = who.rules.sprinting and who.rules.preset == BLOW_BY_BLOW
    optional = {"sprint": sprints, "mounted": who.rules.mounted_combat}
    page.rows("optional", "play/optional.html", {key: None for key, on in optional.items() if on})
    if sprints:
        page.figure("sprint", "Farthest without sprinting", hazards.easy_move(who.sheet))
