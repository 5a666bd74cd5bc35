from typing import Any

from django.core.management.base import CommandError, CommandParser

from characters.management.base import ManoCommand
from characters.management.encoding import add_encoding_option
from characters.management.stored import game_named, game_to_store
from characters.management.update_report import report
from characters.models import Game
from characters.operations import updates
from characters.storage.portraits import cleaned_game
from rules import game
from rules.editions.lines import OURS, THEIRS
from rules.editions.update import as_edition, changes_between
from rules.names import listed
from rules.spelling import quoted


class Command(ManoCommand):
    help = "Takes a newer edition of a setting that a stored game follows."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the game's name")
        parser.add_argument("file", help="an edition's game file")
        parser.add_argument("--theirs", action="store_true", help="settle clashes the author's way")
        parser.add_argument("--follow", action="store_true", help="begin to follow its setting")
        add_encoding_option(parser)
        parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        file, warnings = game_to_store(options["file"], options["encoding"])
        stored = game_named(options["name"])
        if file.setting and not options["follow"]:
            _check_followed(stored, file)
        plan = updates.plan(stored, file, usual=THEIRS if options["theirs"] else OURS)
        self.warn(warnings)
        if plan.is_taken:
            if changes_between(plan.edition, cleaned_game(as_edition(file))):
                self.warn(['This file differs from the one that was taken. Raise its "edition".'])
            self.stdout.write(f"{stored} already has {file.edition_title}. Nothing was changed.")
            return
        if options["dry_run"]:
            outcome = "That was a dry run: nothing was saved."
        else:
            updates.take(plan, None)
            outcome = f"{stored} now has {file.edition_title}."
        self.stdout.write("\n".join([*report(plan.update.lines), outcome]))


def _check_followed(stored: Game, file: game.Game) -> None:
    if updates.following_of(stored, file.imprint.id):
        return
    followed = listed(
        f"{name} (id {quoted(identity)})"
        for name, identity in stored.followings.values_list("name", "identity")
    )
    raise CommandError(
        f"This is an edition of {file.name} (id {quoted(file.imprint.id)}), but {stored} follows "
        + (f"another setting: {followed}." if followed else "no setting.")
        + " Nothing was changed. To begin following it, add --follow."
    )
