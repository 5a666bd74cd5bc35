"""Which traits are at work in a character, and what gives each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.character import WIELDED, Character
from rules.equipment import Gear, Item
from rules.game import Game
from rules.load import Holding
from rules.numbers import Number
from rules.occupation import Occupation
from rules.template import Template
from rules.traits import Effects, Trait

Giver = Template | Occupation | Item


class HeldTrait(NamedTuple):
    """It counts once, however many give it."""

    trait: Trait
    givers: tuple[Giver, ...] = ()
    bought: bool = False


def is_in_use(held: Holding) -> bool:
    """Whether its traits are at work."""
    if isinstance(held.item, Gear):
        return held.state != "stored"
    return held.state in (*WIELDED, "worn")


def pays_for_traits(giver: Giver) -> bool:
    """Whether their prices are in its own: an occupation has none, and a set one is the whole."""
    return not isinstance(giver, Occupation) and getattr(giver, "fixed_points", None) is None


def _givers(game: Game, character: Character, holdings: Sequence[Holding]) -> Iterator[Giver]:
    yield game.template[character.template]
    yield from (game.occupation[name] for name in character.occupations)
    items = (held.item for held in holdings if held.item.traits and is_in_use(held))
    yield from {item.name: item for item in items}.values()


def traits_at_work(
    game: Game, character: Character, holdings: Sequence[Holding]
) -> dict[str, HeldTrait]:
    """By name: the template's, then the occupations', the items' and the bought."""
    givers: dict[str, list[Giver]] = {}
    for giver in _givers(game, character, holdings):
        for name in giver.traits:
            givers.setdefault(name, []).append(giver)
    bought = [name for name in character.traits if not game.trait[name].restricted]
    return {
        name: HeldTrait(game.trait[name], tuple(givers.get(name, ())), name in bought)
        for name in (*givers, *bought)
    }


def is_inborn(game: Game, character: Character, trait: Trait) -> bool:
    return trait.name in game.template[character.template].traits


def purchase_price(game: Game, character: Character, trait: Trait) -> Number:
    """What this character pays for it, or would."""
    return 0 if is_inborn(game, character, trait) or trait.restricted else trait.points


def effects_on(character: Character, traits: Mapping[str, HeldTrait]) -> Effects:
    of_traits = [(name, each) for name, held in traits.items() for each in held.trait.effects]
    return Effects(of_traits + [(each.note, each) for each in character.adjustments])
