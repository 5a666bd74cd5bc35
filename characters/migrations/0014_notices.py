import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0013_activity")]

    operations = [
        migrations.RenameField("character", "notices", "alterations"),
        migrations.RenameModel("News", "Notice"),
        migrations.RenameField("notice", "about", "character"),
        migrations.AlterField(
            "notice",
            "user",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notices",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            "notice",
            "transfer",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notices",
                to="characters.transfer",
            ),
        ),
        migrations.AddField("change", "press", models.CharField(default="", max_length=40)),
    ]
