from django.db import migrations, models

TRACKED = ("ability", "character", "game", "item", "occupation", "template")


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]

    operations = [
        migrations.RemoveConstraint("post", "post_once"),
        migrations.RenameModel("Post", "HeldOccupation"),
        migrations.AlterField(
            "heldoccupation",
            "character",
            models.ForeignKey(
                "characters.character", models.CASCADE, related_name="held_occupations"
            ),
        ),
        migrations.AddConstraint(
            "heldoccupation",
            models.UniqueConstraint("character", "occupation", name="occupation_once"),
        ),
        migrations.RenameField("character", "seen", "snapshot"),
        *(
            migrations.AddField(
                model, "next_row", models.PositiveIntegerField(default=1000, editable=False)
            )
            for model in TRACKED
        ),
    ]
