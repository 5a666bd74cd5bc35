"""Copies were kept in their character's `play`, under keys such as "2.stun". Now each is a row.

They come as an encounter that is ready to start, with everyone else who was in mid-fight.
"""

import secrets
from collections import defaultdict
from typing import Any

from django.db import migrations

NAME, MOST, NAME_LENGTH = "Copies in play", 1000, 100


def carry_over(apps: Any, _: Any) -> None:
    Character, Combatant, Encounter = (
        apps.get_model("characters", name) for name in ("Character", "Combatant", "Encounter")
    )
    tables = defaultdict[Any, list[Any]](list)
    for each in Character.objects.exclude(play={}).select_related("game").order_by("pk").iterator():
        own, copies = dict[str, Any](), defaultdict[int, dict[str, Any]](dict)
        for key, value in each.play.items():
            number, _, name = key.rpartition(".")
            (copies[int(number)] if number else own)[name] = value
        if copies:
            Character.objects.filter(pk=each.pk).update(play=own)
        about = {
            "character_id": each.pk,
            "side": "party" if each.companion or not each.npc else "foes",
        }
        rows = [] if each.trashed else [Combatant(**about)]
        for number, play in sorted(copies.items()):
            if play.pop("present", False):
                name = f"{each.name[: NAME_LENGTH - 3]} {number}"
                rows.append(Combatant(**about, name=name, number=number, play=play))
        tables[each.game_id, each.owner_id if each.game.starter else None] += rows

    for (game, owner), everyone in tables.items():
        for start in range(0, len(everyone), MOST) if any(row.number for row in everyone) else ():
            rows = everyone[start : start + MOST]
            for row in rows:
                row.key = secrets.token_hex(8)
            state = {"order": [row.key for row in rows]}
            encounter = Encounter.objects.create(
                game_id=game, owner_id=owner, name=NAME, key=NAME.casefold(), state=state
            )
            for row in rows:
                row.encounter = encounter
            Combatant.objects.bulk_create(rows)


class Migration(migrations.Migration):
    dependencies = [("characters", "0010_encounters")]

    operations = [migrations.RunPython(carry_over)]
