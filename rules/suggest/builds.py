"""Finishes or equips a character. It only adds, and what it adds raises no problem."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from rules.attacks import NATURAL
from rules.character import Character, InventoryEntry
from rules.equipment import Item
from rules.game import Game
from rules.kits import issue_kits
from rules.names import listed, some_of
from rules.numbers import Number, show
from rules.sheet import Sheet, make_sheet
from rules.spelling import Refused
from rules.suggest.aims import AIMS, MELEE, MISSILE, TOUGH, TRADE, aim_of, natural_aim
from rules.suggest.armor import choose_armor, goes_bare, has_armor
from rules.suggest.calling import Calling
from rules.suggest.issued import (
    loose_kit,
    picking_up,
    wearing,
    with_essentials,
    with_states,
)
from rules.suggest.occupations import more_occupations, own_needs
from rules.suggest.requirements import LevelPlan, Need, Search, legal_levels, price_of
from rules.suggest.room import funds, weapons_of, with_rows
from rules.suggest.training import Trainer, interests
from rules.suggest.traits import with_a_trait
from rules.suggest.weapons import Armory, choose_ammunition

__all__ = ["AIMS", "OverBudget", "Suggestion", "equip", "natural_aim", "suggest", "usual_budget"]

# The levels of strength that one may plan on, to wield a heavier weapon.
BRAWN = {MELEE: (0, 2, 3), MISSILE: (0,), TOUGH: (0, 2), TRADE: (0,)}


class Suggestion(NamedTuple):
    character: Character
    notes: tuple[str, ...]


class OverBudget(Refused):
    """A larger budget would do."""


def suggest(
    game: Game,
    character: Character,
    aim: str = TRADE,
    seed: int = 0,
    budget: Number | None = None,
    search: Search | None = None,
) -> Suggestion:
    """Meets the occupations, spends what is left toward the aim, and equips the character.

    Points earned in play add to the budget. Only a game master's character may exceed the game's.
    The game must have the items of its occupations' kits, and any that it is owed is issued.
    Several suggestions that are given one `search` share its limit on work.
    """
    search = search or Search()
    random = Random(f"{aim} {seed}")
    if budget is None or (budget > game.rules.budget and not character.npc):
        budget = game.rules.budget
    sheet = make_sheet(game, character)
    points = budget + character.earned - sheet.cp.total.number
    added, least = more_occupations(sheet, aim, points, random, search)
    sheet = make_sheet(game, replace(character, occupations=(*character.occupations, *added)))
    if any(game.occupation[name].traits for name in added):
        least = search.cheapest(own_needs(sheet))  # One's traits may bear on another's minimums.
    if price_of(least) > points:
        raise OverBudget(_too_dear(sheet, least, budget + character.earned))

    calling = Calling(sheet, aim)
    kitted, issued = issue_kits(game, sheet.character, sheet.character.occupations, carry_all=True)
    sheet = make_sheet(game, kitted) if issued else sheet
    kit = loose_kit(sheet) if issued or not character.in_play else []
    sheet = _unpacked(sheet, kit, calling, budget, random)
    # With dice of its own, so that a game's traits change no build that has none.
    gifted = with_a_trait(sheet, calling, points - price_of(least), Random(f"trait {aim} {seed}"))
    if gifted is not sheet.character:
        sheet = make_sheet(game, gifted)
        points -= sheet.cp.traits.number
    trainer, rows = _train(sheet, calling, least, points, budget, random, search)
    sheet = make_sheet(game, trainer.character)
    rows = [row for row in rows if row is rows[0] or _is_trained(sheet, game.item_of(row))]
    rows = Armory(sheet, calling, budget, random).retake(rows)
    if not rows:
        # The levels may have made other weapons fit, or the strength planned for may be lacking.
        trained = (weapon for weapon in game.weapons if _is_trained(sheet, weapon))
        rows = Armory(sheet, calling, budget, random).choose(trained)
    done = _dressed(sheet, rows, kit, calling, budget, random)
    notes = [f"Chose {some_of(added)}, since this game asks for it."] if added else []
    if trainer.points > 0:
        left = game.rules.show_cp(trainer.points)
        notes.append(f"{left} left over, which buys no level that is allowed.")
    return Suggestion(done.character, (*notes, *done.notes))


def usual_budget(sheet: Sheet) -> Number:
    """For a game master's character. A beast that costs more than the game's gets it on top."""
    budget, price = sheet.rules.budget, sheet.cp.template.number
    return budget if price < budget else price + budget


def equip(game: Game, character: Character, aim: str, seed: int = 0) -> Suggestion:
    """Adds the weapons and armor that it lacks, and no levels."""
    if character.must_pay:
        raise Refused(f"{character.name} is in play, and buys equipment with coins.")
    sheet = make_sheet(game, character)
    random = Random(f"{aim} {seed}")
    budget, calling = game.rules.budget, Calling(sheet, aim)
    kit = loose_kit(sheet)
    sheet = _unpacked(sheet, kit, calling, budget, random)
    rows = Armory(sheet, calling, budget, random).choose(game.weapons)
    done = _dressed(sheet, rows, kit, calling, budget, random)
    if done.character.inventory == character.inventory and not done.notes:
        return Suggestion(character, (f"{character.name} is already equipped.",))
    return done


def _too_dear(sheet: Sheet, least: LevelPlan, budget: Number) -> str:
    show_cp, cp = sheet.rules.show_cp, sheet.cp
    parts = [f"{sheet.template.name} costs {show_cp(cp.template.number)}"]
    if chosen := cp.total.number - cp.template.number:
        verb = "cost" if chosen > 0 else "give back"
        parts.append(f"the choices so far {verb} {show_cp(max(chosen, -chosen))}")
    if least:
        levels = some_of([f"{way.ability} {show(way.levels)}" for way in least.values()])
        held = sheet.character.occupations
        parts.append(
            f"{some_of(held)} {'needs' if len(held) == 1 else 'need'} "
            f"{show_cp(price_of(least))} more for {levels}"
        )
    reason = ", and ".join(parts) if len(parts) < 3 else f"{parts[0]}, {parts[1]}, and {parts[2]}"
    total = show_cp(cp.total.number + price_of(least))
    return f"{reason}. The least it takes is {total}, and the budget is {show_cp(budget)}."


def _train(
    sheet: Sheet,
    calling: Calling,
    least: LevelPlan,
    points: Number,
    budget: Number,
    random: Random,
    search: Search,
) -> tuple[Trainer, list[InventoryEntry]]:
    """Spends the points. Weapons are planned first, so that the levels can serve them."""
    game, aim = sheet.game, calling.aim
    needs = own_needs(sheet)
    spare = points - price_of(least)
    called = [[way.ability for way in need] for need in needs]
    teachable = [*filter(Trainer(sheet, spare).could_raise, sheet.ratings)]
    strong = _with_brawn(sheet, least, random.choice(BRAWN[aim]), spare)
    rows = Armory(strong, calling, budget, random, called, teachable).choose(game.weapons)
    armed = make_sheet(game, with_rows(strong.character, rows))
    arms = _arms(armed, aim)

    trainer = Trainer(sheet, points)
    for way in _meet(needs, arms, least, points, random, search).values():
        trainer.buy(way.ability, way.levels)
    for name in arms:
        trainer.begin(name)
    _buy_strength(trainer, armed)
    weights = interests(make_sheet(game, trainer.character), calling, arms, random)
    shoots = aim == MISSILE and any(each.kind in ("bow", "gun") for each in weapons_of(armed))
    trainer.harden(weights, 2 if shoots else 1)
    if shoots and arms:
        # A shot is the ability alone, against agility, so this hits one's like half the time.
        trainer.begin(arms[0], sheet.template.agility)
    trainer.spend(weights)
    return trainer, rows


def _with_brawn(sheet: Sheet, least: LevelPlan, levels: int, spare: Number) -> Sheet:
    """With the strength that it must buy, and these levels more if half the spare points do."""
    if "strength" not in sheet.ratings.by_role:
        return sheet
    name, trainer = sheet.ratings.by_role["strength"].ability.name, Trainer(sheet, spare // 2)
    if name in least:
        trainer.levels[name] = least[name].levels
    elif levels:
        trainer.buy(name, trainer.next_level(name, levels))
    return make_sheet(sheet.game, trainer.character)


def _buy_strength(trainer: Trainer, armed: Sheet) -> None:
    """As much of the planned strength as the weapons have a use for."""
    if not (planned := armed.ratings.by_role.get("strength")):
        return
    name, power = planned.ability.name, armed.template.power
    needed = (weapon.strength_requirement(power).number for weapon in weapons_of(armed))
    most = planned.levels - max(0, armed.wielder.strength - max(needed, default=0))
    if most > trainer.levels.get(name, 0):
        trainer.buy(name, legal_levels(planned, most, armed.rules))


def _arms(sheet: Sheet, aim: str) -> list[str]:
    """The abilities that it fights with, those for the aim first."""
    natural = sorted(
        (attack for attack in sheet.attacks if attack.state == NATURAL),
        key=lambda attack: -attack.damage.number,
    )
    held = weapons_of(sheet)
    limbs = (attack.weapon for attack in natural if not held or aim_of(attack.weapon) == MISSILE)
    weapons = sorted([*held, *limbs], key=lambda weapon: aim_of(weapon) != aim)
    return [weapon.ability for weapon in weapons if weapon.ability]


def _meet(
    needs: list[Need],
    arms: list[str],
    least: LevelPlan,
    points: Number,
    random: Random,
    search: Search,
) -> LevelPlan:
    """Meets the minimums through its own weapons' abilities, unless the points forbid it."""
    needs = [tuple(random.sample(need, len(need))) for need in needs]
    own = [tuple(way for way in need if way.ability in arms[:1]) or need for need in needs]
    plans = (search.cheapest(each, arms) for each in (own, needs))
    return next((plan for plan in plans if price_of(plan) <= points), least)


