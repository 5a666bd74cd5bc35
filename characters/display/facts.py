"""What is known of a sheet or an item, under keys that mean the same for any other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from characters.display.brevity import worth_a_line
from characters.display.figures import Figure, figure
from characters.display.items import price_figure
from characters.display.measures import as_given
from characters.display.presentation import PLACES, Presentation, SheetLine
from characters.display.traits import TraitLine, trait_line
from rules.attacks import Attack
from rules.equipment import USUAL_WEARER, Armor, Weapon
from rules.explain import Absent, Explained, Term, Value
from rules.fight.timing import per_second
from rules.folding import alphabetical
from rules.game import Game
from rules.kinds import Amount, Count
from rules.load import Holding, item_mass
from rules.movement import MODES
from rules.names import capital, listed, name_key
from rules.numbers import Number, show, show_mass, signed
from rules.parts import Part, kinds_of
from rules.ruleset import Ruleset
from rules.sheet import Sheet

BY_THE_TURN = "turn"  # a `scale`
FIRST_ATTACK = "Main attack"
BY_NAME = ("Abilities", "Traits", "Other attacks", "Armor", "Equipment")  # sections in that order
LABELS = {"cp-total": "Spent in all", "cp-equipment": "Equipment, outside the budget"}
WEAPON_FIELDS = (
    "kind ability damage_kind sharpness power attack parry grapple reach "
    "hands size pull reload_turns shots ammunition"
)


class Fact(NamedTuple):
    label: str
    text: str
    figure: Figure | None = None  # its working
    number: Number | None = None
    scale: str = ""  # what it is counted in, where that depends on the game
    note: str = ""
    quiet: bool = False  # It takes a line only beside one that says something.
    parts: tuple["Fact", ...] = ()  # an attack's figures
    gap: str = ""  # how far it is from the one that it is set beside

    @property
    def unit(self) -> str:
        return self.figure.value.unit if self.figure else ""


Facts = dict[str, Fact]
Profile = dict[str, Facts]  # by the heading of each section


def _fact(shown: Figure, *, quiet: bool = False, scale: str = "") -> Fact:
    label = LABELS.get(shown.key, shown.label)
    return Fact(label, shown.text, shown, shown.value.number, scale, quiet=quiet)


def _words(pairs: Iterable[tuple[str, str]]) -> Facts:
    return {label: Fact(label, text) for label, text in pairs if text}


def _by_name(facts: Iterable[Fact]) -> Facts:
    return {name_key(fact.label): fact for fact in facts}


def _group(figures: list[Figure], shown: Presentation) -> Facts:
    worthy = {each.key for each in worth_a_line(figures, shown)}
    return {
        each.key: _fact(
            each, quiet=each.key not in worthy, scale=BY_THE_TURN if each.key == "actions" else ""
        )
        for each in figures
    }


def _traits(lines: Iterable[TraitLine]) -> Facts:
    notes = ((line.name, " · ".join(filter(None, [line.figures, line.idle]))) for line in lines)
    return _by_name(Fact(name, "Yes", note=note) for name, note in notes)


def _cost(label: str, coins: Number | None, rules: Ruleset) -> Facts:
    if coins is None:
        return {}
    fact = Fact(label, rules.show_coins(coins), None, coins, rules.currency, quiet=not coins)
    return {label: fact}


def sheet_profile(sheet: Sheet, *, person: bool, by_the_second: bool) -> Profile:
    """A template's untrained member is no `person`. Wounds and private notes are left out."""
    shown = Presentation(sheet)
    attacks = _attacks(shown)
    # The first comes again only where the other side has it among the rest.
    others = (each._replace(quiet=not place) for place, each in enumerate(attacks))
    return {
        "In brief": _person(shown) if person else _species(sheet),
        "Attributes": _group(shown.attributes, shown),
        "Abilities": _abilities(shown),
        "Traits": _traits(shown.all_traits),
        "Fighting": _group(shown.fighting, shown),
        FIRST_ATTACK: {"first": attacks[0]} if attacks else {},
        "Other attacks": _by_name(others),
        "Armor": _armor(sheet),
        "Movement": _speeds(shown) if by_the_second else _group(shown.movement, shown),
        "Load": _group(shown.burden, shown),
        "Equipment": _equipment(sheet),
        "Character points": _group(shown.costs, shown) if person else _price(sheet),
    }


def _person(shown: Presentation) -> Facts:
    character = shown.sheet.character
    occupations = listed(sorted(character.occupations, key=alphabetical))
    details = [("Age", character.age), ("Sex", character.sex)]
    measured = [name for name in ("height", "mass") if getattr(character, name) is not None]
    return (
        _words([("Template", character.template), ("Occupations", occupations), *details])
        | {name: _field(character, name, "body") for name in measured}
        | _cost("Coins", character.coins, shown.rules)
        | _words([("Other money", character.money)])
    )


def _species(sheet: Sheet) -> Facts:
    names = ("height", "mass", "build_range", "playable")
    fields = {name: _field(sheet.template, name, "templates") for name in names}
    return {"Template": Fact("Template", sheet.template.name, quiet=True)} | fields


