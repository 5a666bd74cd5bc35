import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import characters.models.fields
import characters.models.history


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0020_emblems"),
    ]

    operations = [
        migrations.CreateModel(
            name="BoughtTrait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.BooleanField(default=True)),
            ],
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(editable=False)),
                (
                    "to",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("speed", "Speed"),
                            ("agility", "Agility"),
                            ("absorption", "Absorption"),
                            ("power", "Power"),
                            ("health", "Health"),
                        ],
                        max_length=10,
                        null=True,
                    ),
                ),
                ("amount", characters.models.fields.FractionField()),
            ],
            options={
                "ordering": ["number"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Trait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("key", models.TextField(editable=False)),
                ("sort_key", models.BinaryField()),
                ("description", models.TextField(blank=True, default="")),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "stamp",
                    models.CharField(
                        default=characters.models.history.new_stamp, editable=False, max_length=16
                    ),
                ),
                ("next_row", models.PositiveIntegerField(default=1000, editable=False)),
                (
                    "updated",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("retired", models.BooleanField(default=False)),
                ("offered", models.BooleanField(default=False, editable=False)),
                ("points", characters.models.fields.FractionField(default=0, verbose_name="price")),
                ("restricted", models.BooleanField(default=False)),
                ("uses", models.PositiveIntegerField(blank=True, null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RemoveConstraint(
            model_name="portrait",
            name="portrait_of_one",
        ),
        migrations.AddField(
            model_name="armor",
            name="fixed_points",
            field=characters.models.fields.FractionField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="in_play",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="character",
            name="uses_spent",
            field=characters.models.fields.ExactJSONField(default=dict),
        ),
        migrations.AddField(
            model_name="game",
            name="as_typed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="author",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
        migrations.AddField(
            model_name="game",
            name="portrait",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="characters.portrait",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="cost",
            field=characters.models.fields.FractionField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="item",
            name="traits",
            field=characters.models.fields.ExactJSONField(blank=True, default=tuple),
        ),
        migrations.AddField(
            model_name="note",
            name="as_typed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="note",
            name="chapter",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="note",
            name="place",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="occupation",
            name="traits",
            field=characters.models.fields.ExactJSONField(blank=True, default=tuple),
        ),
        migrations.AddField(
            model_name="portrait",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="portraits",
                to="characters.game",
            ),
        ),
        migrations.AddField(
            model_name="template",
            name="traits",
            field=characters.models.fields.ExactJSONField(blank=True, default=tuple),
        ),
        migrations.AddField(
            model_name="weapon",
            name="fixed_points",
            field=characters.models.fields.FractionField(blank=True, null=True),
        ),
        migrations.AddConstraint(
            model_name="portrait",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("character__isnull", False), ("game", None), ("template", None)),
                    models.Q(("character", None), ("game", None), ("template__isnull", False)),
                    models.Q(("character", None), ("game__isnull", False), ("template", None)),
                    _connector="OR",
                ),
                name="portrait_of_one",
            ),
        ),
        migrations.AddField(
            model_name="boughttrait",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="bought_traits",
                to="characters.character",
            ),
        ),
        migrations.AddField(
            model_name="effect",
            name="ability",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="characters.ability",
            ),
        ),
        migrations.AddField(
            model_name="trait",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.game"
            ),
        ),
        migrations.AddField(
            model_name="trait",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="effect",
            name="trait",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="effects",
                to="characters.trait",
            ),
        ),
        migrations.AddField(
            model_name="boughttrait",
            name="trait",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="characters.trait",
            ),
        ),
        migrations.AddConstraint(
            model_name="trait",
            constraint=models.UniqueConstraint(
                models.F("game"),
                models.F("key"),
                condition=models.Q(("owner", None)),
                name="trait_shared_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="trait",
            constraint=models.UniqueConstraint(
                models.F("game"), models.F("owner"), models.F("key"), name="trait_private_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="effect",
            constraint=models.UniqueConstraint(
                models.F("trait"), models.F("number"), name="effect_row"
            ),
        ),
        migrations.AddConstraint(
            model_name="boughttrait",
            constraint=models.UniqueConstraint(
                models.F("character"), models.F("trait"), name="trait_once"
            ),
        ),
    ]
