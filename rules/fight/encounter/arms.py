"""The state of missile weapons, and weapons that leave the hand."""

from rules.character import WIELDED
from rules.equipment import AnyWeapon, Weapon
from rules.fight import rounds
from rules.fight.loadout import Taken
from rules.fight.state import Combatant, Play, count_of, counted
from rules.load import shots_in_words, shots_left
from rules.numbers import count


def reload_turns(weapon: AnyWeapon) -> int:
    return weapon.reload_turns if isinstance(weapon, Weapon) else 0


def clip(weapon: AnyWeapon) -> int:
    """The shots that it holds, if it is loaded by the round or the clip. Otherwise 0."""
    return (weapon.shots or 0) if isinstance(weapon, Weapon) and not weapon.reload_turns else 0


def supply(who: Combatant, weapon: AnyWeapon) -> int | None:
    """Its ammunition, or None if it needs none."""
    carried = shots_left(weapon, who.sheet.holdings)
    used = count_of(who.play.used, getattr(weapon, "ammunition", ""))
    return None if carried is None else max(0, carried - used)


def lacks(who: Combatant, weapon: AnyWeapon) -> int:
    """Turns of reloading, or shots from its clip."""
    return min(count_of(who.play.unloaded, weapon.name), reload_turns(weapon) or clip(weapon))


def is_empty(who: Combatant, weapon: AnyWeapon) -> bool:
    return lacks(who, weapon) >= (clip(weapon) or 1)


def readiness(who: Combatant, weapon: AnyWeapon) -> str:
    """Such as "4 in the clip, Bullet ×12"."""
    missing = lacks(who, weapon)
    words = ["drawn"] if who.play.drawn == weapon.name else []
    if clip(weapon):
        words.append(f"{clip(weapon) - missing} in the clip")
    elif reload_turns(weapon):
        words.append(f"{count(missing, 'turn')} to reload" if missing else "loaded")
    return ", ".join(filter(None, [*words, shots_in_words(weapon, supply(who, weapon))]))


def fired(who: Combatant, weapon: AnyWeapon) -> Play:
    """After a shot or a throw, hit or miss."""
    play = rounds.shot(who).but(drawn="")
    if not isinstance(weapon, Weapon):
        return play
    if weapon.ammunition and supply(who, weapon):
        play = play.but(used=counted(play.used, weapon.ammunition, 1))
    if more := reload_turns(weapon) or clip(weapon):
        missing = min(more, lacks(who, weapon) + (reload_turns(weapon) or 1))
        play = _lacking(play, weapon.name, missing)
    if weapon.kind == "thrown" and not (weapon.ammunition or weapon.reload_turns):
        play = play.but(gone=counted(play.gone, weapon.name, 1))
    return play


def _lacking(play: Play, name: str, missing: int) -> Play:
    more = missing - count_of(play.unloaded, name)
    return play.but(unloaded=counted(play.unloaded, name, more))


def loaded(who: Combatant, weapon: AnyWeapon, rounds: int) -> Play:
    """With so many more rounds in its clip, or fewer."""
    return _lacking(who.play, weapon.name, max(0, lacks(who, weapon) - rounds))


def reloaded(play: Play) -> Play:
    """After one whole turn's work."""
    unloaded = counted(play.unloaded, play.reloading, -1)
    more = count_of(unloaded, play.reloading)
    return play.but(unloaded=unloaded, reloading=play.reloading if more else "")


def held(who: Combatant) -> Weapon | None:
    """The weapon that a disarm would take."""
    names = (who.wielding(slot) for slot in WIELDED)
    weapon = who.sheet.game.item.get(next(filter(None, names), ""))
    return weapon if isinstance(weapon, Weapon) else None


def disarmed(who: Combatant, name: str, dropped: bool) -> Play:
    slot = next(slot for slot in WIELDED if who.wielding(slot) == name)
    play = rounds.wield(who, slot, "").but(drawn="", reloading="")
    gone = counted(play.gone, name, 1)
    if dropped:
        return play.but(gone=gone, dropped=counted(play.dropped, name, 1))
    taken = [weapon.name for weapon in play.taken]
    if name in taken:  # It passes on, and its owner is still without it.
        place = taken.index(name)
        return play.but(taken=play.taken[:place] + play.taken[place + 1 :])
    return play.but(gone=gone, seized=counted(play.seized, name, 1))


def picked_up(who: Combatant, name: str) -> Play:
    play = who.play
    near, gone = counted(play.dropped, name, -1), counted(play.gone, name, -1)
    return _in_a_free_hand(who.having(play.but(dropped=near, gone=gone)), name)


def seized(who: Combatant, weapon: Taken) -> Play:
    play, name = who.play, weapon.name
    if count_of(play.seized, name):  # It has won its own back.
        play = play.but(gone=counted(play.gone, name, -1), seized=counted(play.seized, name, -1))
    else:
        play = play.but(taken=(*play.taken, weapon))
    return _in_a_free_hand(who.having(play), name)


def _in_a_free_hand(who: Combatant, name: str) -> Play:
    slot = next((slot for slot in WIELDED if not who.wielding(slot)), None)
    return rounds.wield(who, slot, name) if slot and name in who.weapons_at_hand else who.play
