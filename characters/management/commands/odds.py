import json
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from characters.management.base import JsonCommand, pick
from rules.fight.loadout import in_use
from rules.fight.odds import odds_of, standing_strike
from rules.names import name_key
from rules.numbers import to_json
from rules.sheet import make_sheet


class Command(JsonCommand):
    help = "Prints one attack's exact odds as JSON, with both sides standing and unhurt."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a game file")
        parser.add_argument("attacker", help="a character in the file")
        parser.add_argument("defender", help="a character in the file")
        parser.add_argument("--weapon", required=True, help="a weapon on the attacker's sheet")
        parser.add_argument("--powerful", action="store_true", help="make a powerful attack")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        game = self.read_game(options["file"])
        attacker, defender = (
            make_sheet(
                game, pick(options[side], game.characters, "character", lambda c: c.template)
            )
            for side in ("attacker", "defender")
        )
        firsts = {name_key(attack.name): attack for attack in reversed(attacker.attacks)}
        attack = pick(options["weapon"], firsts.values(), f"weapon on {attacker.name}'s sheet")
        odds = odds_of(standing_strike(in_use(attacker, attack), defender, options["powerful"]))
        self.give(json.dumps({key: to_json(n) for key, n in asdict(odds).items()}), options)
