from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import connection

from characters.hosting import backups, routine
from characters.hosting.database import check_data_folder
from characters.management.base import ManoCommand
from characters.operations.notices import tell_admins


class Command(ManoCommand):
    help = "Copies everything stored into one file, and prints its name. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument(
            "--daily", action="store_true", help="make today's routine backup, as the server does"
        )
        where.add_argument(
            "file", nargs="?", help="a new file, or a folder (default: the data folder's backups)"
        )

    def handle(self, *args: Any, file: str | None, daily: bool, **options: Any) -> None:
        check_data_folder()
        if not connection.introspection.table_names():
            raise CommandError("There is nothing to back up: the app has not run on this data.")
        self.stdout.write(str(self.daily() if daily else self.asked_for(file)))

    def daily(self) -> Path:
        try:
            return routine.keep(routine.todays())
        except Exception:
            tell_admins("The daily backup failed. The server’s log has the cause.")
            raise

    def asked_for(self, file: str | None) -> Path:
        path = Path(file).expanduser() if file else backups.dated("mano")
        if path.is_dir():
            path = backups.dated("mano", path)
        if path.exists():
            raise CommandError(f"{path} already exists. Choose another name.")
        if not path.parent.is_dir():
            raise CommandError(f"There is no folder {path.parent}.")
        return backups.save(path)
