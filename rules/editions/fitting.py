"""What must hold across a whole catalogue, and may not once two people's changes are mixed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from rules.abilities import Ability, modifier_refusal
from rules.editions.places import NOTES, Placed, shelf_of
from rules.editions.values import Pair
from rules.game import KEYED_LISTS, Game
from rules.names import free_name, name_key
from rules.parts import Rows, kinds_of
from rules.references import SHELVES
from rules.template import Template

Pairs = dict[str, Pair]  # by the game's place


def fitted(ours: Placed, pairs: Pairs, never_disabilities: Collection[str]) -> Placed:
    """The game's entries and notes afterwards. What the game has stands, and the rest gives way."""
    parts = ours | {own: pair.result for own, pair in pairs.items()}
    while gave_way := _part_roles(parts, pairs) or _fit_modifiers(parts, pairs, never_disabilities):
        parts |= {own: pairs[own].result for own in gave_way}
    return parts | _with_free_names(parts, pairs)


def _is_new(pair: Pair | None, value: str) -> bool:
    return pair is not None and (pair.ours is None or value in pair.taken)


def _part_roles(parts: Placed, pairs: Pairs) -> list[str]:
    held = [own for own, each in parts.items() if isinstance(each, Ability) and each.role]
    holders, gave_way = dict[str, str](), []
    for own in sorted(held, key=lambda own: _is_new(pairs.get(own), "role")):
        role = parts[own].role
        if (holder := holders.setdefault(role, own)) == own:
            continue
        pair, why = pairs[own], f"{parts[holder].name} has the role {role} here."
        if pair.ours:
            pair.hinder("role", why)
        else:
            pair.theirs = replace(pair.theirs, role=None)
            pair.line.notes.append(f"It comes without its role: {why}")
        gave_way.append(own)
    return gave_way


def _fit_modifiers(parts: Placed, pairs: Pairs, never_disabilities: Collection[str]) -> list[str]:
    gave_way = []
    for ability in never_disabilities:
        if parts[ability].disability and _is_new(pairs.get(ability), "disability"):
            pairs[ability].hinder(
                "disability", "A private template has a modifier that rules it out."
            )
            gave_way.append(ability)
    for own, template in parts.items():
        for row in template.abilities if isinstance(template, Template) else ():
            if refusal := modifier_refusal(parts[row.ability].disability, row.modifier):
                why = f"{template.name}, {parts[row.ability].name}: {refusal}"
                gave_way.append(_fit_modifier(pairs, own, row.ability, why))
    return gave_way


def _fit_modifier(pairs: Pairs, template: str, ability: str, why: str) -> str:
    pair = pairs.get(template)
    if not (pair and _is_new(pair, "abilities")):
        pairs[ability].hinder("disability", why)
        return ability
    if pair.ours:
        pair.hinder("abilities", why)
    else:
        rows = tuple(row for row in pair.theirs.abilities if row.ability != ability)
        pair.theirs = replace(pair.theirs, abilities=rows)
        pair.line.notes.append(f"It comes without one ability. {why}")
    return template


def _with_free_names(parts: Placed, pairs: Pairs) -> Placed:
    """Those whose new name is taken. None is put off by a name that another has had to make up."""
    taken, late = defaultdict[str, set[str]](set), []
    for own in sorted(parts, key=lambda own: _is_new(pairs.get(own), "name")):
        if shelf_of(own) != NOTES and name_key(parts[own].name) in taken[shelf_of(own)]:
            late.append(own)
        taken[shelf_of(own)].add(name_key(parts[own].name))
    renamed = {}
    for own in late:
        name, pair = parts[own].name, pairs[own]
        renamed[own] = replace(parts[own], name=free_name(name, taken[shelf_of(own)]))
        taken[shelf_of(own)].add(name_key(renamed[own].name))
        pair.line.notes.append(f"The name {name} is taken here.")
    return renamed


def overfull(game: Game) -> Iterator[str]:
    for name in KEYED_LISTS:
        kind = kinds_of(Game)[name]
        if isinstance(kind, Rows) and len(getattr(game, name)) > kind.most:
            yield f"A game's list of {name} is limited to {kind.most:,}."
    yield from (words for _, words in game.clashes())


def misfits(game: Game, private: Iterable[Template] = ()) -> Iterator[str]:
    """Why a catalogue whose references are whole could not be stored, in words."""
    yield from overfull(game)
    names, roles = set[tuple[str, str]](), dict[str, str]()
    for listed_in, shelf in SHELVES.items():
        for entry in getattr(game, listed_in):
            if (shelf, name_key(entry.name)) in names:
                yield f"Two of the {shelf} would be named “{entry.name}”."
            names.add((shelf, name_key(entry.name)))
    for each in game.abilities:
        if each.role and (other := roles.setdefault(each.role, each.name)) != each.name:
            yield f"{other} and {each.name} would both have the role {each.role}."
    holders = [(each.name, each) for each in game.templates]
    for holder, template in [*holders, *(("A private template", each) for each in private)]:
        for row in template.abilities:
            ability = game.ability.get(row.ability)
            if ability and (refusal := modifier_refusal(ability.disability, row.modifier)):
                yield f"{holder}, {row.ability}: {refusal}"
    for part in (game.rules, *game.notes):
        yield from (words for _, words in part.clashes())
