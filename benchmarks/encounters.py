"""An attack and an idle poll in an encounter of twelve, and the forecast of four against seven."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from benchmarks.measuring import Row, beside_edits, compare
from benchmarks.players import Player, seen_in
from benchmarks.samples import table
from characters.models import Step, User
from characters.operations import encounters
from characters.operations.starter import starter_file
from characters.storage.copier import add_characters, add_game
from characters.storage.fights import StoredFight
from rules.character import Character
from rules.fight.encounter.forecast import forecast
from rules.fight.state import Combatant, Play
from rules.game import Game
from rules.ruleset import PRESETS, Ruleset
from rules.sheet import make_sheet
from rules.suggest.bands import make_band

LONG_LOG = 2000


def _sides(goblins: int) -> tuple[list[Character], list[Character]]:
    starter = starter_file()
    party = [replace(each, id=None, rides=None) for each in starter.characters[:4]]
    goblin = Character(name="Goblin", template="Goblin", npc=True)
    band = make_band(starter, goblin, "melee", goblins, seed=1, budget=14).members
    return party, [*band, Character(name="Ogre", template="Ogre", npc=True)]


class Master:
    """A game master's tab, in which one goblin hits one of the party, over and over."""

    def __init__(self, user: User, logged: int = 0) -> None:
        game = add_game(replace(starter_file(), characters=()), user)
        party, foes = (add_characters(game, side, user) for side in _sides(7))
        stored = StoredFight(encounters.prepare(game, "The ford", user))
        self.party = party
        rows = encounters.bring_in(stored, [*party, *foes], 1, hidden=False)
        encounters.start(stored)
        first = stored.save(user, "Start")
        like = {"encounter": first.encounter, "lines": first.lines, "told": True, "public": True}
        Step.objects.bulk_create(Step(**like, number=first.number + 1 + n) for n in range(logged))
        self.player, self.url, self.ids = Player(user), stored.encounter.get_absolute_url(), count()
        page = self._heard(self.player.get(self.url, seen=""))
        attack = re.findall(r'value="(\S+ \S+ powerful:.*?)"', page)[0]
        self.order = {"act": "do", "value": attack, "target": rows[1].key, "overrule": "yes"}

    def _heard(self, reply: str) -> str:
        self.seen = seen_in(reply)
        return reply

    def poll(self) -> None:
        self.player.poll(self.url, self.seen)

    def attack(self) -> None:
        known = {"id": f"a-{next(self.ids)}", "seen": self.seen, "die": 6, "their_die": 1}
        assert " hits " in self._heard(self.player.post(self.url, self.order | known))


def measure() -> Iterator[Row]:
    usual = table()
    edit = usual.typist().edit
    fresh, long = Master(usual.owner), Master(usual.owner, LONG_LOG)
    yield compare(
        "An attack in an encounter of 12", fresh.attack, "an edit", edit, most=3, rounds=100
    )
    work = f"The same, with {LONG_LOG:,} steps of log"
    yield compare(work, long.attack, "an edit", edit, most=3, rounds=100)
    yield compare(
        "An idle poll of it", fresh.poll, "the floor", usual.floor(), most=1.5, rounds=300
    )
    sides, seeds = _sides(6), count()
    for preset in PRESETS:
        game = replace(starter_file(), rules=Ruleset.of(preset))

        def simulate(game: Game = game) -> None:
            party, foes = ([Combatant(make_sheet(game, c), Play()) for c in side] for side in sides)
            assert 100 * forecast((party, foes), seed=next(seeds)).margin <= 2

        work = f"A forecast of 4 against 7 to ±2 points, {game.rules.title}"
        yield beside_edits(work, simulate, edit, most=200, rounds=3)
