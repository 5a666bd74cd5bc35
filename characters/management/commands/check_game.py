import json
from typing import Any

from django.core.management.base import CommandParser

from characters.management.base import JsonCommand
from rules.flaws import flaws_of


class Command(JsonCommand):
    help = "Prints the flaws of a game file's setting as JSON. Finding some is not an error."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a game file")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        flaws = flaws_of(self.read_game(options["file"]))
        report = [{"code": each.code, "about": each.about, "words": each.words} for each in flaws]
        self.give(json.dumps(report, ensure_ascii=False, indent=2), options)
