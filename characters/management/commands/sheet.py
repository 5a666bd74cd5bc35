import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from characters.management.base import JsonCommand, output_path, pick
from characters.printing.mats import TRACKERS
from characters.printing.sheets import PrintOptions, character_pdf
from characters.printing.typesetter import PAPERS
from rules.kinds import Choice
from rules.report import game_report
from rules.sheet import make_sheet


class Command(JsonCommand):
    help = "Prints every sheet of a game file as JSON, or writes one character's sheet as a PDF."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a game file")
        super().add_arguments(parser)
        parser.add_argument("--character", metavar="NAME", help="whose sheet to write")
        parser.add_argument("--pdf", metavar="OUT", help="the PDF to write")
        # Not `choices`: argparse would exit with 2, and bad input exits with 1.
        parser.add_argument("--paper", metavar="|".join(PAPERS), help="a4 unless given")
        parser.add_argument("--tracker", metavar="|".join(TRACKERS), help="adds a damage tracker")
        parser.add_argument("--back-page", action="store_true", help="adds How to play")

    def handle(self, *args: Any, **options: Any) -> None:
        given = {
            key for key in ("character", "pdf", "paper", "tracker") if options[key] is not None
        }
        if not (given or options["back_page"]):
            report = game_report(self.read_game(options["file"]))
            self.give(json.dumps(report, ensure_ascii=False, indent=2), options)
            return
        if options["output"] is not None:
            raise CommandError("--output takes the JSON of every sheet. A PDF goes to --pdf OUT.")
        if not (options["character"] and options["pdf"]):
            raise CommandError("A PDF needs both --character NAME and --pdf OUT.")
        chosen = PrintOptions(
            back_page=options["back_page"],
            **{
                key: Choice(key, options=known).read(options[key])
                for key, known in (("paper", PAPERS), ("tracker", TRACKERS))
                if key in given
            },
        )
        game = self.read_game(options["file"])
        out = output_path(options["pdf"], options["file"])
        character = pick(options["character"], game.characters, "character", lambda c: c.template)
        pdf = character_pdf(make_sheet(game, character), chosen)
        out.write_bytes(pdf.data)
        self.warn(pdf.warnings)
