from typing import Any

from django.core.management.base import CommandError, CommandParser

from characters.exchange.coins import coin_key
from characters.exchange.questions import Reading, key_of
from characters.exchange.storing import holders, plan_for, store_list
from characters.management.base import read_bytes
from characters.management.encoding import UNICODE, add_encoding_option, not_unicode
from characters.management.stored import ListCommand, game_named
from rules.gamefile.text import BadFile
from rules.names import listed
from rules.spelling import quoted


def _worths(options: list[str]) -> dict[str, str]:
    """As the answers that a preview would be given."""
    answers = {}
    for option in options:
        coin, _, worth = option.partition("=")
        if not (coin_key(coin) and worth.strip()):
            raise CommandError(
                f"--coin takes a name and a worth, like sp=0.1, not {quoted(option)}."
            )
        answers[key_of("coin", coin_key(coin))] = worth
    return answers


class Command(ListCommand):
    help = "Adds or updates a game's equipment from a CSV, TSV or xlsx file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a spreadsheet")
        super().add_arguments(parser)
        add_encoding_option(parser)
        parser.add_argument(
            "--coin",
            action="append",
            default=[],
            metavar="NAME=WORTH",
            help="what a coin of the cost column is worth in the game's own, such as sp=0.1",
        )
        parser.add_argument("--skip-errors", action="store_true", help="skip rows with errors")
        parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        listed_in = self.listed_in(options["kind"])
        data = read_bytes(options["file"])
        game = game_named(options["game"])
        reading = Reading(
            options["encoding"] or UNICODE, _worths(options["coin"]), options["skip_errors"]
        )
        plan = plan_for(game, listed_in, data, reading)
        if plan.assumed and not options["encoding"]:
            raise not_unicode(data)
        self.warn([*plan.warnings, *(f"Skipped {each}" for each in plan.skipped)])
        if plan.errors:
            raise BadFile(*plan.errors)
        lines = [f"Added {item.name}" for item in plan.added]
        for each in plan.changed:
            differences = "; ".join(map(str, each.differences(game.ruleset)))
            lines.append(f"Changed {each.old.name}: {differences}")
        if affected := holders(game, plan).values_list("name", flat=True):
            lines.append(f"Affects {listed(affected)}")
        lines.append(plan.tally)
        if options["dry_run"]:
            lines.append("That was a dry run: nothing was saved.")
        else:
            store_list(game, game.stamp, plan, None)
        self.stdout.write("\n".join(lines))
