"""Which of a game's species can use an item, for its form in the app and in the admin."""

from characters.live.fields import references
from characters.storage.catalogue import Catalogue
from rules.equipment import Armor, Weapon
from rules.sheet import Sheet, untrained
from rules.suitability import BEST_FIRST, Suitability, suitability

TEMPLATES_SHOWN = 100


def members(catalogue: Catalogue) -> dict[int, Sheet]:
    """An untrained member of each of the first templates, by the template's id."""
    if "members" not in catalogue.memo:
        catalogue.memo["members"] = {
            int(pk): untrained(catalogue.game, catalogue.entry("templates", int(pk)))
            for pk, _ in references(catalogue, "templates")[:TEMPLATES_SHOWN]
        }
    kept: dict[int, Sheet] = catalogue.memo["members"]
    return kept


def by_grade(catalogue: Catalogue, item: Weapon | Armor) -> list[tuple[str, Suitability]]:
    """Each species by name, with those that the item suits best first."""
    rows = [(each.template.name, suitability(each, item)) for each in members(catalogue).values()]
    return sorted(rows, key=lambda row: BEST_FIRST.index(row[1].grade))


def unlisted(catalogue: Catalogue) -> str:
    total = len(references(catalogue, "templates"))
    return f"The first {TEMPLATES_SHOWN} of {total:,} templates." if total > TEMPLATES_SHOWN else ""
