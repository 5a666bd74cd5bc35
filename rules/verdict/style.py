"""How a character fights: with which weapon, and from how far."""

from rules.attacks import NATURAL, Attack
from rules.fight.encounter.distance import DISTANCE, farthest
from rules.fight.strikes import at_hand
from rules.load import shots_left
from rules.numbers import Number
from rules.sheet import Sheet

OPEN_GROUND = 30  # metres: a few turns' run for most foes


def is_usable(attack: Attack, sheet: Sheet) -> bool:
    return bool(attack.attacks.number) and shots_left(attack.weapon, sheet.holdings) != 0


def main_attack(sheet: Sheet) -> Attack | None:
    """The weapon in hand, or else the natural one that does most damage, sharp before blunt."""
    usable = [each for each in at_hand(sheet) if is_usable(each, sheet)]
    if usable and usable[0].state != NATURAL:
        return usable[0]
    return max(
        usable,
        key=lambda each: (each.damage.number, each.weapon.sharpness is not None),
        default=None,
    )


def shooting_distance(sheet: Sheet) -> Number:
    """Where one who leads with a missile weapon would like a fight to start. Otherwise 0."""
    attack = main_attack(sheet)
    if attack is None or attack.melee:
        return 0
    wished = max(OPEN_GROUND, attack.reach.number)
    return min(wished, farthest(attack), DISTANCE.most or wished)
