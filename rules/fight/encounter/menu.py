"""The actions that a player is offered: attacks with the same figures are one."""

from typing import NamedTuple

from rules.attacks import grouped_attacks
from rules.fight.encounter import costs, steps
from rules.fight.encounter.actions import STRIKE, Action
from rules.fight.encounter.table import Fight, Participant
from rules.fight.spending import SECONDARY
from rules.fight.state import Combatant
from rules.fight.strikes import at_hand


class Offer(NamedTuple):
    action: Action
    weapons: str = ""  # all those that it stands for, if it is an attack


def offers(fight: Fight, one: Participant) -> list[Offer]:
    """The weapon in hand comes first."""
    groups = grouped_attacks(at_hand(one.who.sheet))
    titles = {attack.name: group.title for group in groups for attack in group.attacks}
    alike: dict[tuple[str, str], list[Action]] = {}
    for action in steps.open_actions(fight, one):
        if action.verb == STRIKE and action.cost != SECONDARY:
            alike.setdefault((action.style, titles[action.weapon]), []).append(action)
        else:
            alike[action.key, ""] = [action]
    return [Offer(_best(one.who, actions), weapons) for (_, weapons), actions in alike.items()]


def _best(who: Combatant, alike: list[Action]) -> Action:
    """To lead with the only limb that can make the secondary attack would waste that attack."""
    return min(alike, key=lambda a: bool(a.attack and costs.is_only_secondary(who, a.attack)))
