from datetime import timedelta
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from characters.hosting.abandoned import clear
from characters.management.base import ManoCommand
from rules.numbers import count

# By then the cookie has run out, and nobody can reach the work.
DAYS = 366
# `last_seen` is renewed once a day, so someone "not seen for a day" may be editing now.
LEAST_DAYS, MOST_DAYS = 2, 36500


class Command(ManoCommand):
    help = "Removes visitors who have long been gone, with what they made. Accounts are kept."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", default=DAYS, help=f"how long gone (default: {DAYS})")
        parser.add_argument("--dry-run", action="store_true", help="only say what would go")

    def handle(self, *args: Any, days: str | int, dry_run: bool, **options: Any) -> None:
        if not (str(days).isdecimal() and LEAST_DAYS <= float(days) <= MOST_DAYS):
            raise CommandError(f"--days takes a whole number from {LEAST_DAYS} to {MOST_DAYS}.")
        before = timezone.now() - timedelta(days=int(days))
        visitors, characters, games, entries, kept = clear(before, dry_run=dry_run)
        self.stdout.write(
            f"{'Would remove' if dry_run else 'Removed'} {count(visitors, 'visitor')} "
            f"not seen for {days} days, with {count(characters, 'character')}, "
            f"{count(games, 'game')} and {count(entries, 'catalogue row')}."
        )
        if kept:
            self.stdout.write(f"Kept {count(kept, 'visitor')} whose work others still use.")
        if not dry_run:
            call_command("clearsessions")
