"""A template or a character as text to paste into a forum or a wiki."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from characters.display.figures import Figure
from characters.display.presentation import ATTACK_COLUMNS, Presentation
from characters.display.traits import TraitLine, trait_line
from rules.equipment import BONUS_PRICES, NaturalArmor, NaturalWeapon
from rules.explain import Term
from rules.game import Game
from rules.numbers import show, show_in, signed
from rules.parts import kinds_of
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from rules.template import Template

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]")


class Grid(NamedTuple):
    """Its first `words` columns are text, and the rest numbers."""

    words: int
    rows: Sequence[Sequence[str]]  # the headings first


class StatBlock(NamedTuple):
    title: str
    facts: list[tuple[str, str]]
    grids: list[Grid]  # the last is the bill, which ends with the total

    @property
    def text(self) -> str:
        facts = "\n".join([self.title, *(f"{label}: {text}" for label, text in self.facts)])
        *grids, bill = (list(map("  ".join, _padded(grid))) for grid in self.grids)
        bill.insert(-1, "-" * _width(bill[0]))
        return "\n\n".join([facts, *map("\n".join, [*grids, bill])]) + "\n"

    @property
    def markdown(self) -> str:
        facts = "\n".join(f"- **{label}:** {_escaped(text)}" for label, text in self.facts)
        tables = [_markdown_table(grid, total=grid is self.grids[-1]) for grid in self.grids]
        return "\n\n".join(filter(None, [f"### {_escaped(self.title)}", facts, *tables])) + "\n"


def template_block(game: Game, template: Template) -> StatBlock:
    kinds = kinds_of(Template)
    facts = [
        (kinds[name].label, kinds[name].words(value))
        for name in ("mass", "height")
        if (value := getattr(template, name))
    ]
    facts += (_trait(trait_line(game.trait[name])) for name in template.traits)
    details = {
        f"{row.ability} {signed(row.modifier)}": f"at most {show(row.limit)} more"
        for row in template.abilities
        if row.limit is not None
    }
    price = game.price_of(template)
    limbs = [*map(_weapon, template.natural_weapons), "", *map(_armor, template.natural_armor)]
    # The price ends with the natural weapons, the hands, the natural armor and the traits.
    last = limbs + ["trait"] * len(template.traits)
    notes = [details.get(term.label, "") for term in price.terms[: -len(last)]] + last
    bill = _bill(zip(price.terms, notes, strict=True), Term("Total", price.number), game.rules)
    return StatBlock(template.name, facts, [bill])


def character_block(sheet: Sheet) -> StatBlock:
    shown, cp = Presentation(sheet), sheet.cp
    facts = {
        "Template": sheet.template.name,
        "Occupations": ", ".join(sheet.character.occupations),
        **dict(shown.details),
        "Attributes": _run(shown.attributes),
        "Abilities": _run(shown.abilities),
        "Fighting": _run(shown.fighting),
        "Movement": _run(each for each in shown.movement if each.value.number is not None),
        "Burden": _run(shown.burden),
        "Armor": "; ".join(f"{piece.name} ({_armor(piece)})" for piece in sheet.armor),
        "Equipment": "; ".join(f"{line.title} ({line.note})" for line in shown.equipment),
    }
    attacks = [(line.title, *(each.text for each in line.figures)) for line in shown.attacks]
    grids = [Grid(2, [("Weapon", "Use", *ATTACK_COLUMNS.values()), *attacks])] if attacks else []
    lines = [(Term(sheet.template.name, cp.template.number), "template")]
    for note, value in (
        ("ability", cp.abilities),
        ("disability", cp.disabilities),
        ("body", cp.body),
        ("trait", cp.traits),
    ):
        lines += [(term, note) for term in value.terms]
    grids.append(_bill(lines, Term("Total", cp.total.number), sheet.rules))
    traits = map(_trait, shown.all_traits)
    return StatBlock(sheet.name, [*(fact for fact in facts.items() if fact[1]), *traits], grids)


def _trait(line: TraitLine) -> tuple[str, str]:
    """On one line, so that nothing in its words can start a heading or a list."""
    notes = "; ".join(filter(None, [line.source, line.idle, line.figures]))
    name = f"{line.name} ({notes})" if notes else line.name
    words = " ".join(line.words.split())
    return "Trait", f"{name}. {words}" if words else name


def _bill(lines: Iterable[tuple[Term, str]], total: Term, rules: Ruleset) -> Grid:
    rows = [(term.label, note, show(rules.cp(term.amount))) for term, note in (*lines, (total, ""))]
    return Grid(2, [("Part", "Notes", "CP"), *rows])


def _run(figures: Iterable[Figure]) -> str:
    return ", ".join(f"{each.label} {each.text}" for each in figures)


def _weapon(weapon: NaturalWeapon) -> str:
    notes = [
        f"×{weapon.quantity}" if weapon.quantity > 1 else "",
        weapon.kind if weapon.kind != "melee" else "",
        f"reach {show_in(weapon.reach, 'm')}",
        "" if weapon.sharpness is None else f"sharpness {show(weapon.sharpness)}",
        weapon.damage_kind if weapon.damage_kind != "blunt" else "",
        *(f"{name} {signed(bonus)}" for name in BONUS_PRICES if (bonus := getattr(weapon, name))),
        "" if weapon.dexterity is None else f"dexterity {show(weapon.dexterity)}",
    ]
    return ", ".join(filter(None, notes))


def _armor(armor: NaturalArmor) -> str:
    notes = [f"cover {show(armor.cover)}", f"absorption {show(armor.absorption)}"]
    return ", ".join(filter(None, [*notes, armor.special_label]))


def _width(text: str) -> int:
    """In a fixed-width font, where an accent takes no room and 龍 takes two."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )


def _padded(grid: Grid, least: int = 0) -> list[list[str]]:
    widths = [max(least, *map(_width, column)) for column in zip(*grid.rows, strict=True)]

    def pad(column: int, cell: str) -> str:
        gap = " " * (widths[column] - _width(cell))
        return cell + gap if column < grid.words else gap + cell

    return [[pad(column, cell) for column, cell in enumerate(row)] for row in grid.rows]


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda match: f"\\{match[0]}", text)


def _markdown_table(grid: Grid, total: bool) -> str:
    cells = [[_escaped(cell) for cell in row] for row in grid.rows]
    if total:
        cells[-1] = [cell and f"**{cell}**" for cell in cells[-1]]
    head, *body = _padded(Grid(grid.words, cells), least=4)
    rule = ["-" * (len(cell) - 1) + "-:"[n >= grid.words] for n, cell in enumerate(head)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))
