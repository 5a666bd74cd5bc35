"""Remedies that give up a bought trait."""

from collections.abc import Iterator
from dataclasses import replace

from rules.problems import Problem
from rules.remedies.remedy import Remedy
from rules.sheet import Sheet


def drop(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    kept = tuple(name for name in sheet.character.traits if name != problem.about)
    yield Remedy(f"Give up {problem.about}", replace(sheet.character, traits=kept))
