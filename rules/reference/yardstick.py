"""What a figure is compared with: an ordinary member of the game's first species."""

from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from rules.abilities import Ability, TemplateAbility
from rules.emblems import silhouette_of
from rules.equipment import NaturalWeapon
from rules.fight.difficulty import Challenge
from rules.game import Game
from rules.names import capital
from rules.numbers import Number, clamp, exact, percent, show, show_mass
from rules.ruleset import Ruleset
from rules.sheet import Sheet, untrained
from rules.tables import SPEED_WORDS, creature_at
from rules.template import Template

SLIGHTLY_HARD, VERY_HARD = Challenge(0), Challenge(5)


def published(rules: Ruleset) -> Game:
    """A game of the published Human alone, for whoever may see no other species."""
    running = Ability(name="Running", athletic=True, role="running")
    human = Template(
        name="Human",
        speed=2,
        agility=4,
        absorption=6,
        power=8,
        abilities=(TemplateAbility(ability=running.name, modifier=2),),
        natural_weapons=(
            NaturalWeapon(name="Unarmed Strikes", reach=1, free=True),
            NaturalWeapon(name="Weapon Hands", reach=1, quantity=2, dexterity=0, free=True),
        ),
    )
    return Game(name="", rules=rules, abilities=(running,), templates=(human,))


class Landmark(NamedTuple):
    """A species on the scale of one attribute."""

    level: Number
    name: str
    emblem: str


class Yardstick:
    """`game` must hold only what the reader may see. Each comparison is a sentence, or empty."""

    def __init__(self, game: Game) -> None:
        playable = any(each.playable and not each.retired for each in game.templates)
        self.game = game if playable else published(game.rules)
        self.rules = game.rules
        self.species = [each for each in self.game.templates if not each.retired]
        self.template = next(each for each in self.species if each.playable)
        self.whom = f"an ordinary {self.template.name}"

    @cached_property
    def ordinary(self) -> Sheet:
        return untrained(self.game, self.template)

    def landmarks(self, attribute: str) -> list[Landmark]:
        """The least, the ordinary and the most, where they differ."""
        level = attrgetter(attribute)
        ends = min(self.species, key=level), max(self.species, key=level)
        by_level = {level(each): each for each in (*ends, self.template)}
        return sorted(
            Landmark(number, each.name, silhouette_of(each, self.game))
            for number, each in by_level.items()
        )

    def speed(self, speed: Number) -> str:
        nearest = clamp(round(speed), min(SPEED_WORDS), max(SPEED_WORDS))
        return f"{capital(SPEED_WORDS[int(nearest)])}."

    def power(self, power: Number) -> str:
        return f"About as strong as {creature_at(power)}."

    def ability(self, modifier: Number) -> str:
        slightly, very = (percent(c.chances(modifier).success) for c in (SLIGHTLY_HARD, VERY_HARD))
        untaught = percent(SLIGHTLY_HARD.chances(0).success)
        beside = f" ({untaught} at 0)" if modifier else ""
        return (
            f"A slightly hard check succeeds {slightly} of the time{beside}, and a very hard one "
            f"{very}."
        )

    def attack(self, attack: Number) -> str:
        defense = self.ordinary.melee_defense.number
        chance = _to_hit(attack, defense)
        alike = defense == self.ordinary.missile_defense.number
        theirs = f"{self.whom}’s {'defense' if alike else 'melee defense'} of {show(defense)}"
        return f"Against {theirs}, it hits or grazes {chance} of the time."

    def defense(self, defense: Number) -> str:
        theirs = f"{capital(self.whom)} defends with {show(self.ordinary.melee_defense.number)}"
        if not (attacks := [each.attack.number for each in self.ordinary.attacks]):
            return f"{theirs}."
        chance = _to_hit(max(attacks), defense)
        return f"{theirs}, and would hit or graze this {chance} of the time."

    def damage(self, damage: Number) -> str:
        harm = exact(max(0, damage - self.ordinary.body.absorption.number))
        does = f"{show(harm)} harm" if harm else "no harm"
        return f"Before armor, a hit does {does} to {self.whom}, whose health is {self._health}."

    def harm(self, _: Number) -> str:
        return f"For scale, {self.whom} has health {self._health}."

    def mass(self, _: Number) -> str:
        capacity = show_mass(self.ordinary.carrying_capacity.number)
        return f"For scale, {self.whom} has a carrying capacity of {capacity}."

    def budget(self, _: Number) -> str:
        return f"A new character has {self.rules.show_cp(self.rules.budget)} in all."

    def template_price(self, price: Number) -> str:
        usual = self.rules.show_cp(self.ordinary.cp.template.number)
        return f"{self.budget(price)} {self.template.name} costs {usual}."

    def allowance(self, _: Number) -> str:
        open_to_all = (each for each in self.game.occupations if not each.retired)
        allowed = [each.allowance for each in open_to_all if each.allowance is not None]
        if not allowed:
            return ""
        span = dict.fromkeys(map(self.rules.show_cp, (min(allowed), max(allowed))))
        return f"This game’s occupations allow {' to '.join(span)}."

    @property
    def _health(self) -> str:
        return show(self.ordinary.health.number)


def _to_hit(attack: Number, defense: Number) -> str:
    """Fully or by half."""
    return percent(1 - Challenge(defense).chances(attack).failure)
