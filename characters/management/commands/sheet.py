import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from characters.management.base import ManoCommand, pick
from characters.printing.mats import TRACKERS
from characters.printing.sheets import PrintOptions, character_pdf
from characters.printing.typesetter import PAPERS
from rules.kinds import Choice
from rules.report import game_report
from rules.sheet import make_sheet


class Command(ManoCommand):
    help = "Prints every sheet of a game file as JSON, or writes one character's sheet as a PDF."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a game file")
        parser.add_argument("--character", metavar="NAME", help="whose sheet to write")
        parser.add_argument("--pdf", metavar="OUT", help="the PDF to write")
        # Not `choices`: argparse would exit with 2, and bad input exits with 1.
        parser.add_argument("--paper", metavar="|".join(PAPERS), help="a4 unless given")
        parser.add_argument("--tracker", metavar="|".join(TRACKERS), help="adds a damage tracker")

    def handle(self, *args: Any, **options: Any) -> None:
        given = {
            key for key in ("character", "pdf", "paper", "tracker") if options[key] is not None
        }
        if not given:
            report = game_report(self.read_game(options["file"]))
            self.stdout.write(json.dumps(report, ensure_ascii=False, indent=2))
            return
        if not (options["character"] and options["pdf"]):
            raise CommandError("A PDF needs both --character NAME and --pdf OUT.")
        chosen = PrintOptions(
            **{
                key: Choice(key, options=known).read(options[key])
                for key, known in (("paper", PAPERS), ("tracker", TRACKERS))
                if key in given
            }
        )
        game, out = self.read_game(options["file"]), Path(options["pdf"])
        if out.exists() and out.samefile(options["file"]):
            raise CommandError(f"{out} is the game file. Give the PDF another name.")
        character = pick(options["character"], game.characters, "character", lambda c: c.template)
        pdf = character_pdf(make_sheet(game, character), chosen)
        out.write_bytes(pdf.data)
        self.warn(pdf.notices)
