"""No silent change: what a player last saw, and how the sheet has come to differ from it."""

import json
from collections.abc import Iterator
from typing import Any

from characters.display.presentation import Presentation
from characters.models import LISTS
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc
from characters.storage.wording import in_words
from rules.character import PROBLEMS
from rules.gamefile.text import parse_json
from rules.gamefile.writer import write_part
from rules.kinds import Text
from rules.parts import Part, Ref, Refs, Rows, defaults_of, kinds_of
from rules.ruleset import Ruleset, preset_defaults

Pairs = dict[str, list[str]]  # a label, and what it was and is
Notices = dict[str, Pairs]  # the "causes" and their "effects"
ABSENT = "none"


def _without_prose(part: type, written: Doc) -> Doc:
    kept = {}
    for name, value in written.items():
        kind = kinds_of(part)[name]
        if isinstance(kind, Rows):
            kept[name] = [_without_prose(kind.of, row) for row in value]
        elif name != "retired" and not (isinstance(kind, Text) and kind.long):
            kept[name] = value
    return kept


def _input(catalogue: Catalogue, shelf: str, pk: int) -> tuple[str, Doc]:
    if (found := catalogue.memo.get((shelf, pk))) is None:
        entry: Part = catalogue.entry(shelf, pk) if pk else catalogue.rules
        listed_in = catalogue.stored[shelf][pk].model.listed_in if pk else shelf
        found = f"{listed_in}:{pk}", _without_prose(type(entry), write_part(entry))
        catalogue.memo[shelf, pk] = found
    return found


def values_of(shown: Presentation) -> dict[str, str]:
    groups = (shown.attributes, shown.fighting, shown.movement, shown.burden)
    values = {figure.label: figure.text for group in groups for figure in group}
    for _, label, text, _ in shown.costs:
        values[label if label == "Remaining" else f"{label} cost"] = text
    for _, label, text, _ in shown.abilities:
        values[f"{label} (ability)" if label in values else label] = text
    for line in shown.attacks:
        values |= {f"{line.title} {figure.label.lower()}": figure.text for figure in line.figures}
    for problem in shown.sheet.problems:
        values[f"Problem: {PROBLEMS[problem.code].lower()} {problem.about}".strip()] = "flagged"
    return values


def snapshot(catalogue: Catalogue, doc: Doc, shown: Presentation) -> Doc:
    """The inputs that a character uses, and its values, as JSON."""
    inborn = catalogue.stored["templates"][doc["template"]].doc["abilities"].values()
    used = [
        ("rules", 0),
        ("templates", doc["template"]),
        *(("abilities", row["ability"]) for row in inborn),
        *((shelf, int(pk)) for shelf in ("abilities", "occupations") for pk in doc[shelf]),
        *(("items", row["item"]) for row in doc["inventory"].values()),
    ]
    return {"inputs": dict(_input(catalogue, *each) for each in used), "values": values_of(shown)}


def _spelled_out(part: type, written: Doc, rules: Ruleset) -> Iterator[tuple[str, str]]:
    defaults = preset_defaults(written["preset"]) if part is Ruleset else defaults_of(part)
    for name, kind in kinds_of(part).items():
        label, raw = kind.label.lower(), written.get(name)
        if isinstance(kind, Rows):
            for number, row in enumerate(raw or (), 1):
                title = row.get(kind.unique) or f"requirement {number}"
                yield title, "listed"
                yield from ((f"{title} {a}", b) for a, b in _spelled_out(kind.of, row, rules))
        elif isinstance(kind, Ref):
            yield label, (", ".join(raw or ()) if isinstance(kind, Refs) else raw) or ABSENT
        else:
            value = (
                kind.read(parse_json(json.dumps(raw))) if name in written else defaults.get(name)
            )
            yield label, in_words(kind, value, rules)


def _causes(key: str, old: Doc, new: Doc, rules: Ruleset) -> Iterator[tuple[str, list[str]]]:
    listed_in = key.partition(":")[0]
    part = LISTS[listed_in].part if listed_in in LISTS else Ruleset
    was, now = (dict(_spelled_out(part, each, rules)) for each in (old, new))
    for label in was | now:
        pair = [was.get(label, ABSENT), now.get(label, ABSENT)]
        # A row that came or went is told once, not field by field.
        if pair[0] != pair[1] and ((label in was and label in now) or "listed" in pair):
            yield f"{new.get('name', 'The game’s')} {label}", pair


def effects(old: dict[str, str], new: dict[str, str]) -> Pairs:
    pairs = ((label, [old.get(label, ABSENT), new.get(label, ABSENT)]) for label in old | new)
    return {label: pair for label, pair in pairs if pair[0] != pair[1]}


def unseen(kept: Notices, seen: Doc, current: Doc, rules: Ruleset) -> Notices:
    """The notices that were kept, and whatever has changed since `seen`."""
    if not seen or seen == current:
        return kept
    causes: Pairs = {}
    for key, new in current["inputs"].items():
        if (old := seen["inputs"].get(key, new)) != new:
            causes |= dict(_causes(key, old, new, rules))
    found: dict[str, Any] = {
        "causes": causes,
        "effects": effects(seen["values"], current["values"]),
    }
    merged = {}
    for group, pairs in found.items():
        earlier = kept.get(group, {})
        both = earlier | {k: [earlier.get(k, pair)[0], pair[1]] for k, pair in pairs.items()}
        if left := {label: pair for label, pair in both.items() if pair[0] != pair[1]}:
            merged[group] = left
    return merged
