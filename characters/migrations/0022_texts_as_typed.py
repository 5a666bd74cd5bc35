from typing import Any

from django.db import migrations

from characters.display.prose import has_marks


def keep_marks(apps: Any, schema_editor: Any) -> None:
    """A text that Markdown would take any character from is shown as it was typed."""
    games, notes = (
        apps.get_model("characters", name).objects.using(schema_editor.connection.alias)
        for name in ("game", "note")
    )
    for written in (games, notes.filter(character=None)):
        texts = written.values_list("pk", "description").iterator()
        for pk in [pk for pk, text in texts if has_marks(text)]:
            written.filter(pk=pk).update(as_typed=True)


class Migration(migrations.Migration):
    dependencies = [("characters", "0021_traits_and_books")]

    operations = [migrations.RunPython(keep_marks, migrations.RunPython.noop)]
