"""What a weapon or a piece of armor is worth to one character, in harm."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from rules import load, turns
from rules.attacks import UNUSABLE, Attack, usability
from rules.character import Adjustment, Inventory
from rules.cover import FACES, protection
from rules.equipment import DAMAGE_KINDS, Armor, NaturalArmor, Weapon
from rules.fight.odds import odds_of
from rules.fight.strikes import Strike, blow_with
from rules.numbers import Number, exact, ratio
from rules.ruleset import BLOW_BY_BLOW, Ruleset
from rules.sheet import Sheet, make_sheet, untrained

MOST_SHEETS = 200  # for weapons with different traits. Any further are ranked without theirs.


def mean_absorption(pieces: Sequence[NaturalArmor], rules: Ruleset) -> Number:
    """Over every face of the die and every kind of damage."""
    total = sum(
        piece.absorption_against(kind, rules.special_armor)
        for kind in DAMAGE_KINDS
        for piece in protection(pieces, kind, rules).values()
    )
    return ratio(total, len(FACES) * len(DAMAGE_KINDS))


def without_primary(rows: Inventory) -> Inventory:
    return tuple(replace(row, state="carried") if row.state == "primary" else row for row in rows)


class Worth:
    """Keeps one sheet's answers by the numbers that decide them, which most items share."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.carried = {held.item.name for held in sheet.holdings if held.state != "stored"}
        self.speeds: dict[Number, Number] = {}
        self.answers: dict[tuple[object, ...], Number] = {}
        self.wielding: dict[frozenset[str], Worth] = {}

    @cached_property
    def foe(self) -> Sheet:
        return untrained(self.sheet.game, self.sheet.template)

    @cached_property
    def absorption(self) -> Number:
        return mean_absorption(self.sheet.armor, self.sheet.rules)

    def speed_with(self, mass: Number) -> Number:
        if (speed := self.speeds.get(mass)) is None:
            sheet = self.sheet
            steps = load.encumbrance(
                sheet.load.number + mass, sheet.carrying_capacity.number, sheet.rules
            )
            speed = load.effective_speed(sheet.body.speed.number, steps.number).number
            self.speeds[mass] = speed
        return speed

    def dealt(self, weapon: Weapon) -> Number:
        """The mean harm of its best turn, against an untrained member of the wielder's template.

        A weapon that is not yet carried adds its mass to the load. This ranks thousands, so it
        goes by the sheet's attacks a turn, where the odds panel simulates one.
        """
        return self._with_traits_of(weapon)._dealt(weapon)

    @cached_property
    def _empty_handed(self) -> Sheet:
        rows = without_primary(self.sheet.character.inventory)
        return make_sheet(self.sheet.game, replace(self.sheet.character, inventory=rows))

    def _with_traits_of(self, weapon: Weapon) -> "Worth":
        """At work, in place of the primary weapon's."""
        game = self.sheet.game
        names = frozenset(name for name in weapon.traits if game.trait[name].effects)
        if names and names not in self.wielding and len(self.wielding) < MOST_SHEETS:
            character = self._empty_handed.character
            gained = (
                Adjustment(to=each.to, ability=each.ability, amount=each.amount, note=name)
                for name in names - self._empty_handed.traits.keys()
                for each in game.trait[name].effects
            )
            character = replace(character, adjustments=(*character.adjustments, *gained))
            self.wielding[names] = Worth(make_sheet(game, character))
        return self.wielding.get(names, self)

    def _dealt(self, weapon: Weapon) -> Number:
        sheet = self.sheet
        grade = usability(weapon, sheet.template.power, sheet.wielder.strength, sheet.rules).grade
        if grade in UNUSABLE or weapon.hands > sheet.body.hands:
            return 0
        speed = self.speed_with(0 if weapon.name in self.carried else weapon.mass)
        key = (
            weapon.kind,
            sheet.ratings.term(weapon.ability).amount + weapon.attack,
            weapon.power,
            weapon.size if weapon.kind in ("bow", "gun") else None,
            weapon.damage_kind if sheet.template.natural_armor else None,
            weapon.reload_turns,
            grade,
            speed,
        )
        if key not in self.answers:
            actions = turns.actions(speed, sheet.rules).number
            wielder = replace(sheet.wielder, speed=speed, actions=actions)
            self.answers[key] = self._best_turn(wielder.attack_with(weapon, "primary"), actions)
        return self.answers[key]

    def _best_turn(self, attack: Attack, actions: Number) -> Number:
        def harm(powerful: bool) -> Number:
            return odds_of(Strike(blow_with(attack, powerful), self.foe)).harm.number

        most, quick = attack.attacks.number, harm(False)
        if attack.powerful_damage.number is None:
            return exact(most * quick)
        heavy = min(1, most)
        light: Number = 0
        if self.sheet.rules.preset == BLOW_BY_BLOW:
            heavy = min(most, actions // turns.POWERFUL_ACTIONS)
            light = min(most - heavy, actions % turns.POWERFUL_ACTIONS)
        return exact(max(most * quick, heavy * harm(True) + light * quick))

    def stopped(self, armor: Armor) -> Number:
        """The mean absorption that wearing it adds to a hit, given what is already worn."""
        key = (armor.cover, armor.absorption, armor.special_against, armor.special_bonus)
        if key not in self.answers:
            after = mean_absorption((*self.sheet.armor, armor), self.sheet.rules)
            self.answers[key] = exact(after - self.absorption)
        new = (self.sheet.game.trait[n] for n in armor.traits if n not in self.sheet.traits)
        gained = (e.amount for trait in new for e in trait.effects if e.to == "absorption")
        return self.answers[key] + sum(gained)
