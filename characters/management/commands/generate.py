from dataclasses import replace
from typing import Any

from django.core.management.base import CommandError, CommandParser

from characters.management.base import JsonCommand, pick
from rules.character import Character
from rules.gamefile.writer import write_game
from rules.kinds import Choice, Count, Kind, Points
from rules.spelling import Refused, quoted
from rules.suggest.aims import AIMS, TRADE
from rules.suggest.bands import make_band, numbered, usual_name

MOST = 1000
# Read by kinds and not by argparse, which would exit with 2: bad input exits with 1.
KINDS: dict[str, Kind] = {
    "aim": Choice("Aim", options={aim: aim for aim in AIMS}),
    "budget": Points("Budget", least=None),
    "count": Count("Count", least=1, most=MOST),
}


class Command(JsonCommand):
    help = "Prints a game file with its characters replaced by suggested ones."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a game file")
        parser.add_argument("--template", metavar="NAME", required=True, help="their template")
        parser.add_argument("--occupation", metavar="NAME", help="their occupation")
        parser.add_argument(
            "--aim", metavar="|".join(AIMS), default=TRADE, help="trade unless given"
        )
        parser.add_argument(
            "--budget", metavar="POINTS", help="for each, which makes them the game master's"
        )
        parser.add_argument("--count", metavar="N", default=1, help=f"how many, up to {MOST}")
        parser.add_argument("--seed", metavar="N", default=0, help="another gives other characters")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        aim, budget, size = (_read(name, options[name]) for name in KINDS)
        try:
            seed = int(options["seed"])
        except ValueError:
            raise CommandError(
                f"--seed: {quoted(options['seed'])} is not a whole number."
            ) from None
        game = self.read_game(options["file"])
        template, job = pick(options["template"], game.templates, "template"), None
        if options["occupation"] is not None:
            job = pick(options["occupation"], game.occupations, "occupation")
        for entry in (template, job):
            if entry and entry.retired:
                raise CommandError(f"{entry.name} is retired, so no new character can have it.")
        recruit = Character(
            name=usual_name(template.name, job.name if job else None),
            template=template.name,
            occupations=(job.name,) if job else (),
            npc=budget is not None or not template.playable,
        )
        members, notes = make_band(game, recruit, aim, size, seed, budget)
        if size > 1:
            names = numbered(recruit.name)
            members = [replace(each, name=next(names)) for each in members]
        self.give(write_game(replace(game, characters=tuple(members), encounters=())), options)
        for note in notes:
            self.stderr.write(note, self.style.WARNING)


def _read(name: str, given: object) -> Any:
    try:
        return None if given is None else KINDS[name].read(given)
    except Refused as refusal:
        raise CommandError(f"--{name}: {refusal}") from None
