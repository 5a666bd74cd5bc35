"""A fight between the worked examples' characters, who are known by a word of their names.

| Who | Speed | Agility | Health | Absorption | Defense | Attack and damage |
| Plain | 2 | 4 | 3 | 6 | 4 | Unarmed Strikes +4, 8, which only stuns |
| Knight | 2 | 4 | 6 | 6, mail 3 on 1 to 3 | 8 | Sword +7, 10, sharpness 1 |
| Robber | 3 | 5 | 6 | 6, cap 2 on 1 | 8 | a difficult Sword +7, 10; Knife +7, 9; bow +2, 9 |
| wolf | 3 | 5 | 6 | 5, fur 1 on 1 to 4 | 7 | Bite +7, 8, sharpness 2 |
"""

from dataclasses import replace

from rules.campaign import FOES, PARTY
from rules.character import InventoryEntry
from rules.equipment import Gear, Weapon
from rules.fight.encounter import answers, steps
from rules.fight.encounter.table import Fight, Participant, Terms
from rules.fight.spending import left
from rules.fight.state import Combatant, Play
from tests.rules.fight.arena import game, sheet

HIT, MISS = (6, 1), (1, 6)
ARMS = (
    Weapon(name="Musket", kind="gun", power=4, sharpness=0, reload_turns=9, ammunition="Shot"),
    Weapon(name="Pistol", kind="gun", shots=2),
    Weapon(name="Javelin", kind="thrown", power=1),
    Weapon(name="Light Bow", kind="bow", pull=0, ammunition="Shot"),
    Weapon(name="Heavy Bow", kind="bow", pull=2),
)


def armed(weapon, preset, quantity=1, shots=3, **options):
    """The plain human, with this in hand."""
    played = game(preset, **options)
    played = replace(played, weapons=(*played.weapons, *ARMS), gear=(Gear(name="Shot"),))
    rows = [InventoryEntry(item=weapon, state="primary", quantity=quantity)]
    rows += [InventoryEntry(item="Shot", quantity=shots)] if shots else []
    return sheet("Plain", played, inventory=tuple(rows))


class Ring(Fight):
    """Those named in `foes` are the foes. A value is a sheet, a state of play, or None."""

    def __init__(self, preset, foes=("wolf",), rolls=(3, 3), **members):
        played = game(preset) if isinstance(preset, str) else preset
        order = []
        for name, given in members.items():
            built = sheet(name.rstrip("2"), played) if isinstance(given, Play | None) else given
            who = Combatant(built, given if isinstance(given, Play) else Play())
            order.append(Participant(name, name, who, FOES if name in foes else PARTY))
        super().__init__(played.rules, order, lambda: rolls)
        self.start()

    def do(self, who, key, target=None, dice=(None, None), **terms):
        action = steps.action_named(self, self[who], key)
        steps.act(self, self[who], action, target and self[target], Terms(dice, **terms))

    def until(self, name):
        self.next_turn()
        while self.active.key != name:
            self.next_turn()

    def play(self, name):
        return self[name].who.play

    def wounds(self, name):
        return self.play(name).lasting, self.play(name).stun

    def left(self, name):
        return left(self[name].who).number

    def can(self, name):
        found = steps.open_actions(self, self[name])
        return {each.key for each in found if not steps.obstacle(self, self[name], each)}

    def offered(self, name):
        found = answers.open_answers(self, self[name])
        return [(kind, action.name, target and target.key) for kind, action, target in found]

    def last_sum(self, label):
        sums = (each for line in reversed(self.log) for each in line.workings)
        return next(each.value.number for each in sums if each.label == label)
