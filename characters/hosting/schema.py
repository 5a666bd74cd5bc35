"""Whole databases: their migrations, and copying one into another of either kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Model

from config.environment import SQLITE

BATCH = 500
_migrating: ContextVar[str | None] = ContextVar("migrating", default=None)


def pending_migrations(database: Database) -> bool:
    executor = MigrationExecutor(database)
    loader = executor.loader
    known = {*loader.disk_migrations}
    known.update(*(migration.replaces for migration in loader.disk_migrations.values()))
    if any(key[0] == "characters" for key in loader.applied_migrations.keys() - known):
        raise CommandError("This data comes from a later release of Mano a Mano. Upgrade the app.")
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


class MigrationRouter:
    """Keeps a backup's migrations off the live database, though their queries name none."""

    def db_for_read(self, model: type[Model], **hints: object) -> str | None:
        return _migrating.get()

    db_for_write = db_for_read


def migrate(database: Database) -> None:
    """Up to this release."""
    if pending_migrations(database):
        _migrate(database)


def _migrate(database: Database, *app_and_name: str) -> None:
    token = _migrating.set(database.alias)
    try:
        call_command(
            "migrate", *app_and_name, database=database.alias, verbosity=0, interactive=False
        )
    finally:
        _migrating.reset(token)


def make_tables_like(source: Database, empty: Database) -> Apps:
    """Returns the models as the source has them, which may be an earlier release's."""
    if not pending_migrations(source):
        _migrate(empty)
        return apps
    loader = MigrationLoader(source)
    latest = dict(sorted(loader.applied_migrations.keys() & loader.disk_migrations.keys()))
    for app, name in latest.items():
        _migrate(empty, app, name)
    return loader.project_state(list(latest.items())).apps


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    """An SQLite file as a second database. Only a command may, as it changes the settings."""
    alias = str(path)  # A restore has two open at once.
    file = {"ENGINE": SQLITE, "NAME": str(path), "OPTIONS": {}}
    settings.DATABASES[alias] = settings.DATABASES[DEFAULT_DB_ALIAS] | file
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del settings.DATABASES[alias]


def copy_rows(source: Database, target: Database, registry: Apps) -> None:
    """Make the target hold exactly the source's rows, in one transaction."""
    models = [model for model in registry.get_models(include_auto_created=True) if _stored(model)]
    tables = [f'"{model._meta.db_table}"' for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        if target.vendor == "postgresql":  # Writers wait, and readers see the old rows meanwhile.
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        for model, table in zip(models, tables, strict=True):
            fields = model._meta.local_concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields)
            insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            stored = model._base_manager.using(source.alias).order_by()
            rows = (
                [f.get_db_prep_save(value, target) for f, value in zip(fields, row, strict=True)]
                for row in stored.values_list(*(f.attname for f in fields)).iterator(BATCH)
            )
            cursor.execute(f"DELETE FROM {table}")
            while batch := list(islice(rows, BATCH)):
                cursor.executemany(insert, batch)
            if target.vendor == "postgresql" and isinstance(model._meta.pk, AutoField):
                sequence = f"pg_get_serial_sequence('{table}', 'id')"
                last = "coalesce(max(id), 1), max(id) IS NOT NULL"
                cursor.execute(f"SELECT setval({sequence}, {last}) FROM {table}")


def _stored(model: type[Model]) -> bool:
    return model._meta.managed and not model._meta.proxy
