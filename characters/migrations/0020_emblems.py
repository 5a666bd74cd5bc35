from typing import Any

from django.db import migrations, models

# The starter game's entries whose figures suggest another drawing, and their copies in other games.
CHOSEN = {
    "template": {name.lower(): [name] for name in ("Elf", "Dwarf", "Goblin", "Dolphin", "Horse")},
    "occupation": {
        name.lower(): [name]
        for name in (
            *("Knight", "Robber", "Soldier", "Hunter", "Sailor", "Smith", "Physician"),
            *("Minstrel", "Scholar", "Farmer", "Captain"),
        )
    },
    "weapon": {
        "spear": ["Javelin", "Halfling Spear"],
        "crossbow": ["Crossbow"],
        "club": ["Ogre Club"],
        "axe": ["Ogre Axe"],
    },
    "gear": {
        "arrows": ["Arrow", "Arrows", "Bolt", "Bolts", "Thorn", "Quiver"],
        "cloak": ["Cloak"],
        "flask": ["Lamp Oil", "Waterskin"],
        "food": ["Ration"],
        "key": ["Lockpicks"],
        "lantern": ["Lantern"],
        "lute": ["Flute", "Lute"],
        "medicine": ["Healer's Kit"],
        "pot": ["Cooking Pot"],
        "rope": ["Fishing Line", "Grappling Hook", "Rope"],
        "saddle": ["Saddle"],
        "scroll": ["Chalk", "Writing Kit"],
        "shot": ["Shot", "Powder and Shot", "Sling Stone"],
        "spyglass": ["Spyglass"],
        "tent": ["Bedroll", "Tent"],
        "tools": ["Crowbar", "Smith's Tools"],
        "torch": ["Candle", "Tinderbox", "Torch"],
    },
}


def choose(apps: Any, schema_editor: Any) -> None:
    for model_name, emblems in CHOSEN.items():
        stored = apps.get_model("characters", model_name).objects
        for emblem, names in emblems.items():
            stored.using(schema_editor.connection.alias).filter(name__in=names).update(
                emblem=emblem
            )


class Migration(migrations.Migration):
    dependencies = [("characters", "0019_ways_back")]

    operations = [
        *(
            migrations.AddField(
                name, "emblem", models.CharField(blank=True, max_length=20, null=True)
            )
            for name in ("item", "occupation", "template")
        ),
        migrations.RunPython(choose, migrations.RunPython.noop),
    ]
