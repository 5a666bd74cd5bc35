"""One exchange of blows for a learner: the table's own steps, with nothing kept."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import nsmallest
from math import floor
from typing import NamedTuple

from rules.fight.encounter import blows, costs, steps
from rules.fight.encounter.actions import Action
from rules.fight.encounter.repertoire import actions_of
from rules.fight.encounter.table import Fight, Participant, coming
from rules.fight.positions import OUTSIDE
from rules.fight.spending import QUICK
from rules.fight.state import Combatant, Play
from rules.fight.strikes import THROWS, Dice, Strike, StrikeOutcome
from rules.game import Game
from rules.numbers import Number, clamp, ratio
from rules.sheet import Sheet, make_sheet, untrained
from rules.template import Template
from rules.turns import is_out
from rules.verdict.style import main_attack

FOES_TRIED = 8


class Swing(NamedTuple):
    """One side's blow. It has no `strike` if that side cannot attack, nor `dice` until rolled."""

    attacker: Combatant
    target: Combatant  # as the blow leaves it
    strike: Strike | None = None
    dice: Dice | None = None
    outcome: StrikeOutcome | None = None

    @property
    def state(self) -> str:
        """The target's, once it has felt the blow."""
        return coming(self.target)


def spar(own: Sheet, foe: Sheet, throws: Sequence[Dice]) -> list[Swing]:
    """The learner's blow and then the foe's, as far as the first that has yet to be rolled."""
    left = list(throws)
    one, other = (
        Participant(key, sheet.name, Combatant(sheet, Play()))
        for key, sheet in (("own", own), ("foe", foe))
    )
    fight = Fight(own.rules, [one, other], lambda: left.pop(0), log=False)
    fight.start(sort=False)
    swings = []
    for attacker, target in ((one, other), (other, one)):
        if attacker is other and not own.rules.real_time:
            fight.next_turn()
        if not (ready := _plain_attack(attacker.who)):
            swings.append(Swing(attacker.who, target.who))
            continue
        attacker.who, action = ready
        strike = _strike(action, target.who)
        if not left:
            return [*swings, Swing(attacker.who, target.who, strike)]
        thrown = left[0]
        steps.act(fight, attacker, action, target)
        swings.append(Swing(attacker.who, target.who, strike, thrown, strike.resolve(thrown)))
    return swings


def _plain_attack(who: Combatant) -> tuple[Combatant, Action] | None:
    """A bow starts drawn."""
    if not (attack := main_attack(who.sheet)):
        return None
    if attack.weapon.kind == "bow":
        who = who.having(who.play.but(drawn=attack.name))
    action = actions_of(who)[f"{QUICK}:{attack.name}"]
    return None if costs.obstacle(who, action) else (who, action)


def _strike(action: Action, target: Combatant) -> Strike:
    assert action.blow
    return blows.set_against(action.blow, target, OUTSIDE, ())


def fitting_foe(own: Sheet, game: Game) -> Sheet:
    """The one who teaches most: each side is likely to hurt the other, and neither to be felled."""

    def unlike(template: Template) -> Number:
        """A beast with teeth is a better foe than a species that players choose, or ride."""
        powers = template.power, own.body.power.number
        tame = all(each.damage_kind == "blunt" for each in template.natural_weapons)
        return template.playable + tame + ratio(max(powers) - min(powers), 10)

    def misfit(foe: Sheet) -> Number:
        stranded = foe.movement.ground.number == 0
        return unlike(foe.template) + stranded - _lesson(own, foe) - _lesson(foe, own)

    likely = nsmallest(FOES_TRIED, (each for each in game.templates if not each.retired), unlike)
    return min((_trained(game, each, own) for each in likely), key=misfit)


def _trained(game: Game, template: Template, own: Sheet) -> Sheet:
    """Skilled enough to get a blow past the learner, as an untrained one seldom is."""
    foe = untrained(game, template)
    ready = _plain_attack(Combatant(foe, Play()))
    if not (ready and (attack := ready[1].attack) and attack.weapon.ability):
        return foe
    behind = floor(own.melee_defense.number - attack.attack.number) - 1
    levels = {attack.weapon.ability: clamp(behind, 0, game.rules.max_level)}
    return make_sheet(game, replace(foe.character, abilities=levels))


def _lesson(attacker: Sheet, target: Sheet) -> Number:
    """How much a blow has to show, from 0 to 1. A scratch shows nothing, and a wound most."""
    if not (ready := _plain_attack(Combatant(attacker, Play()))):
        return 0
    strike = _strike(ready[1], Combatant(target, Play()))
    harms = [harm for _, harm in strike.table().values() if sum(harm) > 1]
    borne = [each for each in harms if not is_out(target.health.number, sum(each), target.rules)]
    chance = min(ratio(len(borne), len(THROWS)), ratio(2, 3))
    return chance + ratio(any(each.lasting for each in borne), 4)
