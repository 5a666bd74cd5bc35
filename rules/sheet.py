"""Works out a character's whole sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from rules import abilities, load, movement, turns
from rules.at_work import HeldTrait, effects_on, purchase_price, traits_at_work
from rules.attacks import NATURAL, Attack, Secondary, Wielder, melee_defense, secondary_attack
from rules.body import Body, make_body
from rules.character import Character, Waiver
from rules.equipment import Armor, NaturalArmor, Weapon
from rules.explain import Term, Value
from rules.game import Game
from rules.numbers import Number, show
from rules.occupation import Occupation
from rules.problems import Problem, find_problems
from rules.riding import ALONE, Company, Rider, body_mass, with_rider
from rules.ruleset import Ruleset
from rules.template import Template


class Costs(NamedTuple):
    """In points."""

    template: Value
    abilities: Value
    disabilities: Value
    body: Value
    traits: Value
    total: Value
    remaining: Value
    equipment: Value


@dataclass(frozen=True)
class Sheet:
    game: Game
    rules: Ruleset
    character: Character
    template: Template
    body: Body
    ratings: abilities.Ratings
    holdings: tuple[load.Holding, ...]
    traits: dict[str, HeldTrait]  # those at work
    cp: Costs
    health: Value
    carrying_capacity: Value
    load: Value
    encumbrance: Value
    effective_speed: Value
    stride: Value
    movement: movement.Movement
    actions: Value
    wielder: Wielder
    attacks: tuple[Attack, ...]
    melee_defense: Value
    missile_defense: Value
    secondary: Secondary
    company: Company = ALONE

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled as its inputs, which are far smaller."""
        return make_sheet, (self.game, self.character)

    @property
    def name(self) -> str:
        return self.character.name

    @cached_property
    def armor(self) -> tuple[NaturalArmor, ...]:
        worn = (h.item for h in self.holdings if h.state == "worn" and isinstance(h.item, Armor))
        return (*self.template.natural_armor, *worn)

    @cached_property
    def allowance(self) -> Number | None:
        if self.character.in_play:
            return None
        held = (self.game.occupation[name].allowance for name in self.character.occupations)
        allowances = [allowance for allowance in held if allowance is not None]
        return sum(allowances) if allowances else None

    @cached_property
    def allowance_spent(self) -> Value:
        bought = [Term(held.title, held.price) for held in self.holdings if not held.found]
        return Value("occupations", bought, "points", "What was found in play does not count.")

    def ratings_as(self, occupation: Occupation) -> Mapping[str, abilities.Rating]:
        """With the traits that it would give, which count toward its own requirements."""
        gained: dict[str, abilities.Rating] = {}
        for trait in (self.game.trait[n] for n in occupation.traits if n not in self.traits):
            for effect in trait.effects:
                if effect.ability:
                    rating = gained.get(effect.ability, self.ratings[effect.ability])
                    terms = [*rating.modifier.terms, Term(trait.name, effect.amount)]
                    gained[effect.ability] = rating._replace(modifier=Value("abilities", terms))
        return self.ratings | gained if gained else self.ratings

    @cached_property
    def contents(self) -> dict[int, Value]:
        return load.contents(self.holdings)

    @cached_property
    def as_rider(self) -> Rider:
        return _rider(self.character, self.template, self.load.number)

    @cached_property
    def mount(self) -> "Sheet | None":
        return self.company.mount(self.as_rider) if self.company.mount else None

    @property
    def budget(self) -> Number:
        """The game's, and what was earned in play."""
        return self.rules.budget + self.character.earned

    @property
    def condition(self) -> turns.Condition:
        return self.condition_at(self.character.lasting + self.character.stun)

    def condition_at(self, damage: Number) -> turns.Condition:
        return turns.condition(self.health.number, self.actions.number, damage, self.rules)

    @property
    def durations(self) -> turns.Durations | None:
        return turns.durations(self.effective_speed.number, self.rules)

    @cached_property
    def findings(self) -> tuple[Problem, ...]:
        """Every problem, waived or not."""
        return find_problems(self)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(problem for problem in self.findings if not problem.waived)

    @property
    def waivers_in_use(self) -> tuple[Waiver, ...]:
        waived = [(each.code, each.about) for each in self.findings if each.waived]
        return tuple(row for row in self.character.waivers if (row.problem, row.about) in waived)


