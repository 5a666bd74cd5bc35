from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0007_template_pictures"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="character",
            name="characters__owner_i_8cccc0_idx",
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(
                fields=["owner", "-updated", "game", "trashed", "template", "npc", "name"],
                name="listed_characters",
            ),
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(
                condition=models.Q(("tags", ()), _negated=True),
                fields=["owner"],
                name="tagged_characters",
            ),
        ),
    ]
