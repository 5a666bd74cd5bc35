"""The game file: one JSON document for a game, a character or a template."""

FORMAT = "mano-a-mano"
VERSION = 1
_KEYS = {"inside": "in"}  # Python keeps that word for itself


def key_of(field: str) -> str:
    return _KEYS.get(field, field)
