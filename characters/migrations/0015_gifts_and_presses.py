"""A gift that its player has not seen gets a notice, and the history names some presses."""

from typing import Any

from django.db import migrations

PRESSES = {"Finish for me": "finish", "Equip me": "equip"}


def tell_of_gifts(apps: Any, _: Any) -> None:
    Notice, Transfer = (apps.get_model("characters", name) for name in ("Notice", "Transfer"))
    standing = Transfer.objects.filter(reversal=None).order_by("pk")
    for transfer in standing.select_related("from_character", "to_character").iterator():
        for character in filter(None, (transfer.from_character, transfer.to_character)):
            seen = transfer.pk <= character.last_transfer_seen
            if seen or character.owner_id in (None, transfer.author_id):
                continue
            words = f"{transfer.told[f'c{character.pk}'][0]}."
            same = {"user_id": character.owner_id, "character": character, "words": words}
            notice = Notice.objects.filter(**same, transfer=None).first() or Notice(
                **same,
                link=f"/characters/{character.pk}/play/",
                link_words=f"Open {character.name}",
            )
            notice.transfer = transfer
            notice.save()


def name_presses(apps: Any, _: Any) -> None:
    changes = apps.get_model("characters", "Change").objects
    for note, press in PRESSES.items():
        # The note of an award is whatever its author typed.
        changes.filter(act="edit", note=note).exclude(field="earned").update(press=press)
    changes.filter(act="event", label="Declined by the game master").update(press="decline")


class Migration(migrations.Migration):
    dependencies = [("characters", "0014_notices")]

    operations = [
        migrations.RunPython(tell_of_gifts),
        migrations.RunPython(name_presses),
        migrations.RemoveField("character", "last_transfer_seen"),
    ]
