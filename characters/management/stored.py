"""What the import and export commands share."""

from django.core.management.base import CommandError, CommandParser

from characters.management.base import ManoCommand, pick
from characters.models import Game
from characters.operations.starter import load_starter
from rules.equipment import ITEM_TYPES
from rules.names import listed
from rules.spelling import quoted


def game_named(name: str) -> Game:
    load_starter()
    return pick(name, Game.objects.order_by("pk"), "game", _describe)


def _describe(game: Game) -> str:
    masters = [str(each.user) for each in game.memberships.filter(role="master")]
    return f"run by {listed(masters) or 'site staff'}, characters: {game.characters.count()}"


class ListCommand(ManoCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", required=True, metavar="NAME")
        # Not `choices`: argparse would exit with 2, and bad input exits with 1.
        parser.add_argument("--kind", required=True, metavar="|".join(ITEM_TYPES))

    def listed_in(self, typed: str) -> str:
        if typed.lower() not in ITEM_TYPES:
            raise CommandError(f"--kind is {listed(ITEM_TYPES, 'or')}, not {quoted(typed)}.")
        return typed.lower()
