from django.db import migrations

import characters.models.fields


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_pin_references")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="tags",
            field=characters.models.fields.ExactJSONField(default=tuple),
        ),
    ]
