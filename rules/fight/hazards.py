"""Falls, sprinting, and the checks of mounted combat."""

from rules.explain import Term, Value, at_most, over
from rules.fight.positions import MISSILE
from rules.fight.strikes import HALF_SUCCESS, RESULTS, SUCCESS, Blow, Strike
from rules.names import name_key
from rules.numbers import Number, show_exact
from rules.sheet import Sheet

RIDING, HANDLING, DRIVING = "Riding", "Animal Handling", "Driving"
_ROLES = {RIDING: "riding", HANDLING: "handling", DRIVING: "driving"}
MOUNTED_CHECKS = {
    "saddle": ("Stay mounted", RIDING, 0, "Each time your mount attacks or defends."),
    "rein": ("Hold back a fighting mount", HANDLING, 0, ""),
    "rein-hurt": ("Hold back a hurt fighting mount", HANDLING, 2, ""),
    "calm": ("Keep an untrained mount from fleeing", HANDLING, 2, ""),
    "calm-hurt": ("Keep a hurt untrained mount from fleeing", HANDLING, 4, ""),
}


def fall(sheet: Sheet, metres: Number, sharpness: Number | None, thrown: bool = False) -> Strike:
    """The ground attacks with the faller's own power, and agility alone defends.

    Only one who is thrown can come through it unhurt.
    """
    height = Term(f"A fall of {show_exact(metres, 'm')}", metres)
    damage = Value("falls", [Term("Power", sheet.body.power.number), height])
    hits = (SUCCESS, HALF_SUCCESS) if thrown else tuple(RESULTS)
    blow = Blow("Fall", MISSILE, Value("falls", [height]), damage, sharpness, always_stuns=hits)
    return Strike(blow, sheet)


def easy_move(sheet: Sheet) -> Value:
    """How far one action goes on the ground before it is a sprint."""
    whole = Term("Ground movement", sheet.movement.ground.number)
    terms = [whole, over("Actions", max(1, sheet.actions.number)), over("Half", 2)]
    return Value(sheet.rules.preset, terms, "m")


def skill(sheet: Sheet, name: str) -> Term:
    """The ability that has the role or, in a game where none does, the one of the usual name."""
    # Released games and their files have these abilities without their roles.
    if _ROLES.get(name) in sheet.ratings.by_role:
        return sheet.ratings.role(_ROLES[name])
    known = next((each for each in sheet.ratings if name_key(each) == name_key(name)), name)
    return sheet.ratings.term(known)


def ram(sheet: Sheet, vehicle_agility: Number) -> Value:
    return Value("mounted", [skill(sheet, DRIVING), at_most(vehicle_agility, "Vehicle's agility")])


def closing_speed(own: Number, other: Number, same_way: bool) -> Value:
    """Movement a turn at which a charge meets its target."""
    faster = max(own, other)
    slower = min(own, other)
    terms = [Term("The faster", faster), Term("The slower", -slower if same_way else slower)]
    return Value("mounted", terms, "m", "The game master sets the damage from this.")
