"""What a suggested build can aim at, and which aim a character already points to."""

from rules.character import WIELDED, Character
from rules.equipment import AnyWeapon, Weapon
from rules.game import Game
from rules.numbers import Number
from rules.sheet import Sheet

MELEE, MISSILE, TOUGH, TRADE = "melee", "missile", "tough", "trade"
AIMS = {MELEE: "Melee", MISSILE: "Missiles", TOUGH: "Tough", TRADE: "Trade"}
AIM_HELP = {
    MELEE: "Skill with a weapon, hand to hand.",
    MISSILE: "Shooting or throwing, from afar.",
    TOUGH: "Health and armor.",
    TRADE: "The occupation’s abilities, and breadth.",
}


def aim_of(weapon: AnyWeapon) -> str:
    return MELEE if weapon.kind == "melee" else MISSILE


def is_beast(sheet: Sheet) -> bool:
    """One with no use for trades or tailors."""
    return not sheet.template.playable and sheet.body.hands < 2


def fighting_abilities(game: Game, character: Character) -> dict[str, str]:
    """The aim of each ability that a weapon uses: that of most of its weapons."""
    lead: dict[str, int] = {}
    for weapon in (*game.weapons, *game.template[character.template].natural_weapons):
        if weapon.ability:
            lead[weapon.ability] = lead.get(weapon.ability, 0) + (weapon.kind == "melee" or -1)
    return {name: MELEE if votes >= 0 else MISSILE for name, votes in lead.items()}


def natural_aim(game: Game, character: Character) -> str:
    """What its occupations' requirements point to, or else its levels, or else its weapons."""
    fighting = fighting_abilities(game, character)
    bought = {n: v for n, v in character.abilities.items() if not game.ability[n].disability}
    by_levels = max(bought, key=lambda name: (bought[name], name in fighting), default="")
    skill: dict[str, Number] = {MELEE: 0, MISSILE: 0}
    for name in fighting.keys() & bought.keys():
        skill[fighting[name]] = max(skill[fighting[name]], bought[name])
    rows = sorted(character.inventory, key=lambda row: (row.state not in WIELDED, row.state))
    items = map(game.item_of, rows)
    by_weapon = next((aim_of(item) for item in items if isinstance(item, Weapon)), None)

    if requires := [r for name in character.occupations for r in game.occupation[name].requires]:
        # A weapon that is asked for only in passing does not make a fighter.
        highest = max(each.level for each in requires)
        martial = [r for r in requires if 2 * r.level > highest and {*r.any_of} <= fighting.keys()]
        if not martial:
            return TRADE
        allowed = {fighting[name] for name in max(martial, key=lambda each: each.level).any_of}
        return max(allowed, key=lambda aim: (skill[aim], aim == by_weapon, aim == MELEE))
    if bought.get(by_levels):
        return fighting.get(by_levels, TOUGH if game.ability[by_levels].athletic else TRADE)
    return by_weapon or TRADE
