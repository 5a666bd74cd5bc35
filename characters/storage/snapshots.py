"""What a player last saw of a character: the entries that it is made of, and its figures.

Both are keyed by what they are, never by a name or a label, so that rewording changes no key.
The keys are stored: one that changes needs a migration.
"""

from typing import Any, TypedDict
from zlib import crc32

from characters.display.figures import Figure
from characters.display.presentation import ATTACK_COLUMNS
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc
from characters.storage.drafts import CharacterDraft
from rules.attacks import Attack
from rules.character import PROBLEMS
from rules.equipment import NaturalWeapon
from rules.gamefile.writer import write_part
from rules.kinds import Text
from rules.kits import kits_owed
from rules.numbers import MEASURES, show_fine
from rules.parts import Part, Ref, Rows, kinds_of
from rules.sheet import Sheet
from rules.traits import Trait

FLAGGED = "flagged"  # the value of a problem, or of a kit that waits
WORDS = "words"  # the key of a digest of a trait's description
# They change nothing for a character. A kit that has been issued stays as it was.
UNTOLD = ("retired", "portrait", "emblem", "kit", "coins")
Readings = dict[str, tuple[str, str]]  # by key, a label and a value in words


class Snapshot(TypedDict):
    inputs: dict[str, Any]  # by a key such as "weapons:7", each much as a game file has it
    figures: Readings


def snapshot_of(draft: CharacterDraft) -> Snapshot:
    doc, catalogue = draft.doc, draft.catalogue
    inborn = catalogue.stored["templates"][doc["template"]].doc["abilities"].values()
    used = [
        ("rules", 0),
        ("templates", doc["template"]),
        *(("abilities", row["ability"]) for row in inborn),
        *((shelf, int(pk)) for shelf in ("abilities", "occupations") for pk in doc[shelf]),
        *(("items", pk) for pk in draft.item_ids),
        *(("traits", catalogue.id_of("traits", name)) for name in _traits_of(draft.sheet)),
    ]
    figures = _figures(draft)
    inputs = dict(_input(catalogue, *each) for each in used)
    return {"inputs": inputs, "figures": figures | _problems(draft, inputs) | _kits(draft)}


def _traits_of(sheet: Sheet) -> list[str]:
    """At work or not."""
    of_things = (name for held in sheet.holdings for name in held.item.traits)
    return [*sheet.traits, *sheet.character.traits, *of_things]


def _input(catalogue: Catalogue, shelf: str, pk: int) -> tuple[str, Doc]:
    if (found := catalogue.memo.get((shelf, pk))) is None:
        entry: Part = catalogue.entry(shelf, pk) if pk else catalogue.rules
        listed_in = catalogue.stored[shelf][pk].model.listed_in if pk else shelf
        found = f"{listed_in}:{pk}", _written(entry, catalogue)
        catalogue.memo[shelf, pk] = found
    return found


def _written(part: Part, catalogue: Catalogue) -> Doc:
    """Without prose or picture, and with ids and row numbers, which a renaming leaves alone."""
    kept: Doc = {}
    for name, value in write_part(part).items():
        if name in UNTOLD:
            continue
        kind = kinds_of(type(part))[name]
        if isinstance(kind, Rows):
            rows = getattr(part, name)
            kept[name] = [_written(row, catalogue) | {"number": row.number} for row in rows]
        elif isinstance(kind, Ref):
            ids = catalogue.field_value(part, name)
            kept[name] = list(ids) if isinstance(ids, tuple) else ids
        elif not (isinstance(kind, Text) and kind.long):
            kept[name] = value
    if isinstance(part, Trait):  # Its words are a rule, so a change to them is told.
        kept[WORDS] = crc32(part.description.encode())
    return kept


def _figures(draft: CharacterDraft) -> Readings:
    shown = draft.presentation
    groups = (shown.attributes, shown.fighting, shown.movement, shown.burden)
    figures = {each.key: (each.label, _words(each)) for group in groups for each in group}
    for key, label, text, _ in shown.costs:
        figures[key] = label if key == "cp-remaining" else f"{label} cost", text
    figures |= {each.key: (f"{each.label}, riding", _words(each)) for each in shown.riders}
    taken = {label for label, _ in figures.values()}
    for _, name, text, _ in shown.abilities:
        key = f"abilities:{draft.catalogue.id_of('abilities', name)}"
        figures[key] = f"{name} (ability)" if name in taken else name, text
    for line in shown.each_attack:
        weapon = _weapon_key(draft, line.about)
        for column, figure in zip(("usability", *ATTACK_COLUMNS), line.figures, strict=True):
            figures[f"{weapon}:{column}"] = f"{line.title} {figure.label.lower()}", _words(figure)
    return figures


def _words(figure: Figure) -> str:
    """Not rounded for the eye, so that a small change is told too."""
    number, unit = figure.value.number, figure.value.unit
    return show_fine(number, unit) if unit in MEASURES and number is not None else figure.text


def _weapon_key(draft: CharacterDraft, attack: Attack) -> str:
    if isinstance(attack.weapon, NaturalWeapon):
        return f"templates:{draft.doc['template']}:{attack.weapon.number}"
    return f"weapons:{draft.catalogue.id_of('items', attack.name)}"


def _problems(draft: CharacterDraft, inputs: dict[str, Any]) -> Readings:
    """A problem that is about an entry is keyed by that entry."""
    problems = draft.sheet.problems
    keys = {entry.get("name"): key for key, entry in inputs.items()} if problems else {}
    return {
        f"problem:{each.code}:{keys.get(each.about, each.about)}": (
            f"Problem: {PROBLEMS[each.code].lower()} {each.about}".strip(),
            FLAGGED,
        )
        for each in problems
    }


def _kits(draft: CharacterDraft) -> Readings:
    return {
        f"occupations:{draft.catalogue.id_of('occupations', name)}:kit": (
            f"{name}’s kit, to take in the builder",
            FLAGGED,
        )
        for name in kits_owed(draft.game, draft.frozen)
    }
