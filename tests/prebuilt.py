"""Rows that hundreds of tests start from. Inserting them again is far quicker than making them."""

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.db.models import DateTimeField
from django.utils import timezone

from characters.models import Game, User
from characters.models.history import new_stamp

_kept = {}


def store(build):
    """Adds to the database what `build()` adds."""
    # The rows refer to content types, which get new ids after each test that commits.
    key = build, ContentType.objects.get_for_model(Game).pk
    if User.objects.exists() or Game.objects.exists():
        build()  # The ids of the kept rows may be taken.
    elif key in _kept:
        _insert(_kept[key])
    else:
        build()
        _kept[key] = _read()


def _read():
    found = {}
    with connection.cursor() as cursor:
        for model in apps.get_app_config("characters").get_models():
            cursor.execute(f"SELECT * FROM {model._meta.db_table}")
            if rows := cursor.fetchall():
                found[model] = rows
    return found


@transaction.atomic
def _insert(rows_by_model):
    with connection.cursor() as cursor:
        for model, rows in rows_by_model.items():
            slots = ", ".join(["%s"] * len(rows[0]))
            cursor.executemany(f"INSERT INTO {model._meta.db_table} VALUES ({slots})", rows)
            _renew(model)
    Game.objects.update(activity=new_stamp())


def _renew(model):
    """As if just made. New stamps keep one test from what another left in a cache."""
    values = {}
    for field in model._meta.local_fields:
        if field.default is new_stamp:
            values[field.name] = new_stamp()
        elif isinstance(field, DateTimeField) and not field.null:
            values[field.name] = timezone.now()
    model.objects.update(**values)
