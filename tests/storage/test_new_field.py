"""Follows docs/architecture.md's recipe for a new field, on a copy of the project."""

import json
import os
import shutil

from tests.hosting.sites import ROOT

RECIPE = {
    "rules/character.py": (
        "class InventoryEntry(Row):\n",
        '    engraving: Annotated[str, Text("Engraving")] = ""\n',
    ),
    "characters/models/character.py": (
        "class InventoryEntry(NumberedRow):\n",
        '    engraving = models.TextField(default="")\n',
    ),
    "templates/panels/belongings/more.html": (
        '<div class="fields">\n',
        '{% field "inventory" shape "engraving" %}',
    ),
}
OPEN = """
from django.test.utils import setup_test_environment
from characters.models import Character
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of
from tests.tabs import Tab
setup_test_environment()
wren = Character.objects.filter(name="Wren").first() or CharacterFactory(inventory=["Sword"])
tab = Tab(client_for(wren.owner), wren.get_absolute_url())
"""
BEFORE = "tab.act('remove', 'inventory.0')"
AFTER = """
tab.act("undo")
tab.act("take", id_of(wren.game, "items", "Rope"))
tab.set("inventory.0.engraving", "For luck")
tab.assert_fresh()
print(tab.act("undo")["message"])
tab.act("redo")
"""


def test_a_new_field_takes_its_declaration_its_column_and_its_template(site, tmp_path):
    project = tmp_path / "project"
    site.python(OPEN + BEFORE)

    for folder in ("characters", "config", "fixtures", "rules", "static", "templates"):
        shutil.copytree(ROOT / folder, project / folder)
    for name, (line, addition) in RECIPE.items():
        source = (project / name).read_text("utf-8")
        (project / name).write_text(source.replace(line, line + addition), "utf-8")
    site.variables["PYTHONPATH"] = os.pathsep.join(map(str, (project, ROOT)))
    site.output("makemigrations")
    site.output("migrate")

    assert site.python(OPEN + AFTER) == "Undid: Sword engraving “” → “For luck”"
    (wren,) = json.loads(site.output("export_game", "The Salt Road"))["characters"]
    assert wren["inventory"] == [{"item": "Sword", "engraving": "For luck"}, {"item": "Rope"}]
