"""The games and characters that are measured, made from the starter game."""

from dataclasses import replace
from itertools import count, cycle, islice
from typing import NamedTuple

from django.utils.crypto import get_random_string

from benchmarks.measuring import Work
from benchmarks.players import OpenTab, Player, Typist, cookies_of
from benchmarks.yardsticks import FLOOR_KEY
from characters.exchange.export import write_list
from characters.models import Character, Game, Membership, Setting, User
from characters.operations.starter import starter_file
from characters.storage.catalogue import catalogue_of
from characters.storage.copier import add_characters, add_game
from characters.storage.record import amend
from rules import character, game
from rules.equipment import ITEM_TYPES
from rules.traits import ADJUSTABLE, MOST_TRAITS, Effect, Trait

ABILITIES = ITEMS = 30


class SampleGame(NamedTuple):
    game: Game
    master: User
    player: Player  # the game master's browser
    character: Character
    level: str  # the path of the ability for its weapon

    def typist(self) -> Typist:
        return Typist(self.player, self.character, self.level)

    def floor(self) -> Work:
        """A signed-in POST that reads one row and writes it."""
        Setting.objects.get_or_create(key=FLOOR_KEY)
        values = count()
        return lambda: self.player.post("/floor/", {"value": next(values)})

    def rename(self) -> None:
        """So that nothing drawn or typeset for it can be used again."""
        amend(self.game, self.master, {"name": get_random_string(12)})


def new_user() -> User:
    return User.objects.create_user(get_random_string(12))


def new_member(stored: Game) -> User:
    user = new_user()
    Membership.objects.create(game=stored, user=user)
    return user


def game_with(items: int) -> game.Game:
    """The starter game, with its equipment repeated or cut to this many different items."""
    starter = starter_file()
    # The gear that they shoot may be cut.
    starter = replace(starter, weapons=tuple(replace(w, ammunition=None) for w in starter.weapons))
    kinds = (cycle(getattr(starter, name)) for name in ITEM_TYPES)
    mixed = (item for one_of_each in zip(*kinds, strict=False) for item in one_of_each)
    made = [replace(item, name=f"{item.name} {n}") for n, item in enumerate(islice(mixed, items))]
    lists = {name: tuple(i for i in made if type(i) is part) for name, part in ITEM_TYPES.items()}
    unequipped = tuple(replace(each, kit=()) for each in starter.occupations)
    return replace(starter, characters=(), occupations=unequipped, **lists)  # type: ignore[arg-type]


def armory(weapons: int) -> game.Game:
    return replace(game_with(3 * weapons), armor=(), gear=())


def weapons_csv(rows: int) -> bytes:
    return write_list(armory(rows), "weapons", "csv")


def character_in(frozen: game.Game, items: int) -> character.Character:
    """A Human with 30 abilities, and as many weapons as pieces of armor and of gear."""
    free = [a.name for a in frozen.abilities if not (a.restricted or a.disability)]
    fighting = str(frozen.weapons[0].ability)
    others = [name for name in free if name != fighting]
    levels = dict.fromkeys([fighting, *others][:ABILITIES], 1)
    assert len(levels) == ABILITIES
    weapons, armor, gear = (getattr(frozen, name)[: items // 3] for name in ITEM_TYPES)
    states = {weapons[0].name: "primary", armor[0].name: "worn"}
    states |= {spare.name: "stored" for spare in armor[1:]}  # Nobody could move under it all.
    inventory = tuple(
        character.InventoryEntry(item=item.name, state=states.get(item.name, "carried"))
        for item in (*weapons, *armor, *gear)
    )
    assert len(inventory) == items
    return character.Character(
        name="Wren", template="Human", abilities=levels, inventory=inventory, coins=10_000
    )


def _with_traits(
    frozen: game.Game, one: character.Character, at_work: int
) -> tuple[game.Game, character.Character]:
    """The most that a game can have, each with an effect. The character has bought some."""
    on = [Effect(to=name, amount=1) for name in ADJUSTABLE]
    on += [Effect(ability=name, amount=1) for name in one.abilities]
    effects = islice(cycle(on), MOST_TRAITS - len(frozen.traits))
    made = [
        Trait(name=f"Knack {n}", description="It comes in handy.", effects=(effect,))
        for n, effect in enumerate(effects)
    ]
    bought = tuple(each.name for each in made[:at_work])
    return replace(frozen, traits=(*frozen.traits, *made)), replace(one, traits=bought)


def sample_game(
    *, items: int = ITEMS, catalogue: int = 300, characters: int = 1, traits: int = 0
) -> SampleGame:
    """A new account's game, with characters that are all alike."""
    master = new_user()
    frozen = game_with(catalogue)
    one = character_in(frozen, items)
    if traits:
        frozen, one = _with_traits(frozen, one, traits)
    stored = add_game(frozen, master)
    alike = (replace(one, name=f"Wren {n}") for n in range(characters))
    made = add_characters(stored, alike, master)
    ability = catalogue_of(stored).ids("abilities")[str(frozen.weapons[0].ability)]
    return SampleGame(stored, master, Player(cookies_of(master)), made[0], f"abilities.{ability}")


def party_tabs(size: int) -> list[OpenTab]:
    """A party's page, as its game master and its player have it open."""
    master = new_user()
    stored = add_game(game_with(300), master)
    member = new_member(stored)
    party = (character.Character(name=f"Wren {n}", template="Human") for n in range(size))
    add_characters(stored, party, member)
    players = [Player(cookies_of(user)) for user in (master, member)]
    return [OpenTab(player, stored.get_absolute_url()) for player in players]
