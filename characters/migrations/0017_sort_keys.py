from typing import Any

from django.db import migrations, models

from rules.folding import alphabetical

NAMED = [
    "ability",
    "character",
    "encounter",
    "game",
    "item",
    "note",
    "occupation",
    "stash",
    "template",
]


def fill(apps: Any, schema_editor: Any) -> None:
    for model_name in NAMED:
        model = apps.get_model("characters", model_name)
        stored = model.objects.using(schema_editor.connection.alias)
        rows = [(alphabetical(name).encode(), pk) for pk, name in stored.values_list("pk", "name")]
        table = schema_editor.quote_name(model._meta.db_table)
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {table} SET sort_key = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    dependencies = [("characters", "0016_one_way_to_play")]

    operations = [
        migrations.RemoveIndex("character", "seated_characters"),
        *(
            migrations.AddField(
                name, "sort_key", models.BinaryField(default=b""), preserve_default=False
            )
            for name in NAMED
        ),
        migrations.AddIndex(
            "character",
            models.Index(
                fields=["game", "sort_key", "trashed", "owner", "npc", "companion", "shown"],
                name="seated_characters",
            ),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
