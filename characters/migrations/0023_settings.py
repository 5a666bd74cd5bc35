import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import characters.models.edition
import characters.models.fields
import characters.models.history


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0022_texts_as_typed"),
    ]

    operations = [
        migrations.AddField(
            model_name="ability",
            name="file_key",
            field=models.CharField(default="", editable=False, max_length=100),
        ),
        migrations.AddField(
            model_name="item",
            name="file_key",
            field=models.CharField(default="", editable=False, max_length=100),
        ),
        migrations.AddField(
            model_name="note",
            name="file_key",
            field=models.CharField(default="", editable=False, max_length=100),
        ),
        migrations.AddField(
            model_name="occupation",
            name="file_key",
            field=models.CharField(default="", editable=False, max_length=100),
        ),
        migrations.AddField(
            model_name="template",
            name="file_key",
            field=models.CharField(default="", editable=False, max_length=100),
        ),
        migrations.AddField(
            model_name="trait",
            name="file_key",
            field=models.CharField(default="", editable=False, max_length=100),
        ),
        migrations.AlterField(
            model_name="change",
            name="act",
            field=models.CharField(
                choices=[
                    ("edit", "Edit"),
                    ("undo", "Undo"),
                    ("redo", "Redo"),
                    ("restore", "Restore"),
                    ("transfer", "Transfer"),
                    ("fight", "Fight"),
                    ("update", "Update"),
                    ("event", "Event"),
                ],
                default="edit",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Following",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=100)),
                ("author", models.CharField(default="", max_length=100)),
                ("file", models.BinaryField()),
                ("digest", models.CharField(max_length=32)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("identity", models.CharField(max_length=100)),
                ("leads", models.BooleanField(default=False)),
                ("links", characters.models.fields.ExactJSONField(default=dict)),
                ("put_off", models.PositiveIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="followings",
                        to="characters.game",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "identity",
                    models.CharField(
                        default=characters.models.edition.new_identity, max_length=100, unique=True
                    ),
                ),
                ("sample", models.CharField(max_length=100, null=True, unique=True)),
                ("name", models.CharField(max_length=100)),
                (
                    "listed",
                    models.BooleanField(default=False, verbose_name="listed when starting a game"),
                ),
                ("withdrawn", models.BooleanField(default=False)),
                ("barred", models.BooleanField(default=False)),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="publication",
                        to="characters.game",
                    ),
                ),
                (
                    "publisher",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="publications",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "published setting",
            },
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=100)),
                ("author", models.CharField(default="", max_length=100)),
                ("file", models.BinaryField()),
                ("digest", models.CharField(max_length=32)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("changes", models.TextField(default="")),
                ("line", models.TextField(default="")),
                ("rules", characters.models.fields.ExactJSONField(default=dict)),
                ("source_stamp", models.CharField(default="", max_length=32)),
                (
                    "publication",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="editions",
                        to="characters.publication",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
        ),
        migrations.CreateModel(
            name="TakenUpdate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "run",
                    models.CharField(
                        default=characters.models.history.new_stamp, max_length=40, unique=True
                    ),
                ),
                ("former", characters.models.fields.ExactJSONField(default=dict)),
                ("former_file", models.BinaryField(default=b"")),
                ("paths", characters.models.fields.ExactJSONField(default=dict)),
                ("added", characters.models.fields.ExactJSONField(default=tuple)),
                ("chapters", characters.models.fields.ExactJSONField(default=tuple)),
                (
                    "following",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="updates",
                        to="characters.following",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="following",
            constraint=models.UniqueConstraint(
                models.F("game"), models.F("identity"), name="followed_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="following",
            constraint=models.UniqueConstraint(
                models.F("game"), condition=models.Q(("leads", True)), name="one_gives_the_rules"
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                models.F("publication"), models.F("number"), name="edition_number"
            ),
        ),
    ]
