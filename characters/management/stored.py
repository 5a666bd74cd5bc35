"""What the import and export commands share."""

from django.core.management.base import CommandError, CommandParser

from characters.exchange.tables import is_spreadsheet
from characters.management.base import ManoCommand, pick, read_bytes
from characters.management.encoding import UNICODE, not_unicode
from characters.models import Game
from characters.operations.starter import load_starter
from rules import game
from rules.equipment import ITEM_TYPES
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile, WrongEncoding
from rules.names import listed
from rules.spelling import quoted


def game_named(name: str) -> Game:
    load_starter()
    return pick(name, Game.objects.order_by("pk"), "game", _describe)


def _describe(stored: Game) -> str:
    masters = [str(each.user) for each in stored.memberships.filter(role="master")]
    return f"run by {listed(masters) or 'site staff'}, characters: {stored.characters.count()}"


def game_to_store(path: str, encoding: str | None) -> tuple[game.Game, list[str]]:
    """As `read_game`."""
    data = read_bytes(path, pictures=True)
    try:
        return read_game(data, encoding or UNICODE)
    except BadFile as bad:
        if is_spreadsheet(data, path):
            raise CommandError("This is a spreadsheet. Use import_equipment.") from None
        if isinstance(bad, WrongEncoding) and not encoding:
            raise not_unicode(data) from None
        raise


class ListCommand(ManoCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", required=True, metavar="NAME")
        # Not `choices`: argparse would exit with 2, and bad input exits with 1.
        parser.add_argument("--kind", required=True, metavar="|".join(ITEM_TYPES))

    def listed_in(self, typed: str) -> str:
        if typed.lower() not in ITEM_TYPES:
            raise CommandError(f"--kind is {listed(ITEM_TYPES, 'or')}, not {quoted(typed)}.")
        return typed.lower()