def _price(sheet: Sheet) -> Facts:
    return {"cp-template": _fact(figure("cp-template", "Template", sheet.cp.template, sheet.rules))}


def _abilities(shown: Presentation) -> Facts:
    touched = {each.label for each in shown.abilities}
    modifiers = ((name, rating.modifier) for name, rating in shown.sheet.ratings.items())
    return _by_name(
        _fact(Figure("ability", name, signed(value.number), value), quiet=name not in touched)
        for name, value in modifiers
    )


def _speeds(shown: Presentation) -> Facts:
    """Where two games' turns differ in length, only these can be compared."""
    sheet = shown.sheet
    speeds = (
        figure(f"pace-{key}", MODES[key], per_second(value, sheet), sheet.rules)
        for key, value in sheet.movement._asdict().items()
    )
    return {each.key: _fact(each, quiet=each.value.number is None) for each in speeds}


def _attacks(shown: Presentation) -> list[Fact]:
    """One for each weapon, and the one in hand first."""
    lines: dict[str, SheetLine[Attack]] = {}
    for line in (*shown.attacks, *shown.each_attack):  # The first list joins those that are alike.
        lines.setdefault(line.about.name, line)
    return [_attack(line) for line in lines.values()]


def _attack(line: SheetLine[Attack]) -> Fact:
    usability, per_turn, *figures = (
        _fact(each, quiet=each.value.number is None) for each in line.figures
    )
    parts = (*figures, per_turn._replace(scale=BY_THE_TURN), usability._replace(quiet=False))
    return Fact(line.about.name, line.about.name, note=line.note, parts=parts)


def _armor(sheet: Sheet) -> Facts:
    def facts() -> Iterator[Fact]:
        for piece in sheet.armor:
            special = piece.special_label if sheet.rules.special_armor else ""
            note = ", ".join(filter(None, [f"covers {show(piece.cover)} in 6", special]))
            absorbs = _field(piece, "absorption", "armor")
            yield absorbs._replace(label=piece.name, text=f"Absorbs {absorbs.text}", note=note)

    return _by_name(facts())


def _equipment(sheet: Sheet) -> Facts:
    things = defaultdict[str, list[Holding]](list)
    for held in sheet.holdings:
        things[held.item.name].append(held)

    def fact(name: str) -> Fact:
        quantity = sum(held.quantity for held in things[name])
        places = sorted({PLACES[held.state].lower() for held in things[name]})
        return Fact(name, show(quantity), number=quantity, note=", ".join(places))

    return _by_name(map(fact, things))


def _field(part: Part, name: str, rule: str) -> Fact:
    """A value as its author gave it."""
    kind, value = kinds_of(type(part))[name], getattr(part, name)
    text = "None" if value is None else as_given(kind, value)
    if isinstance(kind, Count):  # It needs no explaining.
        return Fact(kind.label, text, number=value, quiet=not value)
    if value is None or not isinstance(kind, Amount):
        return Fact(kind.label, capital(text), quiet=value is None or value is True)
    working = Value(rule, [Term("As listed", value)], kind.unit)
    shown = Figure(f"listed-{name}", kind.label, text, working)
    return Fact(kind.label, text, shown, value, quiet=not value)


def item_profile(item: Weapon | Armor, game: Game) -> Profile:
    rules = game.rules
    price = _fact(price_figure("price", game.price_of(item), rules))
    return {
        "Figures": _weapon(item, rules) if isinstance(item, Weapon) else _piece(item, rules),
        "Traits": _traits(trait_line(game.trait[name]) for name in item.traits),
        "Price and cost": {"price": price} | _cost("Cost", item.cost, rules),
    }


def _weapon(weapon: Weapon, rules: Ruleset) -> Facts:
    strength: Explained = Absent("usability", "It has no size, so this depends on the wielder.")
    if weapon.size is not None or weapon.strength is not None:
        strength = weapon.strength_requirement(0)
    worked_out = (
        figure("max-range", "Maximum range", weapon.max_range, rules),
        figure("strength", "Strength requirement", strength, rules, none="Varies"),
        figure("mass", "Mass", item_mass(weapon, None), rules),
    )
    facts = {name: _field(weapon, name, "weapon-price") for name in WEAPON_FIELDS.split()}
    if weapon.size is None:
        facts["size"] = facts["size"]._replace(text="Any")
    if weapon.sharpness is None:
        facts["sharpness"] = facts["sharpness"]._replace(text="Stuns", quiet=False)
    return facts | {each.key: _fact(each, quiet=each.value.number is None) for each in worked_out}


def _piece(piece: Armor, rules: Ruleset) -> Facts:
    mass = _fact(figure("mass", "Mass", piece.mass_for(None), rules))
    if piece.mass is None:
        mass = mass._replace(note=f"fitted to {show_mass(USUAL_WEARER)}")
    return (
        {name: _field(piece, name, "armor") for name in ("cover", "absorption")}
        | _words([("Special", piece.special_label if rules.special_armor else "")])
        | {"hands": _field(piece, "hands", "armor"), "mass": mass}
    )
