"""What the buttons of actions, checks and weapons say, alone or at the table."""

from typing import NamedTuple

from characters.live.page import Page, dom_id
from rules.character import WIELDED
from rules.emblems import emblem_of
from rules.explain import Value
from rules.fight.encounter import arms, blows
from rules.fight.encounter.actions import MORE, STRIKE
from rules.fight.encounter.checks import Check, ability_checks
from rules.fight.encounter.menu import Offer
from rules.fight.spending import POWERFUL
from rules.fight.state import Combatant
from rules.numbers import show, signed


class Face(NamedTuple):
    name: str
    bonus: str = ""
    facts: str = ""
    emblem: str = ""
    beside: str = ""  # the weapon of the button before it, which is then only read out

    @property
    def words(self) -> str:
        return f"{self.beside}, {self.name.lower()}" if self.beside else self.name


class CheckTile(NamedTuple):
    id: str  # by which a redrawn one keeps the focus
    value: str
    face: Face
    fixed: bool  # the rules set its difficulty


def bonus_of(modifier: Value) -> str:
    """On a button a bare 0 would read as a count."""
    return signed(modifier.number) if modifier.number else "+0"


def face_of(who: Combatant, offer: Offer, price: str, foe: str) -> Face:
    """`foe` is how its target stands to it in a hold."""
    action, blow, attack = offer.action, offer.action.blow, offer.action.attack
    bonus = bonus_of(blows.modified(who, blow, foe)) if blow else ""
    damage = f"damage {show(blow.damage.number)}" if blow and blow.damage else ""
    supply = arms.readiness(who, attack.weapon) if attack and blow else ""
    facts = " · ".join(filter(None, [damage, supply, price]))
    if not attack or action.verb != STRIKE or action.group == MORE:
        return Face(action.name, bonus, facts)
    if action.style == POWERFUL:
        return Face("Powerful", "", facts, beside=offer.weapons)  # It is rolled like the other.
    name = action.name.replace(attack.name, offer.weapons or attack.name, 1)
    return Face(name, bonus, facts, emblem_of(attack.weapon))


def check_tile(check: Check, whose: str = "") -> CheckTile:
    """`whose` begins its value."""
    fixed = check.difficulty is not None
    facts = f"difficulty {check.difficulty}" if fixed else ""
    face = Face(check.name, bonus_of(check.standing), facts)
    return CheckTile(f"check-{dom_id(check.key)}", whose + check.key, face, fixed)


def draw_abilities(page: Page, who: Combatant | None, whose: str = "") -> None:
    """For `play/abilities.html`. The best comes first."""
    checks = sorted(ability_checks(who), key=lambda check: -check.standing.number) if who else []
    trained = [check_tile(check, whose) for check in checks if check.standing.number]
    untrained = [check_tile(check, whose) for check in checks if not check.standing.number]
    page.block("checks.trained", "play/checks.html", trained)
    page.block("checks.untrained", "play/checks.html", untrained)


def hands_of(who: Combatant, whose: str = "") -> list[tuple[str, str, list[tuple[str, str, bool]]]]:
    """For each hand, the weapons that it could hold. `whose` begins each button's value."""
    names = list(who.weapons_at_hand)

    def choices(slot: str) -> list[tuple[str, str, bool]]:
        held = who.wielding(slot)
        return [(f"{whose}{slot} {name}", name or "Nothing", name == held) for name in ("", *names)]

    return [("wield", slot.title(), choices(slot)) for slot in WIELDED if names]
