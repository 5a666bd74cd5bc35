"""An attack, and the idle polls of a usual encounter and of the largest."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.measuring import Measurement, compare
from benchmarks.pages import idle_polls
from benchmarks.players import Attacker, OpenTab, Player, cookies_of
from benchmarks.samples import new_member, new_user, sample_game
from characters.models import Step
from characters.operations import encounters
from characters.operations.starter import starter_file
from characters.storage.copier import add_characters, add_game
from characters.storage.fights import StoredFight
from rules.campaign import MOST_COMBATANTS
from rules.character import Character
from rules.suggest.bands import make_band

USUAL = 12
LONG_LOG = 2000


def sides(size: int) -> tuple[list[Character], list[Character]]:
    """Four of the starter game's characters, against an ogre and goblins to make up the size."""
    starter = starter_file()
    party = [replace(each, id=None, rides=None) for each in starter.characters[:4]]
    goblin = Character(name="Goblin", template="Goblin", npc=True)
    band = make_band(starter, goblin, "melee", size - len(party) - 1, seed=1, budget=14)
    goblins = [replace(each, name=f"Goblin {n}") for n, each in enumerate(band.members, 1)]
    return party, [*goblins, Character(name="Ogre", template="Ogre", npc=True)]


def fight_tabs(size: int = USUAL, logged: int = 0) -> tuple[Attacker, OpenTab]:
    """A running encounter, as its game master and a player have it open."""
    master = new_user()
    game = add_game(replace(starter_file(), characters=()), master)
    member = new_member(game)
    party, foes = sides(size)
    target, *_ = add_characters(game, party, member)
    encounter = encounters.prepare(game, "The ford", master)
    stored_foes = add_characters(game, foes, master)
    fight = StoredFight(encounter)
    encounters.bring_in(fight, stored_foes, 1, hidden=False)
    encounters.start(fight)
    first = fight.save(master, "Start")
    # Pressing a button so often would take a minute.
    like = {"encounter": encounter, "lines": first.lines, "told": True, "public": True}
    Step.objects.bulk_create(Step(**like, number=first.number + 1 + n) for n in range(logged))

    url = encounter.get_absolute_url()
    key = encounter.combatants.get(character=target).key
    of_master, of_member = (Player(cookies_of(user)) for user in (master, member))
    return Attacker(of_master, url, key), OpenTab(of_member, url)


def measure() -> Iterator[Measurement]:
    usual = sample_game()
    floor = usual.floor()
    master, player = fight_tabs()
    yield idle_polls(f"An idle poll of an encounter of {USUAL}", [master, player], floor)
    largest = fight_tabs(MOST_COMBATANTS, LONG_LOG)
    work = f"An idle poll of an encounter of {MOST_COMBATANTS}, with {LONG_LOG:,} steps of log"
    yield idle_polls(work, [*largest], floor)
    work = f"An attack in an encounter of {USUAL}"
    yield compare(work, master.attack, "an edit", usual.typist().edit, most=4, rounds=60)
