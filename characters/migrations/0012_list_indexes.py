from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0011_copies_into_encounters"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="character",
            name="listed_characters",
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(
                fields=["owner", "-updated", "-id", "game", "trashed", "template", "npc", "name"],
                name="listed_characters",
            ),
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(
                fields=["game", "key", "trashed", "owner", "npc", "companion", "shown"],
                name="seated_characters",
            ),
        ),
    ]
