"""Puts a difference into words for the history."""

from typing import Any, NamedTuple

from characters.models import Change, Character, Template, Tracked
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc, PathChange, kind_at, split
from characters.storage.frozen import TICKED
from characters.storage.mentions import limb_name
from characters.storage.play import play_words
from rules.character import INVENTORY, Adjustment, Build, InventoryEntry, Mention, Picture, Waiver
from rules.kinds import Kind, Points, Text
from rules.names import capital, listed
from rules.numbers import signed
from rules.occupation import KitItem, Requirement
from rules.parts import Ref, Refs, Rows, Tally
from rules.plans.goals import Goal
from rules.problems import waived_words
from rules.ruleset import Ruleset
from rules.traits import Effect


class Wording(NamedTuple):
    """A change as a label and two values. An addition has no `was`, and a removal no `now`."""

    label: str
    was: str
    now: str


def in_words(kind: Kind, value: Any, rules: Ruleset) -> str:
    if value is None:
        return "None"
    if isinstance(kind, Points):
        return rules.show_cp(value)
    return f"“{value}”" if isinstance(kind, Text) else kind.fine_words(value)


def _words(kind: Kind, value: Any, catalogue: Catalogue) -> str:
    if isinstance(kind, Mention) and isinstance(value, tuple):
        return catalogue.name_of(*value)
    if isinstance(kind, Refs):
        return listed((catalogue.name_of(kind.to, pk) for pk in value), "or") or "any"
    if isinstance(kind, Ref) and value is not None:
        return catalogue.name_of(kind.to, int(value))
    return in_words(kind, value, catalogue.rules)


def _row_title(rows: Rows, stored: Doc, catalogue: Catalogue) -> str:
    match row := catalogue.frozen(rows.of, stored):
        case Adjustment():
            return f"adjustment: {row.to or row.ability} {signed(row.amount)} ({row.note})"
        case Effect():
            return f"effect: {row}"
        case Waiver():
            return f"waiver: {waived_words(row, catalogue.rules)} ({row.note})"
        case Requirement():
            return f"requirement of {listed(row.any_of, 'or')}"
        case InventoryEntry():
            return row.name
        case KitItem():
            return f"{row.item} in the kit"
        case Goal():
            return f"goal: {row}"
    return str(getattr(row, rows.unique))


def describe(subject: Tracked, after: Doc, change: PathChange, catalogue: Catalogue) -> Wording:
    name, key, column = split(subject, change.path)
    field = subject.kinds()[name]
    kind = kind_at(subject, change.path)
    _, old, new = change
    label = kind.label
    if isinstance(field, Rows) and not column:
        title = _row_title(field, old or new, catalogue)
        return Wording(title, title if old else "", title if new else "")
    if column == "inside":
        title = _row_title(INVENTORY, after[name][key], catalogue)
        outer = after[name].get(str(old if new is None else new))
        where = _row_title(INVENTORY, outer, catalogue) if outer else "its container"
        return Wording(
            f"Took {title} out of {where}" if new is None else f"Put {title} in {where}", "", ""
        )
    if name == "plan" and column == "priority":
        goal = catalogue.frozen(Goal, after[name][key])
        return Wording(f"Put {goal} {'first' if new > old else 'back'} in the plan", "", "")
    if name == "plan" and column:
        before, goal = (catalogue.frozen(Goal, after[name][key] | {column: v}) for v in (old, new))
        return Wording("Goal", str(before), str(goal))
    if name == "rides":
        return Wording(f"Mounted {Character.objects.get(pk=new)}" if new else "Dismounted", "", "")
    if name == "in_play":
        return Wording("Began play" if new else "Went back to before play", "", "")
    if name == "coins":
        label = catalogue.rules.currency
    elif isinstance(field, Rows) and column != "item":
        title = _row_title(field, after[name][key], catalogue)
        label = f"{capital(title)} {label.lower()}"
    elif isinstance(kind, Picture):
        noun = label.lower() if old and new else f"a {label.lower()}"
        return Wording(noun, "the old one" if old else "", "a new one" if new else "")
    elif name in TICKED and key:
        noun = field.key.label.lower() if isinstance(field, Tally) else "trait"
        title = f"the {noun} {catalogue.name_of(TICKED[name], int(key))}"
        return Wording(title, title if old else "", title if new else "")
    elif name == ("retired" if isinstance(subject, Template) else "trashed"):
        return Wording("Moved to the trash" if new else "Restored from the trash", "", "")
    elif name == "play":
        return Wording(*play_words(key, old, new, catalogue))
    elif isinstance(field, Tally):
        if name == "lost":
            label = f"{limb_name(key, catalogue) or 'A removed limb'} lost"
        elif name == "uses_spent":
            label = f"Spent uses of {catalogue.names['traits'].get(int(key), 'a deleted trait')}"
        else:
            label = _words(field.key, key, catalogue)
        old = old or 0
        new = new or 0
    elif getattr(field, "of", None) is Build:
        label = f"{label} build"
    elif isinstance(kind, Text) and kind.long:
        return Wording(label, Change.excerpt(old), Change.excerpt(new))
    return Wording(label, _words(kind, old, catalogue), _words(kind, new, catalogue))
