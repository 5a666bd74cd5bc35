from typing import Any

from django.core.management.base import CommandParser

from characters.exchange.gathering import game_file
from characters.management.base import JsonCommand
from characters.management.stored import game_named
from rules.gamefile.limits import beyond_limits
from rules.gamefile.writer import write_game


class Command(JsonCommand):
    help = "Prints a stored game as a game file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the game's name")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        game = game_file(game_named(options["name"]), None)
        text = write_game(game)
        printed = self.give(text, options)
        if reasons := beyond_limits(game, text.encode()):
            self.warn([f"This file is too large to import whole. {' '.join(reasons)}"])
        elif beyond_limits(game, printed):
            self.warn(["This file is too large to import whole. With --output it is small enough."])
