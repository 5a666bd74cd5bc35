"""Takes copies, the dropped pack, the paid-for aim and the choice of foe out of states of play.

A dropped pack was all that was carried loose. Those things become stored, as a dropped container
is, in one change that can be undone.
"""

import secrets
from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat

RETIRED = ("pack_dropped", "aimed", "foe")
RETIRED_PATHS = r"^play\.([0-9]|(pack_dropped|aimed|foe)$)"
ROW_FIELDS = ("item", "write_in", "mass", "quantity", "state", "inside", "found", "note")
COPIES, NAME_LENGTH = "Copies in play", 100
Play = dict[str, Any]


def new_key() -> str:
    return secrets.token_hex(8)


def without_retired(play: Play) -> Play:
    return {key: value for key, value in play.items() if key not in RETIRED}


def in_the_pack(row: dict[str, Any], play: Play) -> bool:
    """What is in a container goes with it, and a weapon that was drawn is in hand."""
    drawn = (play.get("primary"), play.get("secondary")) if play.get("switched") else ()
    in_hand = row["item"] is not None and row["item"] in drawn
    return row["state"] == "carried" and row.get("inside") is None and not in_hand


def goods_of(character: Any) -> dict[str, Any]:
    rows = character.inventory.order_by("number").values("number", *ROW_FIELDS)
    return {"inventory": {str(row.pop("number")): row for row in rows}, "coins": character.coins}


def copys_goods(combatant: Any, goods: dict[str, Any] | None, play: Play) -> dict[str, Any] | None:
    """With its pack stored, if that is down. A copy has no goods until its fight starts."""
    if not (combatant.name and combatant.character_id and play.get("pack_dropped")):
        return goods
    goods = goods or goods_of(combatant.character)
    rows = {
        number: row | {"state": "stored"} if in_the_pack(row, play) else row
        for number, row in goods["inventory"].items()
    }
    return goods | {"inventory": rows}


