"""The games and characters that are measured, made from the starter game."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count, cycle, islice
from typing import NamedTuple

from django.utils.crypto import get_random_string

from benchmarks.players import Player, Typist
from benchmarks.yardsticks import FLOOR_KEY
from characters.models import Character, Game, Setting, User
from characters.models.history import new_stamp
from characters.operations.starter import starter_file
from characters.storage.catalogue import catalogue_of
from characters.storage.copier import add_characters, add_game
from rules import character, game
from rules.equipment import ITEM_TYPES

ABILITIES = ITEMS = 30


class Table(NamedTuple):
    game: Game
    owner: User
    player: Player
    character: Character
    levels: list[str]  # the paths of its abilities; first the one for its weapon

    def typist(self, **view: str) -> Typist:
        return Typist(self.player, self.character, self.levels[0], **view)

    def floor(self) -> Callable[[], object]:
        """A signed-in POST that reads one row and writes it."""
        Setting.objects.get_or_create(key=FLOOR_KEY)
        values = count()
        return lambda: self.player.post("/floor/", {"value": next(values)})


def game_with(items: int) -> game.Game:
    """The starter game, with its equipment repeated or cut to this many different items."""
    starter = starter_file()
    # The gear that they shoot may be cut.
    starter = replace(starter, weapons=tuple(replace(w, ammunition=None) for w in starter.weapons))
    kinds = (cycle(getattr(starter, name)) for name in ITEM_TYPES)
    mixed = (item for one_of_each in zip(*kinds, strict=False) for item in one_of_each)
    made = [replace(item, name=f"{item.name} {n}") for n, item in enumerate(islice(mixed, items))]
    lists = {name: tuple(i for i in made if type(i) is part) for name, part in ITEM_TYPES.items()}
    return replace(starter, characters=(), **lists)  # type: ignore[arg-type]


def character_in(frozen: game.Game, items: int) -> character.Character:
    """A Human with 30 abilities, and as many weapons as pieces of armor and of gear."""
    free = [a.name for a in frozen.abilities if not (a.restricted or a.disability)]
    fighting = str(frozen.weapons[0].ability)
    levels = dict.fromkeys(list(dict.fromkeys([fighting, *free]))[:ABILITIES], 1)
    assert len(levels) == ABILITIES
    weapons, armor, gear = (getattr(frozen, name)[: items // 3] for name in ITEM_TYPES)
    states = {weapons[0].name: "primary", armor[0].name: "worn"}
    states |= {spare.name: "stored" for spare in armor[1:]}  # Nobody could move under it all.
    inventory = tuple(
        character.InventoryEntry(item=item.name, state=states.get(item.name, "carried"))
        for item in (*weapons, *armor, *gear)
    )
    assert len(inventory) == items
    return character.Character(name="Wren", template="Human", abilities=levels, inventory=inventory)


def table(*, items: int = ITEMS, catalogue: int = 300, characters: int = 1) -> Table:
    """A new account's game, with characters that are all alike."""
    owner, frozen = User.objects.create_user(get_random_string(12)), game_with(catalogue)
    stored, one = add_game(frozen, owner), character_in(frozen, items)
    made = add_characters(
        stored, (replace(one, name=f"Wren {n}") for n in range(characters)), owner
    )
    ids = catalogue_of(stored).ids("abilities")
    levels = [f"abilities.{ids[name]}" for name in one.abilities]
    return Table(stored, owner, Player(owner), made[0], levels)


def rename(stored: Game) -> None:
    """So that nothing drawn or typeset for it can be used again."""
    Game.objects.filter(pk=stored.pk).update(name=new_stamp(), stamp=new_stamp())
