"""The checks of mounted combat, with the mount that is ridden."""

from rules.explain import Term, Value
from rules.fight import hazards
from rules.fight.encounter import answers, blows
from rules.fight.encounter.actions import SAME_WAY, Action
from rules.fight.encounter.blows import Terms
from rules.fight.encounter.table import Fight, LogLine, OpenAnswer, Participant, Working, coming
from rules.fight.positions import MELEE
from rules.fight.strikes import FAILURE, Blow, Strike, extended, result_of
from rules.turns import WELL

# Each check's rows of `hazards.MOUNTED_CHECKS`: for a mount that is well, and for one that is hurt.
_ROWS = {"saddle": (0, 0), "rein": (1, 2), "calm": (3, 4)}
_TOLD = {
    "saddle": ("stays in the saddle of", "loses the saddle of"),
    "rein": ("holds back", "cannot hold back"),
    "calm": ("steadies", "cannot steady"),
}


def check(fight: Fight, rider: Participant, action: Action, terms: Terms) -> None:
    mount = fight[rider.mount]
    _, ability, difficulty, _ = hazards.MOUNTED_CHECKS[_ROWS[action.key][coming(mount.who) != WELL]]
    die = blows.thrown(fight, terms)[0]
    total = Value("mounted", [hazards.skill(rider.who.sheet, ability), Term("Die", die)])
    result = terms.ruled or result_of(total.number - difficulty)
    aside, sums = (
        f"{die}, needing {difficulty} in all, {result}",
        (Working(ability, total, (rider,)),),
    )
    does = _TOLD[action.key][result == FAILURE]
    fight.log.append(LogLine(rider, does, mount, aside=aside, workings=sums))
    answers.withdraw(rider, action.key)
    if (action.key, result) == (answers.SADDLE, FAILURE):
        answers.offer(rider, OpenAnswer(answers.FALL))


def ram(fight: Fight, driver: Participant, target: Participant, terms: Terms) -> None:
    """The rules give no rate for its damage, so the log shows the closing speed."""
    mount = fight[driver.mount]
    skill = hazards.ram(driver.who.sheet, mount.who.sheet.body.agility.number)
    defense, dice = target.who.defense(MELEE), blows.thrown(fight, terms)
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
