"""Characters as an edition holds them, and how they differ from one edition to the next."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.character import STATES, Character, InventoryEntry, Waiver
from rules.differences import NONE, Difference, differences
from rules.editions.lines import ADDED, CHANGED, Line, Offer
from rules.editions.places import by_name, by_place
from rules.editions.values import differing
from rules.game import Game
from rules.numbers import show, show_mass
from rules.problems import waived_words
from rules.references import references_in, renamed
from rules.ruleset import Ruleset

REMOVED = "removed"
NOTE = "As published"  # in place of what a game master wrote on a waiver or an adjustment
# A field that is not named here stays behind, so a new one is private until someone decides.
_GOES = (
    *("name", "description", "age", "sex", "portrait", "npc"),
    *("template", "abilities", "occupations", "traits", "earned", "in_play", "kits"),
    *("build", "speed_bonus", "reach_change", "mass", "height", "coins", "money"),
)
_ROW_GOES = ("item", "write_in", "mass", "quantity", "state", "id", "inside", "found")


def ready_made(character: Character, key: str) -> Character:
    """Its build and equipment: unhurt, on foot, and without anything that was noted on it."""
    rows = ({name: getattr(row, name) for name in _ROW_GOES} for row in character.inventory)
    return Character(
        **{name: getattr(character, name) for name in _GOES},
        id=key,
        inventory=tuple(InventoryEntry(**row) for row in rows),
        adjustments=tuple(replace(each, note=NOTE) for each in character.adjustments),
        waivers=tuple(replace(each, note=NOTE) for each in character.waivers),
    )


def carried_over(last: Game, game: Game) -> dict[str, Character | None]:
    """By id, the last edition's, with entries under their present names.

    None for one that is made of something which the game no longer has.
    """
    now = {place: each.name for place, each in by_place(game)}
    names = {name: now[place] for name, place in by_name(last).items() if place in now}

    def carried(character: Character) -> Character | None:
        if not references_in(character) <= names.keys():
            return None
        return renamed(character, lambda shelf, name: names[shelf, name])

    return {each.id or "": carried(each) for each in last.characters}


def ready_made_changes(last: Game, edition: Game) -> Iterator[Line]:
    known, carried = last.character_with_id, carried_over(last, edition)
    for new in edition.characters:
        if new.id not in known:
            yield _line(new, ADDED)
            continue
        old = carried[new.id or ""] or known[new.id]
        if differing(old, new):
            words = tuple(_differences(old, new, edition.rules))
            offer = Offer(f"characters:{new.id}#", "", False, True, words=words)
            yield replace(_line(new, CHANGED), offers=[offer])
    for old in last.characters:
        if old.id not in edition.character_with_id:
            yield _line(old, REMOVED)


def _line(character: Character, what: str) -> Line:
    return Line(f"characters:{character.id}", what, character.name)


def _differences(old: Character, new: Character, rules: Ruleset) -> Iterator[Difference]:
    def waived(waivers: Iterable[Waiver]) -> Iterator[str]:
        return (waived_words(each, rules) for each in waivers)

    yield from differences(old, new, rules, ("build", "abilities", "inventory", "waivers"))
    yield from differences(old.build, new.build, rules)
    for name in {**old.abilities, **new.abilities}:
        was, now = (each.abilities.get(name, 0) for each in (old, new))
        if was != now:
            yield Difference(f"Levels in {name}", show(was), show(now))
    yield from _unlike("Equipment", _equipment(old), _equipment(new))
    yield from _unlike("Waivers", waived(old.waivers), waived(new.waivers))


def _equipment(character: Character) -> Iterator[str]:
    containers = {row.id: row.name for row in character.inventory}
    for row in character.inventory:
        where = f"in {containers[row.inside]}" if row.inside else STATES[row.state].lower()
        mass = f", {show_mass(row.mass)}" if row.write_in else ""
        yield f"{row.title} ({where}{mass}{', found' * row.found})"


def _unlike(label: str, old: Iterable[str], new: Iterable[str]) -> Iterator[Difference]:
    had, has = Counter(old), Counter(new)
    if had != has:
        gone, come = ("; ".join(each.elements()) or NONE for each in (had - has, has - had))
        yield Difference(label, gone, come)
