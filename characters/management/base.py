"""What every command shares: plain errors, UTF-8 output, and finding things by name."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Protocol, TypeVar

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rules.game import Game
from rules.gamefile import reader
from rules.gamefile.text import MOST_BYTES, MOST_WITH_PICTURES, BadFile, check_size
from rules.names import did_you_mean, loose_key, name_key
from rules.spelling import Refused, quoted

_NUMBERED = re.compile(r"(.*)#\s*([0-9]{1,9})\s*", re.DOTALL)
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


class HasName(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=HasName)


class ManoCommand(BaseCommand):
    requires_system_checks = []

    def run_from_argv(self, argv: list[str]) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (BadFile, Refused) as error:
            raise CommandError(error) from error
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise CommandError(f"{place}{error.strerror or error}") from error

    def warn(self, warnings: Iterable[str]) -> None:
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)

    def read_game(self, path: str | Path) -> Game:
        game, warnings = reader.read_game(read_bytes(path, pictures=True))
        self.warn(warnings)
        return game


class JsonCommand(ManoCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--output", metavar="FILE", help="write the JSON there, as UTF-8")

    def give(self, text: str, options: dict[str, Any]) -> bytes:
        """Writes or prints the JSON, and returns it as it went."""
        text = text.rstrip() + "\n"
        if options["output"] is not None:
            output_path(options["output"], options.get("file")).write_bytes(text.encode())
        else:
            # Windows PowerShell re-encodes what is redirected, and only ASCII comes through whole.
            text = _BEYOND_ASCII.sub(lambda letters: json.dumps(letters[0])[1:-1], text)
            self.stdout.write(text)
        return text.encode()


def output_path(name: str, game_file: str | None) -> Path:
    path = Path(name)
    if game_file and path.exists() and path.samefile(game_file):
        raise CommandError(f"{path} is the game file. Give the output another name.")
    return path


def read_bytes(path: str | Path, *, pictures: bool = False) -> bytes:
    """A file's contents. One over the size limit is refused without reading the rest."""
    with open(path, "rb") as file:
        data = file.read((MOST_WITH_PICTURES if pictures else MOST_BYTES) + 1)
    check_size(data, pictures=pictures)
    return data


def pick(
    name: str, candidates: Iterable[T], noun: str, describe: Callable[[T], str] | None = None
) -> T:
    """The candidate with this name, or with `NAME#2` the second of several.

    `describe` tells namesakes apart in the list that an ambiguous name gets.
    """
    namesakes: dict[str, list[T]] = {}
    for candidate in candidates:
        namesakes.setdefault(name_key(candidate.name), []).append(candidate)

    def named(typed: str) -> list[T]:
        alike = (
            group for group in namesakes.values() if loose_key(group[0].name) == loose_key(typed)
        )
        return namesakes.get(name_key(typed)) or [each for group in alike for each in group]

    found, number = named(name), None
    if not found and (numbered := _NUMBERED.fullmatch(name)):
        found = named(numbered[1])
        number = int(numbered[2])
    if not found:
        hint = did_you_mean(name, [group[0].name for group in namesakes.values()])
        raise CommandError(f"No {noun} is named {quoted(name)}{hint or '.'}")
    if number is None and len(found) == 1:
        return found[0]
    if number is not None and 1 <= number <= len(found):
        return found[number - 1]
    lines = [
        f"  {each.name}#{place}" + (f"  ({describe(each)})" if describe else "")
        for place, each in enumerate(found, 1)
    ]
    trouble = "More than one" if number is None else "No"
    raise CommandError("\n".join([f"{trouble} {noun} is named {quoted(name)}. Pick one:", *lines]))
