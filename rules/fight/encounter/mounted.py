"""The checks of mounted combat, with the mount that is ridden."""

from rules.explain import Term
from rules.fight import hazards
from rules.fight.encounter import answers, blows, checks
from rules.fight.encounter.actions import SAME_WAY, Action
from rules.fight.encounter.table import (
    Fight,
    LogLine,
    OpenAnswer,
    Participant,
    Terms,
    Working,
    coming,
)
from rules.fight.positions import MELEE
from rules.fight.strikes import FAILURE, Blow, Strike, extended
from rules.turns import WELL

_WHEN_HURT = {"saddle": "saddle", "rein": "rein-hurt", "calm": "calm-hurt"}
_TOLD = {
    "saddle": ("stays on", "cannot stay on"),
    "rein": ("holds back", "cannot hold back"),
    "calm": ("steadies", "cannot steady"),
}


def check_for(fight: Fight, rider: Participant, action: Action) -> checks.Check:
    unhurt = coming(fight[rider.mount].who) == WELL
    return checks.mounted_check(rider.who, action.key if unhurt else _WHEN_HURT[action.key])


def check(fight: Fight, rider: Participant, action: Action, terms: Terms) -> None:
    line = checks.against_difficulty(fight, rider, check_for(fight, rider, action), terms)
    assert line.roll
    failed = line.roll.result == FAILURE
    fight.log.append(line._replace(does=_TOLD[action.key][failed], whom=fight[rider.mount], how=""))
    answers.withdraw(rider, action.key)
    if failed and action.key == answers.SADDLE:
        answers.offer(rider, OpenAnswer(answers.FALL))


def ram_no_one(fight: Fight, driver: Participant, action: Action, terms: Terms) -> None:
    assert terms.charge
    agility, own, theirs = terms.charge
    closing = hazards.closing_speed(own, theirs, SAME_WAY in terms.given)
    note = f"If it succeeds, the target hits back without a roll. {closing.note}"
    skill = hazards.ram(driver.who.sheet, agility)
    wanted = checks.Check(action.key, action.name, action.group, skill, note=note)
    checks.one_sided(
        fight, driver, driver.who, wanted, terms, Working("Closing speed", closing, (driver,))
    )


def ram(fight: Fight, driver: Participant, target: Participant, terms: Terms) -> None:
    """The rules give no rate for its damage, so the log shows the closing speed."""
    mount = fight[driver.mount]
    skill = hazards.ram(driver.who.sheet, mount.who.sheet.body.agility.number)
    defense = target.who.defense(MELEE)
    dice = fight.thrown(terms)
    strike = Strike(Blow("Ram", MELEE, skill, None), target.who.sheet, defense)
    result = strike.resolve(dice, terms.ruled).result
    own, theirs = (each.who.movement.ground.number for each in (mount, target))
    closing = hazards.closing_speed(own, theirs, SAME_WAY in terms.given)
    sums = (
        Working("Attack", extended(skill, [Term("Die", dice[0])]), (driver, mount)),
        Working("Defense", extended(defense, [Term("Die", dice[1])]), (target,)),
        Working("Closing speed", closing, (mount, target)),
    )
    aside = blows.aside_of(dice, result, terms)
    if result == FAILURE:
        fight.log.append(LogLine(driver, "fails to ram", target, aside=aside, workings=sums[:2]))
        return
    aside += "; the game master sets the damage"
    fight.log.append(LogLine(driver, "rams", target, aside=aside, workings=sums))
    for back in answers.counters(target, "", in_reach=True)[:1]:
        assert back.blow
        blows.unrolled(fight, target, "hits back at", mount, back.blow)
