import json
from functools import cache
from typing import Any

from django.core.management.base import CommandError, CommandParser

from characters.management.base import JsonCommand, pick
from rules.fight.encounter.distance import DISTANCE
from rules.fight.encounter.forecast import forecast
from rules.fight.state import Combatant, Play
from rules.sheet import make_sheet
from rules.spelling import Refused

PLACES = 4


class Command(JsonCommand):
    help = "Simulates an encounter between a game file's characters, and prints how it goes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a game file")
        for side in ("party", "foes"):
            parser.add_argument(
                f"--{side}",
                nargs="+",
                action="extend",
                required=True,
                metavar="NAME",
                help="characters in the file; a name given twice is two copies",
            )
        parser.add_argument("--seed", type=int, default=0, help="the same gives the same result")
        parser.add_argument(
            "--distance", default="0", metavar="METRES", help="how far apart the sides start"
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            distance = DISTANCE.read(str(options["distance"]))
        except Refused as refusal:
            raise CommandError(f"--distance: {refusal}") from refusal
        game = self.read_game(options["file"])

        @cache
        def entered(name: str) -> Combatant:
            one = pick(name, game.characters, "character", lambda each: each.template)
            return Combatant(make_sheet(game, one), Play(lasting=one.lasting, stun=one.stun))

        party, foes = ([*map(entered, options[side])] for side in ("party", "foes"))
        result = forecast((party, foes), seed=options["seed"], distance=distance)
        keys = ("party", "foes", "undecided", "margin", "rounds", "someone_falls")
        report = {key: float(round(getattr(result, key), PLACES)) for key in keys}
        self.give(json.dumps(report | {"fights": len(result.endings)}), options)