def make_sheet(game: Game, character: Character) -> Sheet:
    rules, template = game.rules, game.template[character.template]
    holdings = load.holdings_of(game, character.inventory, template)
    traits = traits_at_work(game, character, holdings)
    effects = effects_on(character, traits)
    body = make_body(template, character, effects)
    inborn = {row.ability: row for row in template.abilities}
    ratings = abilities.Ratings(
        abilities.rate(
            ability,
            inborn.get(ability.name),
            character.abilities.get(ability.name, 0),
            effects.on(ability=ability.name),
        )
        for ability in game.abilities
    )
    company = character.company or _company_in(game, character)
    capacity = load.carrying_capacity(body.power.number, ratings.role("strength"), rules)
    carried = load.load_of(holdings, load.other_burdens(character.coins, company.riders, rules))
    carried.beside = load.limits_near(carried.number, capacity.number, rules)
    capacity.beside = (carried.number,)
    encumbrance = load.encumbrance(carried.number, capacity.number, rules)
    speed = load.effective_speed(body.speed.number, encumbrance.number)
    burden = load.burden(carried.number, capacity.number, rules)
    actions = turns.actions(speed.number, rules)
    wielder = Wielder(rules, template, body, ratings, speed.number, actions.number)
    attacks = tuple(
        wielder.attack_with(weapon, NATURAL) for weapon in body.natural_weapons
    ) + tuple(
        wielder.attack_with(held.item, held.state)
        for held in holdings
        if isinstance(held.item, Weapon) and held.state != "stored"
    )
    return Sheet(
        game=game,
        rules=rules,
        character=character,
        template=template,
        body=body,
        ratings=ratings,
        holdings=holdings,
        traits=traits,
        cp=_costs(game, character, body, ratings, holdings),
        health=abilities.health(ratings, effects.on("health")),
        carrying_capacity=capacity,
        load=carried,
        encumbrance=encumbrance,
        effective_speed=speed,
        stride=movement.stride(ratings),
        movement=movement.movement(ratings, body.reach.number, speed.number, burden, rules),
        actions=actions,
        wielder=wielder,
        attacks=attacks,
        melee_defense=melee_defense(body.agility.number, attacks),
        missile_defense=Value("defense", [Term("Agility", body.agility.number)]),
        secondary=secondary_attack(attacks, wielder),
        company=company,
    )


def as_rider(game: Game, character: Character) -> Rider:
    """What it weighs on a mount, without working out the rest of its sheet."""
    template = game.template[character.template]
    holdings = load.holdings_of(game, character.inventory, template)
    carried = load.load_of(holdings, load.other_burdens(character.coins, (), game.rules))
    return _rider(character, template, carried.number)


def _rider(character: Character, template: Template, carried: Number) -> Rider:
    body = body_mass(character.mass, template.mass)
    return Rider(character.id or "", character.name, body, carried)


def mounted(game: Game, mount: Character, others: tuple[Rider, ...], rider: Rider) -> Sheet:
    """A mount's sheet, with this rider among the others."""
    return make_sheet(game, replace(mount, company=Company(with_rider(others, rider))))


def _company_in(game: Game, character: Character) -> Company:
    if not (character.id or character.rides):
        return ALONE
    if (mount := game.character_with_id.get(character.rides)) is None:
        return Company(tuple(as_rider(game, each) for each in game.riders_of.get(character.id, ())))
    return Company(mount=lambda _: make_sheet(game, mount))


def untrained(game: Game, template: Template) -> Sheet:
    """The sheet of a member of the template who has bought and carries nothing."""
    return make_sheet(game, Character(name=template.name, template=template.name, npc=True))


def _costs(
    game: Game,
    character: Character,
    body: Body,
    ratings: abilities.Ratings,
    holdings: tuple[load.Holding, ...],
) -> Costs:
    bought: dict[bool, list[Term]] = {False: [], True: []}
    for name, rating in ratings.items():
        if price := rating.price:
            bought[rating.ability.disability].append(Term(f"{name} {show(rating.levels)}", price))
    parts = {
        "Template": game.price_of(game.template[character.template]),
        "Abilities": Value("abilities", bought[False], "points"),
        "Disabilities": Value("abilities", bought[True], "points"),
        "Body": body.price,
    }
    prices = (Term(n, purchase_price(game, character, game.trait[n])) for n in character.traits)
    traits = Value("traits", prices, "points")
    if character.traits:
        parts["Traits"] = traits
    total = Value("cp", [Term(label, part.number) for label, part in parts.items()], "points")
    earned = [Term("Earned in play", character.earned)] if character.earned else []
    remaining = [Term("Budget", game.rules.budget), *earned, Term("Spent", -total.number)]
    return Costs(
        template=parts["Template"],
        abilities=parts["Abilities"],
        disabilities=parts["Disabilities"],
        body=body.price,
        traits=traits,
        total=total,
        remaining=Value("cp", remaining, "points"),
        equipment=Value(
            "occupations",
            [Term(held.title, held.price) for held in holdings],
            "points",
            "Equipment is paid from an occupation's allowance, not from the budget.",
        ),
    )
