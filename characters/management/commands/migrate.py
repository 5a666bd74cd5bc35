from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection, connections

from characters.hosting import routine
from characters.hosting.numbering import numbering_kept
from characters.hosting.schema import pending_migrations


class Command(migrate.Command):
    """Django's own, after a backup."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        writes = options["database"] == DEFAULT_DB_ALIAS and not only_looks
        # Naming a migration may undo later ones.
        if writes and (pending_migrations(connection) or options["migration_name"]):
            self.back_up()
        with numbering_kept(connections[options["database"]]):
            super().handle(*args, **options)

    def back_up(self) -> None:
        try:
            path = routine.before_upgrade()
        except (CommandError, OSError) as error:
            raise CommandError(
                f"Nothing was migrated, since no backup could be made first: {error}\n"
                "To go without routine backups, set MANO_BACKUP_MB=0."
            ) from error
        if path:
            self.stderr.write(f"Migrating the database. The old one is kept as {path}", str)