def _is_trained(sheet: Sheet, weapon: Item) -> bool:
    """Or takes no ability that can be bought."""
    rating = sheet.ratings.get(getattr(weapon, "ability", None) or "")
    return not rating or not rating.available or bool(rating.levels)


def _unpacked(
    sheet: Sheet, kit: list[int], calling: Calling, budget: Number, random: Random
) -> Sheet:
    """With its kit set down, but for a weapon that is worth training in."""
    if not kit:
        return sheet
    sheet = with_states(sheet, dict.fromkeys(kit, "stored"))
    place = Armory(sheet, calling, budget, random).best_issued(kit, any_will_do=False)
    return sheet if place is None else with_states(sheet, {place: "primary"})


def _dressed(
    sheet: Sheet,
    weapons: list[InventoryEntry],
    kit: list[int],
    calling: Calling,
    budget: Number,
    random: Random,
) -> Suggestion:
    """With these weapons and some armor, and a word on whatever could not be found."""
    game, aim = sheet.game, calling.aim
    sheet = make_sheet(game, with_rows(sheet.character, weapons))
    if kit:
        place = Armory(sheet, calling, budget, random).best_issued(kit, any_will_do=True)
        sheet = sheet if place is None else with_states(sheet, {place: "primary"})
        sheet = wearing(with_essentials(sheet, kit), kit)
    if shots := choose_ammunition(sheet, budget):
        sheet = make_sheet(game, with_rows(sheet.character, shots))
    armor = choose_armor(sheet, calling, budget, random)
    held = weapons_of(sheet)
    notes = []
    lacking = []
    if not sheet.body.hands:
        notes.append(f"No weapon fits, since {sheet.template.name} has no hand to hold one.")
    elif not held:
        lacking.append("weapon")
    elif aim in (MELEE, MISSILE) and all(aim_of(weapon) != aim for weapon in held):
        lacking.append(f"{aim} weapon")
    if not (armor or has_armor(sheet) or goes_bare(sheet, aim)):
        lacking.append("armor")
    if lacking and not sheet.character.must_pay:
        allowed = game.rules.show_cp(funds(sheet, budget))
        notes.append(
            f"No {listed(lacking, 'or')} fits this body, its load and {allowed} of equipment."
        )
    dressed = with_rows(sheet.character, armor)
    if kit:
        dressed = picking_up(make_sheet(game, dressed), kit).character
    return Suggestion(dressed, tuple(notes))
