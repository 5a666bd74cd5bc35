"""What must hold across a whole catalogue, and may not once two people's changes are mixed."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from rules.abilities import ROLES, Ability, modifier_refusal
from rules.editions.matching import Pairs
from rules.editions.places import NOTES, Placed, in_list, shelf_of
from rules.game import KEYED_LISTS, Game
from rules.names import free_name, name_key
from rules.parts import Rows, kinds_of
from rules.references import SHELVES
from rules.template import Template

RULED_OUT = "A private template has a modifier that a disability cannot have."


def fitted(ours: Placed, pairs: Pairs, never_disabilities: Collection[str]) -> Placed:
    """The game's entries and notes afterwards. What the game has stands, and the rest gives way."""
    return _Fitting(ours, pairs, never_disabilities).parts


class _Fitting:
    def __init__(self, ours: Placed, pairs: Pairs, never_disabilities: Collection[str]) -> None:
        self.pairs = pairs
        self.parts = ours | {own: pair.result for own, pair in pairs.items()}
        for own in never_disabilities:
            if self._brings(own, "disability") and self._is_disability(own):
                self._hinder(own, "disability", RULED_OUT)
        # What gives way goes back to an old value, which may be in the way of something else.
        while self._part_a_role() or self._fit_modifiers():
            pass
        self._free_the_names()

    def _brings(self, own: str, value: str) -> bool:
        return own in self.pairs and self.pairs[own].brings(value)

    def _is_disability(self, own: str) -> bool:
        ability = self.parts[own]
        return isinstance(ability, Ability) and ability.disability

    def _hinder(self, own: str, value: str, why: str) -> None:
        self.pairs[own].hinder(value, why)
        self.parts[own] = self.pairs[own].result

    def _give_way(self, own: str, value: str, why: str, lessened: Ability | Template) -> None:
        """The game's entry keeps its old value. A new one has none, and comes `lessened`."""
        pair = self.pairs[own]
        if pair.ours:
            self._hinder(own, value, why)
        else:
            self.parts[own] = pair.theirs = lessened
            lacking = "its role" if value == "role" else "one ability"
            pair.line.notes.append(f"It comes without {lacking}. {why}")

    def _part_a_role(self) -> bool:
        """Says whether two had one."""
        abilities = {own: each for own, each in self.parts.items() if isinstance(each, Ability)}
        first: dict[str, Ability] = {}
        for own in sorted(abilities, key=lambda own: self._brings(own, "role")):
            ability = abilities[own]
            if not ability.role:
                continue
            holder = first.setdefault(ability.role, ability)
            if holder is not ability and self._brings(own, "role"):
                why = f"{holder.name} has the role {ROLES[ability.role]} here."
                self._give_way(own, "role", why, replace(ability, role=None))
                return True
        return False

    def _fit_modifiers(self) -> bool:
        """Says whether any was one that a disability cannot have."""
        mended = False
        for own in in_list(self.parts, "templates"):
            while self._fit_a_modifier(own):
                mended = True
        return mended

    def _fit_a_modifier(self, own: str) -> bool:
        template = self.parts[own]
        assert isinstance(template, Template)
        for row in template.abilities:
            if not (refusal := modifier_refusal(self._is_disability(row.ability), row.modifier)):
                continue
            why = f"{template.name}, {self.parts[row.ability].name}: {refusal}"
            if self._brings(own, "abilities"):
                rest = tuple(each for each in template.abilities if each is not row)
                self._give_way(own, "abilities", why, replace(template, abilities=rest))
                return True
            if self._brings(row.ability, "disability"):
                self._hinder(row.ability, "disability", why)
                return True
        return False

    def _free_the_names(self) -> None:
        """None is put off by a name that another has had to make up."""
        entries = [own for own in self.parts if shelf_of(own) != NOTES]
        taken, late = defaultdict[str, set[str]](set), []
        for own in sorted(entries, key=lambda own: self._brings(own, "name")):
            key = name_key(self.parts[own].name)
            if key in taken[shelf_of(own)] and self._brings(own, "name"):
                late.append(own)
            taken[shelf_of(own)].add(key)
        for own in late:
            wanted = self.parts[own].name
            name = free_name(wanted, taken[shelf_of(own)])
            taken[shelf_of(own)].add(name_key(name))
            self.parts[own] = replace(self.parts[own], name=name)
            self.pairs[own].line.notes.append(f"The name {wanted} is taken here.")


def overfull(game: Game) -> Iterator[str]:
    for name in KEYED_LISTS:
        kind, count = kinds_of(Game)[name], len(getattr(game, name))
        if isinstance(kind, Rows) and count > kind.most:
            yield f"A game has at most {kind.most:,} {name}; this has {count:,}."
    yield from (words for _, words in game.clashes())


def misfits(game: Game) -> Iterator[str]:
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
            yield f"{other} and {each.name} would both have the role {ROLES[each.role]}."
    for template in game.templates:
        for row in template.abilities:
            if refusal := modifier_refusal(game.ability[row.ability].disability, row.modifier):
                yield f"{template.name}, {row.ability}: {refusal}"
    for part in (game.rules, *game.notes):
        yield from (words for _, words in part.clashes())
