from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from characters.exchange.export import FORMATS, list_text, write_list
from characters.management.stored import ListCommand, game_named
from characters.storage.catalogue import catalogue_of
from rules.names import listed


class Command(ListCommand):
    help = "Prints a game's equipment as CSV, or writes it as a CSV, TSV or xlsx file."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--output", metavar="FILE", help="its extension picks the format")

    def handle(self, *args: Any, **options: Any) -> None:
        listed_in = self.listed_in(options["kind"])
        game = catalogue_of(game_named(options["game"])).game_with()
        if options["output"] is None:
            self.stdout.write(list_text(game, listed_in))
            return
        output = Path(options["output"])
        format = output.suffix[1:].lower()
        if format not in FORMATS:
            raise CommandError(f"--output must end in {listed((f'.{f}' for f in FORMATS), 'or')}.")
        output.write_bytes(write_list(game, listed_in, format))