class Upgrade:
    def __init__(self, apps: Any, schema_editor: Any) -> None:
        def table(model: str, app: str = "characters") -> Any:
            return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

        self.characters, self.changes = table("character"), table("change")
        self.encounters, self.combatants = table("encounter"), table("combatant")
        self.steps = table("step")
        kinds = table("contenttype", "contenttypes")
        self.kind = kinds.filter(app_label="characters", model="character").first()
        self.history = self.changes.filter(content_type=self.kind)

    def run(self) -> None:
        playing = list(self.characters.exclude(play={}).values_list("pk", flat=True))
        for pk in playing:
            self.carry_over_copies(self.characters.get(pk=pk))
        for row in list(self.combatants.filter(engaged=True)):
            self.drop_in_encounter(row)
        self.rewrite_combatants()
        for pk in playing:
            self.rewrite_lone_play(self.characters.get(pk=pk))
        self.retire_history()

    def carry_over_copies(self, character: Any) -> None:
        """Release 1.0.0 left these behind when it restored a backup from before encounters."""
        own, copies = {}, defaultdict[int, Play](dict)
        for key, value in character.play.items():
            number, _, name = key.rpartition(".")
            if number:
                copies[int(number)][name] = value
            else:
                own[name] = value
        if not copies:
            return
        self.characters.filter(pk=character.pk).update(play=own)
        members: list[tuple[str, Play]] = [] if character.trashed else [("", {})]
        for number, play in sorted(copies.items()):
            if play.pop("present", False):
                members.append((f"{character.name[: NAME_LENGTH - 3]} {number}", play))
        if any(name for name, _ in members):
            self.enter(character, members)

    def enter(self, character: Any, members: list[tuple[str, Play]]) -> None:
        where = {
            "game_id": character.game_id,
            "owner_id": character.owner_id if character.game.starter else None,
            "name": COPIES,
            "key": COPIES.casefold(),
            "phase": "prepared",
            "trashed": False,
        }
        encounter = self.encounters.filter(**where).first() or self.encounters.create(**where)
        side = "party" if character.companion or not character.npc else "foes"
        order = list(encounter.state.get("order", ()))
        there = self.combatants.filter(encounter=encounter, key__in=order, character=character)
        names = set(there.values_list("name", flat=True))
        for name, play in members:
            if name or name not in names:
                about = {"character": character, "name": name, "side": side, "play": play}
                order.append(
                    self.combatants.create(encounter=encounter, key=new_key(), **about).key
                )
        self.encounters.filter(pk=encounter.pk).update(state=encounter.state | {"order": order})

    def drop_in_encounter(self, row: Any) -> None:
        """As part of the step that dropped it, so that undoing that step picks it up."""
        if not row.play.get("pack_dropped"):
            return
        edit = new_key()
        steps = self.steps.filter(encounter=row.encounter_id, undone=False).order_by("-number")
        for step in steps:
            was = step.before["rows"].get(row.key)
            if was and not was["play"].get("pack_dropped"):
                edit = step.key
                changed = {*step.before["characters"], row.character_id}
                step.before["characters"] = sorted(changed)
                step.save(update_fields=["before"])
                break
        self.record(row.character, self.store_pack(row.character, row.play), edit, act="fight")

    def rewrite_combatants(self) -> None:
        for pk in list(self.encounters.values_list("pk", flat=True)):
            rows = {row.key: row for row in self.combatants.filter(encounter=pk)}
            for step in self.steps.filter(encounter=pk).only("before"):
                stale = {
                    key: was
                    for key, was in step.before["rows"].items()
                    if was["play"] != without_retired(was["play"])
                }
                for key, was in stale.items():
                    was["goods"] = copys_goods(rows[key], was["goods"], was["play"])
                    was["play"] = without_retired(was["play"])
                if stale:
                    step.save(update_fields=["before"])
            for row in rows.values():
                if row.play != without_retired(row.play):
                    row.goods = copys_goods(row, row.goods, row.play)
                    row.play = without_retired(row.play)
                    row.save(update_fields=["goods", "play"])

    def rewrite_lone_play(self, character: Any) -> None:
        play = without_retired(character.play)
        if character.play.get("aimed"):
            self.keep_aim(character, play)
        if character.play.get("pack_dropped"):
            lines = self.store_pack(character, play)
            self.record_as_last(character, "play.pack_dropped", lines)
        self.characters.filter(pk=character.pk).update(play=play)

    def keep_aim(self, character: Any, play: Play) -> None:
        """The flanking position gives the same +1 to the next attack, but only from standing."""
        if "position" in play:
            line = {"label": "Lost the +1 of an aimed or flanking attack, in an upgrade"}
        else:
            play["position"] = "flanking"
            line = {"field": "play.position", "new": "flanking", "label": "Position"}
            line |= {"was": "Standing", "now": "Aimed or flanking attack"}
        self.record_as_last(character, "play.aimed", [line])

    def store_pack(self, character: Any, play: Play) -> list[dict[str, Any]]:
        """Returns its lines of history."""
        lines = []
        for row in character.inventory.order_by("number").values(
            "number", "item__name", *ROW_FIELDS
        ):
            if in_the_pack(row, play):
                character.inventory.filter(number=row["number"]).update(state="stored")
                lines.append(
                    {
                        "field": f"inventory.{row['number']}.state",
                        "old": "carried",
                        "new": "stored",
                        "label": f"{row['item__name'] or row['write_in']} state",
                        "was": "Carried",
                        "now": "Stored",
                        "note": "Dropped with the pack",
                    }
                )
        return lines

    def record_as_last(self, character: Any, field: str, lines: list[dict[str, Any]]) -> None:
        """As a change by whoever last set that field, who can then undo it."""
        last = self.history.filter(object_id=character.pk, field=field).order_by("pk").last()
        self.record(character, lines, new_key(), author_id=last and last.author_id, in_play=True)

    def record(self, character: Any, lines: list[dict[str, Any]], edit: str, **about: Any) -> None:
        if not lines:
            return
        character.revision += 1
        character.stamp = new_key()
        character.save(update_fields=["revision", "stamp"])
        about |= {"content_type": self.kind, "object_id": character.pk}
        for line in lines:
            self.changes.create(revision=character.revision, edit=edit, run=edit, **about, **line)

    def retire_history(self) -> None:
        """Each such change keeps its words, as a line of its own that nothing undoes."""
        own_run = Concat(Value("retired-"), Cast("pk", CharField()))
        retired = self.history.filter(field__regex=RETIRED_PATHS)
        retired.update(field="", act="fight", run=own_run, target="", cp_before=None, cp_after=None)


def upgrade(apps: Any, schema_editor: Any) -> None:
    Upgrade(apps, schema_editor).run()


class Migration(migrations.Migration):
    dependencies = [("characters", "0015_gifts_and_presses")]

    operations = [
        migrations.RemoveField(model_name="combatant", name="number"),
        migrations.RunPython(upgrade),
    ]
