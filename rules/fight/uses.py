"""The uses of traits, which are counted down and restored by hand. They change no number."""

from collections.abc import Iterable, Mapping

from rules.equipment import AnyWeapon, Weapon
from rules.fight.state import Combatant, Play, count_of, counted
from rules.fight.strikes import at_hand
from rules.game import Game
from rules.sheet import Sheet
from rules.spelling import Refused, quoted
from rules.traits import Trait

NONE_SPENT = "There are no uses to restore."


def uses_left(trait: Trait, spent: Mapping[str, int]) -> int | None:
    """None if it has no limit. Its author may have lowered that since they were spent."""
    return None if trait.uses is None else max(0, trait.uses - spent.get(trait.name, 0))


def traits_of(game: Game, items: Iterable[str | None]) -> dict[str, Trait]:
    known = (game.item[name] for name in items if name in game.item)
    return {name: game.trait[name] for item in known for name in item.traits}


def delivered_by(weapon: AnyWeapon, sheet: Sheet) -> list[Trait]:
    """The traits that come with a hit: the weapon's own, and its ammunition's."""
    if not isinstance(weapon, Weapon):
        return []
    return list(traits_of(sheet.game, (weapon.name, weapon.ammunition)).values())


def usable(who: Combatant) -> dict[str, Trait]:
    """Those at work, and those of a last dart or arrow, which is gone by the time that it hits."""
    sheet = who.sheet
    shots = (getattr(attack.weapon, "ammunition", None) for attack in at_hand(sheet))
    sent = traits_of(sheet.game, (*thrown(who), *shots))
    return sent | {name: held.trait for name, held in sheet.traits.items()}


def thrown(who: Combatant) -> list[str]:
    """The weapons that are out of hand, and that nobody knocked or took from it."""
    play = who.play
    return [
        name
        for name, number in play.gone
        if number > count_of(play.dropped, name) + count_of(play.seized, name)
    ]


def spend(who: Combatant, name: str) -> Play:
    trait = usable(who).get(name)
    if trait is None:
        raise Refused(f"{quoted(name)} is not at work, so it cannot be used.")
    left = uses_left(trait, dict(who.play.uses_spent))
    if left is None:
        raise Refused(f"{name} has no limit, so its uses are not counted.")
    if not left:
        raise Refused(none_left(name))
    return who.play.but(uses_spent=counted(who.play.uses_spent, name, 1))


def none_left(name: str) -> str:
    return f"{name} has no uses left."


def restore(who: Combatant, name: str) -> Play:
    """All the uses of one trait or, with no name, of every trait."""
    kept = tuple(pair for pair in who.play.uses_spent if name and pair[0] != name)
    if kept == who.play.uses_spent:
        raise Refused(NONE_SPENT)
    return who.play.but(uses_spent=kept)
