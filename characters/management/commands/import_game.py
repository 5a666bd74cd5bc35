from typing import Any

from django.core.management.base import CommandError, CommandParser

from characters.exchange.wording import imported
from characters.management.base import ManoCommand
from characters.management.encoding import add_encoding_option
from characters.management.stored import game_to_store
from characters.models import Game, User
from characters.storage.copier import add_game
from rules.kinds import Text
from rules.spelling import quoted


class Command(ManoCommand):
    help = "Stores a game file as a new game."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a game file")
        parser.add_argument("--owner", metavar="USER", help="its game master; else site staff")
        add_encoding_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        owner = None if options["owner"] is None else _user(options["owner"])
        file, warnings = game_to_store(options["file"], options["encoding"])
        self.warn([*warnings, *file.left_out.splitlines()])
        game = add_game(file, owner, origin="Imported from a file")
        if (number := Game.objects.filter(key=game.key).count()) > 1:
            self.warn([f"Another game has this name. In commands, this one is {game}#{number}."])
        self.stdout.write(imported(file))


def _user(typed: str) -> User:
    name = Text("User").read(typed)
    users = User.objects.filter(is_visitor=False)
    found = users.filter(username=name) or users.filter(username__iexact=name)
    if len(found) != 1:
        raise CommandError(f"No user is named {quoted(name)}.")
    return found[0]
