from typing import Any

from django.core.management.base import CommandError, CommandParser

from characters.hosting import addresses
from characters.management.base import ManoCommand
from characters.models import User
from characters.operations.adoption import work_of
from characters.operations.ways_back import make_link
from characters.web.forms import whole_number
from rules.spelling import quoted

MOST_LISTED = 50


class Command(ManoCommand):
    help = "Lists the visitors, or prints a link that lets one of them back in to all their work."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", nargs="?", help="a visitor's number, from the list")

    def handle(self, *args: Any, number: str | None, **options: Any) -> None:
        visitors = User.objects.filter(is_visitor=True, is_active=True)
        if number is None:
            latest = visitors.order_by("-last_seen")[:MOST_LISTED]
            self.stdout.write("\n".join(map(_described, latest)) or "There are no visitors.")
            if latest:
                self.stdout.write("\nRun this again with a number, for a link to that one's work.")
        elif visitor := visitors.filter(pk=whole_number(number)).first():
            link = addresses.last_served() + make_link(visitor, None).get_absolute_url()
            self.stdout.write(_described(visitor))
            self.stdout.write(f"\nThis link opens all of that, once, within a week:\n  {link}")
        else:
            raise CommandError(
                f"No visitor has the number {quoted(number)}. let_in alone lists them."
            )


def _described(visitor: User) -> str:
    heading = f"{visitor.pk}: {visitor}, last seen on {visitor.last_seen:%Y-%m-%d}"
    return "\n    ".join([heading, *work_of(visitor)])
