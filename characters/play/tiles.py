"""What the buttons of actions and weapons say, alone or at the table."""

from rules.character import WIELDED
from rules.fight.encounter import arms
from rules.fight.encounter.actions import Action
from rules.fight.state import Combatant
from rules.numbers import show


def facts_of(who: Combatant, action: Action, price: str) -> str:
    """Such as "damage 9, Arrow ×12, 2 actions"."""
    facts = []
    if action.blow and action.blow.damage:
        facts.append(f"damage {show(action.blow.damage.number)}")
    if action.attack:
        facts.append(arms.readiness(who, action.attack.weapon))
    return ", ".join(filter(None, [*facts, price]))


def hands_of(who: Combatant, whose: str = "") -> list[tuple[str, str, list[tuple[str, str, bool]]]]:
    """For each hand, the weapons that it could hold. `whose` begins each button's value."""
    names = list(who.weapons_at_hand)

    def choices(slot: str) -> list[tuple[str, str, bool]]:
        held = who.wielding(slot)
        return [(f"{whose}{slot} {name}", name or "Nothing", name == held) for name in ("", *names)]

    return [("wield", slot.title(), choices(slot)) for slot in WIELDED if names]
