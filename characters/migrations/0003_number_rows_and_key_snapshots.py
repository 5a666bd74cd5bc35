"""Starts each row counter above every number used so far, and keys snapshots by figure.

The tables here are release 1.0.0's labels, and must not follow later rewording.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import migrations

ROW_PATH = r"^(inventory|adjustments|waivers|abilities|natural_weapons|natural_armor|requires)\."
ROW_TABLES = {
    "character": ("inventoryentry",),
    "template": ("templateability", "naturalweapon", "naturalarmor"),
    "occupation": ("requirement",),
}
FIGURES = {
    "Speed": "speed",
    "Agility": "agility",
    "Absorption": "absorption",
    "Power": "power",
    "Health": "health",
    "Melee defense": "melee-defense",
    "Missile defense": "missile-defense",
    "Reach": "reach",
    "Actions": "actions",
    "Toughness": "toughness",
    "Hurt from": "hurt-from",
    "Slowed above": "slowed-above",
    "Reduced above": "reduced-above",
    "Out above": "out-above",
    "Powerful action": "powerful",
    "Combo action": "combo",
    "Two weapons": "dual",
    "Secondary attack": "secondary",
    "Stride": "stride",
    "Ground": "ground",
    "Water": "water",
    "Air": "air",
    "Climbing": "climb",
    "Load": "load",
    "Carrying capacity": "capacity",
    "Encumbrance": "encumbrance",
    "Effective speed": "effective-speed",
    "Template cost": "cp-template",
    "Abilities cost": "cp-abilities",
    "Disabilities cost": "cp-disabilities",
    "Body cost": "cp-body",
    "Total cost": "cp-total",
    "Equipment cost": "cp-equipment",
    "Remaining": "cp-remaining",
}
ATTACK_COLUMNS = {
    "usability": "usability",
    "per turn": "attacks",
    "attack": "attack",
    "parry": "parry",
    "damage": "damage",
    "powerful": "powerful_damage",
    "reach": "reach",
}
PROBLEMS = {
    "over budget": "over_budget",
    "template not playable": "template_unplayable",
    "ability unavailable": "ability_unavailable",
    "level limit": "level_limit",
    "too many disabilities": "disability_count",
    "disabilities refund too much": "disability_points",
    "occupation requirement": "occupation_requirement",
    "number of occupations": "occupation_count",
    "equipment allowance": "equipment_allowance",
    "build range": "build_range",
    "speed bonus limit": "speed_bonus",
    "reach change": "reach_change",
    "value ruled out": "invalid_value",
    "mass or height": "body_range",
    "not enough hands": "hands",
    "weapon unusable": "weapon_unusable",
    "secondary weapon": "secondary_weapon",
}
PROBLEM = re.compile(f"Problem: ({'|'.join(PROBLEMS)}) ?(.*)")


class Tables:
    """A restore migrates a backup as a second database, so every query names its database."""

    def __init__(self, apps: Any, schema_editor: Any) -> None:
        self.apps, self.alias = apps, schema_editor.connection.alias

    def __getitem__(self, model: str) -> Any:
        return self.apps.get_model("characters", model).objects.using(self.alias)


def count_rows(apps: Any, schema_editor: Any) -> None:
    """A row is either still in its table, or its removal is in the history."""
    tables = Tables(apps, schema_editor)
    for model, row_tables in ROW_TABLES.items():
        paths = tables["change"].filter(content_type__model=model, field__regex=ROW_PATH)
        if model == "character":  # Its abilities are keyed by ability, and are no rows.
            paths = paths.exclude(field__startswith="abilities.")
        used = [
            (pk, int(path.split(".")[1]))
            for pk, path in paths.values_list("object_id", "field").distinct()
        ]
        for name in row_tables:
            used += tables[name].filter(number__gte=1000).values_list(model, "number")
        for pk, highest in dict(sorted(used)).items():
            tables[model].filter(pk=pk, next_row__lte=highest).update(next_row=highest + 1)


def key_snapshots(apps: Any, schema_editor: Any) -> None:
    tables = Tables(apps, schema_editor)
    for pk in list(tables["character"].values_list("pk", flat=True)):
        row = tables["character"].filter(pk=pk)
        character = row.only("game", "owner", "snapshot", "notices").get()
        inputs = character.snapshot.get("inputs", {})
        keys = defaultdict[str, list[str]](list)
        for label, key in _labelled_keys(tables, character, inputs):
            keys[label].append(key)
        figures = _keyed(character.snapshot.get("values", {}), keys, inputs)
        snapshot = {"inputs": inputs, "figures": figures} if character.snapshot else {}
        notices = {
            group: _keyed(pairs, keys if group == "effects" else {}, inputs)
            for group, pairs in character.notices.items()
        }
        row.update(snapshot=snapshot, notices=notices)


def _labelled_keys(
    tables: Tables, character: Any, inputs: dict[str, Any]
) -> Iterator[tuple[str, str]]:
    """Each figure that the character may have had, under the names that it had then."""
    yield from FIGURES.items()
    # An adjustment can give a character an ability that is not among its inputs.
    abilities = tables["ability"].filter(game=character.game_id)
    names = {
        f"abilities:{pk}": name
        for pk, name, owner in abilities.values_list("pk", "name", "owner")
        if owner in (None, character.owner_id)
    }
    for key, entry in inputs.items():
        listed_in, _, pk = key.partition(":")
        if listed_in in ("abilities", "weapons"):
            names[key] = entry["name"]
        elif listed_in == "templates":
            rows = tables["naturalweapon"].filter(template=pk).values_list("number", "name")
            names |= {f"{key}:{number}": name for number, name in rows}
    for key, name in names.items():
        if key.startswith("abilities:"):
            yield f"{name} (ability)", key
            if name not in FIGURES:
                yield name, key
        else:
            for label, column in ATTACK_COLUMNS.items():
                yield f"{name} {label}", f"{key}:{column}"


def _keyed(
    by_label: dict[str, Any], keys: dict[str, list[str]], inputs: dict[str, Any]
) -> dict[str, list[str]]:
    """What cannot be traced keeps its label for a key, and is matched by that label."""
    entries = {entry.get("name"): key for key, entry in inputs.items()}
    keyed = {}
    for label, told in by_label.items():
        found = keys.get(label) or [label]
        if label not in keys and (problem := PROBLEM.fullmatch(label)):
            found = [f"problem:{PROBLEMS[problem[1]]}:{entries.get(problem[2], problem[2])}"]
        for key in found:
            keyed[key] = [label, told] if isinstance(told, str) else [label, *told]
    return keyed


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_row_counter_and_names")]

    operations = [migrations.RunPython(count_rows), migrations.RunPython(key_snapshots)]
