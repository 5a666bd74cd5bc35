"""Writes frozen inputs as a game file. Values at their default are left out."""

import json
from typing import Any

from rules.game import Enclosed, Followed, Game
from rules.gamefile import FORMAT, VERSION, key_of, packing
from rules.kinds import Kind
from rules.parts import Nested, Part, Refs, Rows, Tally, defaults_of, file_kinds_of
from rules.ruleset import Ruleset, preset_defaults

_ALWAYS = (
    "rules",
    "abilities",
    "templates",
    "occupations",
    "weapons",
    "armor",
    "gear",
    "characters",
)


def write_game(game: Game) -> str:
    return json.dumps(_document(game), ensure_ascii=False, indent=1) + "\n"


def _document(game: Game) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION} | write_part(game)


def _enclosed(follows: tuple[Followed, ...]) -> str:
    rows = [
        each._asdict()
        | {"last": _document(each.last)}
        | {"links": dict(sorted(each.links.items())), "names": dict(sorted(each.names.items()))}
        for each in follows
    ]
    return packing.enclose(json.dumps(rows, ensure_ascii=False, separators=(",", ":")))


def pack_edition(edition: Game) -> bytes:
    return packing.pack(write_game(edition))


def write_part(part: Part) -> dict[str, Any]:
    defaults = defaults_of(type(part))
    if isinstance(part, Ruleset):
        defaults = preset_defaults(part.preset) | {"preset": None}
    elif isinstance(part, Game):
        defaults = {name: value for name, value in defaults.items() if name not in _ALWAYS}
    values = ((name, kind, getattr(part, name)) for name, kind in file_kinds_of(type(part)).items())
    return {
        key_of(name): _write(kind, value)
        for name, kind, value in values
        if name not in defaults or value != defaults[name]
    }


def _write(kind: Kind, value: Any) -> Any:
    if value is None:
        return None
    if isinstance(kind, Enclosed):
        return _enclosed(value)
    if isinstance(kind, Nested):
        return write_part(value)
    if isinstance(kind, Rows):
        return [write_part(row) for row in value]
    if isinstance(kind, Tally):
        return {name: kind.each.write(number) for name, number in value.items()}
    return list(value) if isinstance(kind, Refs) else kind.write(value)
