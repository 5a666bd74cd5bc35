from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from characters.hosting import backups
from characters.hosting.database import check_data_folder
from characters.management.base import ManoCommand
from config import environment


class Command(ManoCommand):
    help = "Replaces everything stored with a backup, keeping what was there. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file that backup wrote")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        check_data_folder()
        restored = backups.restore(Path(file).expanduser())
        self.stdout.write(f"Restored {file}.")
        if restored.replaced:
            self.stdout.write(f"What it replaced is kept as {restored.replaced}")
        if restored.needs_restart:
            advice = "the backup is from another installation. If the app is running, restart it."
            if environment.text("MANO_SECRET_KEY"):
                advice += " Its secret key is now in the data folder: put that in MANO_SECRET_KEY."
            self.warn([advice])
