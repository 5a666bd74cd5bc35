"""Reads a game file into frozen inputs, and reports every error at once with its place."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.abilities import Ability, TemplateAbility, modifier_refusal
from rules.campaign import Stash
from rules.character import Character, InventoryEntry, Picture
from rules.equipment import ITEM_TYPES, Gear
from rules.game import MOST_FOLLOWED, Enclosed, Followed, Game
from rules.gamefile import FORMAT, VERSION, key_of, links, packing
from rules.gamefile.text import USUAL_ENCODING, BadFile, BadNumber, Pairs, decode, parse_json
from rules.kinds import NAME, Count, Kind, Text
from rules.names import did_you_mean, name_key, word_key
from rules.parts import (
    Nested,
    Part,
    Ref,
    Refs,
    Rows,
    Tally,
    defaults_of,
    file_kinds_of,
    once_per_class,
)
from rules.problems import missing_limbs
from rules.ruleset import Ruleset
from rules.spelling import Refused, Spelling, quoted

MOST_MESSAGES = 200
MOST_HINTS = 20
MOST_STRAY_LIMBS = 100  # They change no number, and a file that had more was read by 1.0.0.
_FAILED: Any = object()
_NOUNS = {
    "abilities": "ability",
    "traits": "trait",
    "templates": "template",
    "occupations": "occupation",
    "items": "item",
    "gear": "gear",
}
_PLACE = Text("Place", long=True)
_DATA_ADDRESS = re.compile(r"data:image/(png|jpeg|webp);base64,[A-Za-z0-9+/]+={0,2}")


def read_game(data: bytes | str, encoding: str | None = None) -> tuple[Game, list[str]]:
    """The game in a file, and warnings about it. Raises `BadFile`."""
    if isinstance(data, str):
        data = data.encode(errors="replace")
    text, assumed = decode(data, encoding or USUAL_ENCODING, pictures=True)
    game, warnings = _read(_open_envelope(parse_json(text)))
    if assumed and not encoding:
        warnings.insert(
            0,
            f"The file is not Unicode, so it was read as {assumed}. "
            "If letters look wrong, save it as UTF-8.",
        )
    return game, warnings


def read_edition(packed: bytes) -> Game:
    """What `pack_edition` made. It may be larger than an upload, having been written out anew."""
    return _read(_open_envelope(parse_json(packing.unpack(packed).decode())))[0]


def _read_follows(address: Any) -> tuple[Followed, ...]:
    rows = parse_json(packing.enclosed_in(address))
    if type(rows) is not list or len(rows) > MOST_FOLLOWED:
        raise BadFile(packing.DAMAGED)
    return tuple(map(_read_followed, rows))


def _read_followed(row: Any) -> Followed:
    match dict(row) if isinstance(row, Pairs) else None:
        case {
            "last": Pairs() as last,
            "leads": bool(leads),
            "links": Pairs() as pairs,
            "same_pictures": list(same),
            "names": Pairs() as named,
        } if _is_edition(last):
            with suppress(Refused):
                linked = {_PLACE.read(place): _PLACE.read(own) for place, own in pairs}
                pictured = tuple(map(_PLACE.read, same))
                names = {_PLACE.read(own): _PLACE.read(name) for own, name in named}
                return Followed(_read(_open_envelope(last))[0], leads, linked, pictured, names)
    raise BadFile(packing.DAMAGED)


def _is_edition(body: Pairs) -> bool:
    return any(word_key(key) == "setting" and _is_imprint(raw) for key, raw in body)


def _is_imprint(raw: Any) -> bool:
    """Or an attempt at one."""
    return isinstance(raw, Pairs) and (
        not raw or any(word_key(key) in ("id", "edition") for key, _ in raw)
    )


def _not_ours(name: str, raw: Any) -> str:
    """Files from before there were editions may use these two keys for words of their own."""
    if name == "setting" and raw is not None and not _is_imprint(raw):
        return 'ignored: that of an edition is an object with an "id" and an "edition".'
    if name == "follows" and raw and not str(raw).startswith("data:"):
        return "ignored: this is not what a download puts here."
    return ""


def _read(body: Pairs) -> tuple[Game, list[str]]:
    if _is_edition(body):  # It follows nothing, so no edition is ever enclosed in another.
        body = Pairs(pair for pair in body if word_key(pair[0]) != "follows")
    reader = _Reader(Spelling())
    game = reader.part(Game, body, "")
    if reader.spelling.doubted:
        # A later number may have settled how an earlier one is to be read.
        reader = _Reader(reader.spelling)
        game = reader.part(Game, body, "")
    if reader.errors:
        raise BadFile(*reader.errors)
    return game, reader.warnings


def _catalogue_at(place: str) -> str:
    """What the list at this place adds its names to, if anything."""
    if place in ITEM_TYPES:
        return "items"
    return place if place in _NOUNS else ""


def _open_envelope(document: Any) -> Pairs:
    head = {word_key(key): raw for key, raw in document} if isinstance(document, Pairs) else {}
    if word_key(str(head.get("format"))) != word_key(FORMAT):
        raise BadFile(
            f'format: this is not a Mano a Mano game file, which has "format": "{FORMAT}".'
        )
    try:
        version = Count("Version", least=1).read(head.get("version"))
    except Refused:
        raise BadFile(f"version: must be {VERSION}.") from None
    if version > VERSION:
        raise BadFile(
            f"version: this file is version {version}, from a later release. "
            f"This one reads version {VERSION}; upgrade to open it."
        )
    return Pairs(
        pair for pair in document if word_key(pair[0]) not in ("format", "version", "schema")
    )


@once_per_class
def _keys_of(part: type) -> dict[str, str]:
    return {word_key(key_of(name)): name for name in file_kinds_of(part)}


class _Reader:
    """Reads lists in the order that `Game` declares them, so references only look back.

    The one exception is a weapon's ammunition, for which the names of the gear are read first.
    """

    def __init__(self, spelling: Spelling) -> None:
        self.spelling = spelling
        self.errors: list[str] = []
        self.warnings: list[str] = []
        self.rules = Ruleset()
        self.names: dict[str, dict[str, str]] = {noun: {} for noun in _NOUNS}
        self.entries: dict[tuple[str, str], Any] = {}
        self.roles: dict[str, str] = {}

    def fail(self, place: str, message: str) -> Any:
        self.errors.append(f"{place}: {message}")
        if len(self.errors) >= MOST_MESSAGES:
            raise BadFile(*self.errors, "Reading stopped here; there may be more errors.")
        return _FAILED

    def warn(self, place: str, message: str) -> None:
        if len(self.warnings) < MOST_MESSAGES:
            self.warnings.append(f"{place}: {message}")
        elif len(self.warnings) == MOST_MESSAGES:
            self.warnings.append("There are more warnings than can be listed.")

    def hint(self, name: str, names: Any) -> str:
        # Finding a near name is slow, and a file with this many slips has a deeper fault.
        return did_you_mean(name, names) if len(self.errors + self.warnings) < MOST_HINTS else ""

    def part(self, part: type[Part], raw: Any, place: str, noun: str = "") -> Any:
        if not isinstance(raw, Pairs):
            return self.fail(place, "must be an object, in { }.")
        prefix = f"{place}." if place else ""
        kinds, given = file_kinds_of(part), {}
        for key, value in raw:
            name = key if key in kinds else _keys_of(part).get(word_key(key))
            if name is None:
                self.warn(
                    prefix + quoted(key)[1:-1], f"unknown key, ignored{self.hint(key, kinds)}"
                )
            elif part is Game and (words := _not_ours(name, value)):
                self.warn(name, words)
            elif name in given:
                self.fail(prefix + key_of(name), "this key is given twice.")
            else:
                given[name] = value
        if part is Game:
            self.note_gear(given.get("gear"))
        values = {}
        for name, kind in kinds.items():
            if name in given:
                values[name] = self.value(kind, given[name], prefix + key_of(name))
            elif name not in defaults_of(part):
                values[name] = self.fail(prefix + name, "this key is required.")
        if noun and values["name"] is not _FAILED:
            self.register(noun, values["name"], prefix + "name")
        if any(value is _FAILED for value in values.values()):
            return _FAILED
        made = Ruleset.of(**values) if part is Ruleset else part(**values)
        for name, message in (*made.clashes(), *self.clashes(made)):
            self.fail(prefix + name, message)
        if noun:
            self.entries[noun, values["name"]] = made
        if isinstance(made, Ruleset):
            self.rules = made
        return self.with_limbs(made, prefix + "lost") if isinstance(made, Character) else made

    def note_gear(self, rows: Any) -> None:
        for row in rows if isinstance(rows, list) else ():
            for key, raw in row if isinstance(row, Pairs) else ():
                if word_key(key) == "name":
                    with suppress(Refused):  # It is reported in its place.
                        name = NAME.read(raw)
                        self.names["gear"].setdefault(name_key(name), name)

    def register(self, noun: str, name: str, place: str) -> None:
        if name_key(name) in self.names[noun]:
            self.fail(place, f'there is already an entry named "{name}" among the {noun}.')
        self.names[noun].setdefault(name_key(name), name)

    def clashes(self, made: Part) -> Iterator[tuple[str, str]]:
        """Faults that show only beside other entries."""
        if isinstance(made, Ability) and made.role:
            holder = self.roles.setdefault(made.role, made.name)
            if holder != made.name:
                yield "role", f'"{holder}" already has the role {made.role}.'
        elif isinstance(made, TemplateAbility):
            ability = self.entries.get(("abilities", made.ability))
            if ability and (refusal := modifier_refusal(ability.disability, made.modifier)):
                yield "modifier", refusal
        elif isinstance(made, InventoryEntry):
            item = self.item_of(made)
            if item and made.state not in item.states:
                only = "armor is worn" if made.state == "worn" else "weapons are wielded"
                yield "state", f'"{made.name}" cannot be {made.state}: only {only}.'
        elif isinstance(made, Character | Stash):
            items = [self.item_of(row) for row in made.inventory]
            if all(items):
                yield from links.in_inventory(made.inventory, items)
        elif isinstance(made, Game):
            yield from links.in_game(made)

    def item_of(self, row: InventoryEntry) -> Any:
        """None if the item has a fault of its own."""
        return self.entries.get(("items", row.item)) if row.item else Gear(name=row.write_in)

    def with_limbs(self, character: Character, place: str) -> Character:
        template = self.entries.get(("templates", character.template))
        if not (template and character.lost):
            return character
        limbs = {name_key(weapon.name): weapon.name for weapon in template.natural_weapons}
        lost = {limbs.get(name_key(name), name): number for name, number in character.lost.items()}
        strays = [name for name in lost if name_key(name) not in limbs]
        if surplus := strays[MOST_STRAY_LIMBS:]:
            words = f"{len(strays):,} of these are not limbs of {template.name}."
            self.warn(place, f"{words} Only the first {MOST_STRAY_LIMBS} of them are kept.")
            for name in surplus:
                del lost[name]
        for message in missing_limbs(template, lost):
            self.warn(place, f"{message} Kept, and flagged on the sheet.")
        return replace(character, lost=lost)

    def value(self, kind: Kind, raw: Any, place: str) -> Any:
        if isinstance(raw, BadNumber):
            if not (isinstance(kind, Text) and raw.text.isdigit()):
                return self.fail(place, str(raw))
            raw = raw.text  # An id or a key may be a long number, such as a time.
        if isinstance(kind, Enclosed):
            return self.enclosed(raw, place)
        if isinstance(kind, Nested):
            if raw is None and kind.null:
                return None
            return self.part(kind.of, Pairs() if raw is None else raw, place)
        if isinstance(kind, Rows | Refs):
            return self.several(kind, [] if raw is None else raw, place)
        if isinstance(kind, Tally):
            return self.tally(kind, Pairs() if raw is None else raw, place)
        try:
            if isinstance(kind, Ref):
                noun = "gear" if kind.gear_only else kind.to
                is_empty = kind.null and raw in (None, "")
                return None if is_empty else self.reference(noun, raw)
            if isinstance(kind, Picture):
                if raw is None or (isinstance(raw, str) and _DATA_ADDRESS.fullmatch(raw)):
                    return raw
                raise Refused("must be a PNG, JPEG or WebP image as a base64 data: address.")
            value = kind.read(raw, self.spelling)
        except Refused as refusal:
            return self.fail(place, str(refusal))
        if value is not None and (objection := kind.objection(value, self.rules)):
            self.warn(place, f"{objection} Kept, and flagged on the sheets that use it.")
        return value

    def enclosed(self, raw: Any, place: str) -> Any:
        try:
            return _read_follows(raw) if raw else ()
        except BadFile as bad:
            return self.fail(place, bad.errors[0])

    def reference(self, noun: str, raw: Any) -> str:
        name, known = NAME.read(raw), self.names[noun]
        if (key := name_key(name)) not in known:
            raise Refused(f'no {_NOUNS[noun]} "{name}"{self.hint(name, known.values())}')
        return known[key]

    def several(self, kind: Rows | Refs, raw: Any, place: str) -> Any:
        if not isinstance(raw, list) or isinstance(raw, Pairs):
            return self.fail(place, "must be a list, in [ ].")
        if isinstance(kind, Refs):
            if kind.required and not raw:
                return self.fail(place, "must name at least one.")
            if kind.most and len(raw) > kind.most:
                return self.fail(place, f"has {len(raw):,} names; the limit is {kind.most:,}.")
            one = Ref(kind.label, to=kind.to)
            rows = names = [self.value(one, each, f"{place}[{n}]") for n, each in enumerate(raw)]
        else:
            noun = _catalogue_at(place)
            if len(raw) > kind.most:
                self.fail(place, f"has {len(raw):,} entries; the limit is {kind.most:,}.")
                if noun:  # Every reference to the unread list would be a false error.
                    raise BadFile(*self.errors)
                return _FAILED
            rows = [self.part(kind.of, each, f"{place}[{n}]", noun) for n, each in enumerate(raw)]
            names = [getattr(row, kind.unique, _FAILED) for row in rows] if kind.unique else []
        self.check_unique(names, place)
        return _FAILED if any(row is _FAILED for row in rows) else tuple(rows)

    def tally(self, kind: Tally, raw: Any, place: str) -> Any:
        if not isinstance(raw, Pairs):
            return self.fail(place, "must be an object, in { }.")
        pairs = []
        for key, number in raw:
            at = f"{place}.{quoted(key)[1:-1]}"
            pairs.append((self.value(kind.key, key, at), self.value(kind.each, number, at)))
        self.check_unique([name for name, _ in pairs], place)
        if any(part is _FAILED for pair in pairs for part in pair):
            return _FAILED
        return {name: number for name, number in pairs if number}

    def check_unique(self, names: list[Any], place: str) -> None:
        seen = set()
        for name in names:
            if name is not _FAILED:
                if name_key(name) in seen:
                    self.fail(place, f'"{name}" is listed twice.')
                seen.add(name_key(name))
