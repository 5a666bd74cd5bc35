"""Body plans, from which a new template starts at any mass, in any game. These are ours."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.abilities import Ability, TemplateAbility
from rules.advice import suggested_attributes, usual_span
from rules.body_parts import MODEL_MASS, PARTS, BodyPart, with_part
from rules.equipment import NaturalWeapon
from rules.game import Game
from rules.numbers import HALF, Number, ratio
from rules.resize import scaled_height
from rules.template import ATTRIBUTES, SPEED, Template

HEAVY = 200  # kg, from which no plan is faster than a horse
HEARTY = 2  # the modifier that gives a Human's health


class BodyPlan(NamedTuple):
    label: str
    like: str
    emblem: str
    mass: Number  # where none is given
    height: tuple[str, str]  # in metres, at the model mass
    speed: int
    roles: Mapping[str, int]  # the modifier of the ability with each role; its way of moving first
    parts: tuple[BodyPart, ...]
    build_range: int = 1
    playable: bool = True
    keeps_emblem: bool = False  # Otherwise its figures suggest one that suits its size.

    @property
    def moves_by(self) -> str:
        return next(iter(self.roles))


def _parts(*keys: str) -> tuple[BodyPart, ...]:
    return tuple(PARTS[key] for key in keys)


PLANS = {
    "upright": BodyPlan(
        label="Upright with hands",
        like="human, goblin, troll",
        emblem="human",
        mass=70,
        height=("1.5", "1.9"),
        speed=2,
        roles={"running": 2},
        parts=_parts("hands"),
    ),
    "four_legs": BodyPlan(
        label="Four legs",
        like="rat, wolf, ox",
        emblem="wolf",
        mass=40,
        height=("0.75", "1"),
        speed=3,
        roles={"running": 3, "swimming": 1},
        parts=_parts("bite"),
    ),
    "wings": BodyPlan(
        label="Wings",
        like="crow, eagle, griffin",
        emblem="eagle",
        mass=5,
        height=("1.3", "1.8"),
        speed=3,
        roles={"flying": 4},
        parts=_parts("claws"),
    ),
    "swimmer": BodyPlan(
        label="Swimmer",
        like="pike, shark, whale",
        emblem="shark",
        mass=100,
        height=("1.6", "2.1"),
        speed=3,
        roles={"swimming": 4, "running": -1},
        parts=_parts("bite"),
    ),
    "serpent": BodyPlan(
        label="Serpent",
        like="adder, python, wyrm",
        emblem="serpent",
        keeps_emblem=True,  # No figure says that it has no legs.
        mass=20,
        height=("4", "6"),
        speed=1,
        roles={"running": 1, "swimming": 1, "strength": 2},
        parts=_parts("bite"),
    ),
    "machine": BodyPlan(
        label="Machine",
        like="robot, golem",
        emblem="automaton",
        mass=80,
        height=("1.3", "1.6"),
        speed=2,
        roles={"running": 1, "strength": 2},
        parts=(PARTS["hands"], replace(PARTS["shell"], name="Casing")),
        build_range=0,
    ),
    "vehicle": BodyPlan(
        label="Vehicle",
        like="cart, truck, rover",
        emblem="rover",
        keeps_emblem=True,
        mass=2000,
        height=("0.6", "0.7"),
        speed=2,
        roles={"running": 6, "strength": 4},
        parts=(
            NaturalWeapon(name="Ram", reach=HALF, sharpness=4),
            replace(PARTS["shell"], name="Hull"),
        ),
        build_range=0,
        playable=False,
    ),
}


def blank_template(name: str, mass: Number | None) -> Template:
    """No abilities or parts, and attributes that are free unless the size guide has advice."""
    levels = {key: attribute.free_at for key, attribute in ATTRIBUTES.items()}
    if mass is not None:
        levels |= suggested_attributes(mass)
    return Template(
        name=name,
        mass=None if mass is None else usual_span(mass),
        speed=levels["speed"],
        agility=levels["agility"],
        absorption=levels["absorption"],
        power=levels["power"],
    )


def _on_offer(game: Game) -> list[Ability]:
    return [each for each in game.abilities if not (each.retired or each.disability)]


def lacks_role(plan: BodyPlan, game: Game) -> bool:
    """Whether the game has no ability for the plan's way of moving."""
    return all(each.role != plan.moves_by for each in _on_offer(game))


def _abilities(plan: BodyPlan, game: Game) -> tuple[TemplateAbility, ...]:
    roles = dict(plan.roles)
    offered = _on_offer(game)
    if lacks_role(plan, game):  # What cannot swim or fly in this game has to walk.
        roles["running"] = HEARTY
    given = {each.name: roles[each.role] for each in offered if each.role in roles}
    athletic = [each for each in offered if each.athletic]
    if sum(given.get(each.name, 0) for each in athletic) <= 0:
        spare = (each for each in athletic if not each.restricted and each.role != "lame")
        # One without a role changes nothing but health.
        for ability in sorted(spare, key=lambda each: each.role is not None)[:1]:
            given[ability.name] = HEARTY
    return tuple(TemplateAbility(ability=name, modifier=each) for name, each in given.items())


def planned_template(name: str, plan: BodyPlan, mass: Number, game: Game) -> Template:
    least, most = (scaled_height(Fraction(end), ratio(mass, MODEL_MASS)) for end in plan.height)
    template = replace(
        blank_template(name, mass),
        speed=min(plan.speed, SPEED.free_at) if mass >= HEAVY else plan.speed,
        height=(least, most),
        build_range=plan.build_range,
        playable=plan.playable,
        emblem=plan.emblem if plan.keeps_emblem else None,
        abilities=_abilities(plan, game),
    )
    for part in plan.parts:
        template = with_part(template, part, game)
    return template
