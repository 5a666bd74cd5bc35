"""The game file's JSON Schema, made from the same fields that the reader uses."""

from typing import Any

from rules.game import Game
from rules.gamefile import FORMAT, VERSION, key_of
from rules.kinds import Kind
from rules.parts import Nested, Refs, Rows, Tally, defaults_of, file_kinds_of


def game_schema() -> dict[str, Any]:
    schema = _object(Game)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "Mano a Mano game file",
        "properties": {"format": {"const": FORMAT}, "version": {"const": VERSION}}
        | schema["properties"],
        "required": ["format", "version", *schema["required"]],
    }


def _object(part: type) -> dict[str, Any]:
    kinds = file_kinds_of(part)
    return {
        "type": "object",
        "properties": {key_of(name): _field(kind) for name, kind in kinds.items()},
        "required": [name for name in kinds if name not in defaults_of(part)],
    }


def _field(kind: Kind) -> dict[str, Any]:
    schema: dict[str, Any]
    if isinstance(kind, Nested):
        schema = _object(kind.of)
    elif isinstance(kind, Rows):
        schema = {"type": "array", "items": _object(kind.of), "maxItems": kind.most}
    elif isinstance(kind, Refs):
        schema = {"type": "array", "items": kind.schema(), "minItems": int(kind.required)}
        schema |= {"maxItems": kind.most} if kind.most else {}
    elif isinstance(kind, Tally):
        schema = {"type": "object", "additionalProperties": kind.each.schema()}
    else:
        schema = kind.schema()
    if kind.null:
        schema = {"anyOf": [schema, {"type": "null"}]}
    return {"title": kind.label} | ({"description": kind.help} if kind.help else {}) | schema
