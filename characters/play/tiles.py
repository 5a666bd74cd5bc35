"""What an action's button says, alone or at the table."""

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
