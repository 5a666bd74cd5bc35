"""A trait follows its item through a fight. The plain human has agility 4 and health 3."""

from dataclasses import replace

import pytest

from rules.character import InventoryEntry
from rules.equipment import Gear, Weapon
from rules.fight import uses
from rules.fight.bouts import Duelist, bout
from rules.fight.encounter import steps
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Harm
from rules.fight.tactics import BEST
from rules.spelling import Refused
from rules.traits import Effect, Trait
from tests.rules.fight.arena import BASIC, REAL_TIME, alone, game, sheet
from tests.rules.fight.encounter.ring import HIT, MISS, Ring

NIMBLE = Trait(name="Nimble", effects=(Effect(to="agility", amount=2),))
STOUT = Trait(name="Stout", effects=(Effect(to="health", amount=4),))
VENOM = Trait(name="Venom", description="1 lasting each turn.", uses=2)
WEAPONS = (
    Weapon(name="Rapier", traits=("Nimble", "Venom")),
    Weapon(name="Dart", kind="thrown", traits=("Nimble", "Venom")),
    Weapon(name="Totem", kind="thrown", power=1, traits=("Stout",)),
    Weapon(name="Blowgun", kind="gun", ammunition="Thorn"),
)
GEAR = (Gear(name="Thorn", traits=("Nimble", "Venom")), Gear(name="Bag", holds=9))


def carrying(*rows, preset=BASIC, **choices):
    played = replace(game(preset), traits=(NIMBLE, STOUT, VENOM), weapons=WEAPONS, gear=GEAR)
    return sheet("Plain", played, inventory=rows, **choices)


def row(item, state="carried", quantity=1, **more):
    return InventoryEntry(item=item, state=state, quantity=quantity, **more)


def solo(*rows, **choices):
    return alone(Combatant(carrying(*rows, **choices), Play()))


def agility(one):
    return one.who.sheet.body.agility.number


def told(fight):
    return [line.does for line in fight.log]


def test_a_weapon_gives_its_trait_only_in_hand_and_only_once():
    fight = solo(row("Rapier"), row("Dart"))
    seen = [agility(fight.one)]
    for slot, name in (("primary", "Rapier"), ("secondary", "Dart"), ("primary", "")):
        steps.wield(fight, fight.one, slot, name)
        seen.append(agility(fight.one))
    steps.wield(fight, fight.one, "secondary", "")
    assert [*seen, agility(fight.one)] == [4, 6, 6, 6, 4]


@pytest.mark.parametrize(
    ("rows", "attack"),
    [
        ([row("Dart", "primary", 2)], "quick:Dart"),
        (
            [row("Blowgun", "primary"), row("Thorn", quantity=2), row("Thorn", "stored")],
            "quick:Blowgun",
        ),
    ],
)
def test_a_trait_leaves_with_the_last_missile_which_still_has_it(rows, attack):
    fight, seen = solo(*rows), []
    for _ in range(2):
        fight.do(attack)
        seen.append(agility(fight.one))
        assert [each.trait for each in fight.log[-1].reminders] == [VENOM]
    first, last = (line.roll.modifier.number for line in fight.log if line.roll)
    assert (seen, last) == ([6, 4], first)
    steps.use_trait(fight, fight.one, "Venom")
    assert fight.one.who.play.uses_spent == (("Venom", 1),)


def test_gear_in_a_dropped_pack_gives_nothing_until_it_is_picked_up():
    ring = Ring(BASIC, Plain=carrying(row("Bag", id="bag"), row("Thorn", inside="bag")))
    ring.do("Plain", "set-down 0")
    assert agility(ring["Plain"]) == 4
    ring.do("Plain", "lift 0")
    assert agility(ring["Plain"]) == 6


def test_a_taken_weapon_brings_traits_that_the_takers_game_does_not_have():
    ring = Ring(BASIC, ("Plain2",), Plain=None, Plain2=carrying(row("Rapier", "primary")))
    ring.do("Plain", "disarm", "Plain2", ruled="success", overruled=True)
    assert (agility(ring["Plain"]), agility(ring["Plain2"])) == (6, 4)
    ring.end()
    assert (agility(ring["Plain"]), agility(ring["Plain2"])) == (4, 6)


@pytest.mark.parametrize("how", ["put away", "thrown", "disarmed"])
def test_one_whom_only_a_trait_kept_up_is_out_without_it(how):
    ring = Ring(BASIC, Plain=carrying(row("Totem", "primary")), wolf=None)
    one = ring["Plain"]
    one.who = one.who.having(one.who.play.but(lasting=6))
    if how == "put away":
        steps.wield(ring, one, "primary", "")
    elif how == "thrown":
        ring.do("Plain", "quick:Totem", "wolf", MISS, overruled=True)
    else:
        ring.do("wolf", "disarm", "Plain", ruled="half success", overruled=True)
    assert one.who.out
    assert told(ring).count("is out") == 1


def test_on_the_clock_a_thrown_weapon_takes_its_trait_along():
    thrower = carrying(row("Totem", "primary"), preset=REAL_TIME)
    foe = sheet("Plain", REAL_TIME, inventory=())
    one = Duelist(thrower, foe, BEST)
    assert one.fighter.sheet.health.number == 7
    bout(one, Duelist(foe, thrower, BEST), lambda: MISS, distance=3)
    assert one.fighter.sheet.health.number == 3


def test_only_a_hit_with_the_weapon_reminds_of_its_words():
    ring = Ring(BASIC, Plain=carrying(row("Rapier", "primary")), wolf=None)
    for key, dice in (("Rapier", MISS), ("Unarmed Strikes", HIT), ("Rapier", HIT)):
        ring.do("Plain", f"quick:{key}", "wolf", dice, overruled=True)
    assert [line.reminders for line in ring.log if line.workings] == [(), (), ((VENOM, 2),)]


def test_uses_outlast_a_sheathing_and_the_fight_and_change_no_number():
    fight = solo(row("Rapier", "primary"))
    before = fight.one.who.sheet
    for _ in range(2):
        steps.use_trait(fight, fight.one, "Venom")
    assert fight.one.who.sheet is before
    steps.wield(fight, fight.one, "primary", "")
    with pytest.raises(Refused, match="not at work"):
        steps.use_trait(fight, fight.one, "Venom")
    steps.wound(fight, fight.one, Harm(stun=1), healing=False)
    fight.end()
    fight.start()
    with pytest.raises(Refused, match="no uses left"):
        steps.use_trait(fight, fight.one, "Venom")
    with pytest.raises(Refused, match="no limit"):
        steps.use_trait(fight, fight.one, "Nimble")
    steps.restore_uses(fight, fight.one, "Venom")
    assert fight.one.who.play.uses_spent == ()


def test_uses_left_are_never_below_none():
    assert [uses.uses_left(VENOM, {"Venom": n}) for n in (0, 2, 9)] == [2, 0, 0]
