"""Columns that give a third back as a third."""

import json
from fractions import Fraction
from typing import Any

from django.db import models

from rules.numbers import exact

_TAG = "$fraction"


class FractionField(models.Field):
    """An exact number, kept as text such as "1/3". NULL is None. The database cannot sort it."""

    empty_strings_allowed = False

    def get_internal_type(self) -> str:
        return "TextField"

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            return exact(Fraction(value)) if "/" in value or "." in value else int(value)
        return value

    def from_db_value(self, value: Any, *_: Any) -> Any:
        return self.to_python(value)

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, float):
            raise TypeError(f"{self.name} takes exact numbers, not the float {value}.")
        return None if value is None else str(self.to_python(value))


def _tagged(value: Any) -> Any:
    if not isinstance(value, Fraction):
        raise TypeError(f"Cannot store {value!r}.")
    return {_TAG: str(value)}


def _untagged(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_untagged, value))
    if isinstance(value, dict):
        if isinstance(value.get(_TAG), str):
            return exact(Fraction(value[_TAG]))
        return {key: _untagged(each) for key, each in value.items()}
    return value


class ExactJSONField(models.Field):
    """JSON that may hold fractions. Lists come back as tuples, and keys in their order."""

    empty_strings_allowed = False

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: Any, *_: Any) -> Any:
        return None if value is None else _untagged(json.loads(value))

    def get_prep_value(self, value: Any) -> Any:
        return None if value is None else json.dumps(value, default=_tagged, ensure_ascii=False)
