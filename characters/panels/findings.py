"""The check of a setting, with somewhere to go for each thing that it finds."""

from typing import Any, NamedTuple

from django.urls import reverse

from characters.models import LISTS, Game
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.workers import pool, progress
from characters.workers.checking import Findings, check_setting
from rules.flaws import Flaw
from rules.names import listed


class Link(NamedTuple):
    name: str
    address: str


def findings_of(game: Game) -> dict[str, Any]:
    """Of the shared catalogue, which is all that a setting is."""
    catalogue = catalogue_of(game)
    if "findings" not in catalogue.memo:
        progress.report("Checking the setting")
        catalogue.memo["findings"] = pool.run(check_setting, catalogue.game_with())
    found: Findings = catalogue.memo["findings"]

    def link(listed_in: str, name: str) -> Link:
        return Link(name, _address(catalogue, listed_in, name))

    return {
        "found": found,
        "flaws": [
            (link(each.listed_in, each.about), each.words, _remedy(catalogue, each))
            for each in found.flaws
        ],
        "outclassed": [
            (link(each.listed_in, each.name), link(each.listed_in, each.by), listed(each.ways))
            for each in found.outclassed
        ],
    }


def _id(catalogue: Catalogue, listed_in: str, name: str) -> int:
    return catalogue.id_of(LISTS[listed_in].shelf, name)


def _address(catalogue: Catalogue, listed_in: str, name: str) -> str:
    entry = LISTS[listed_in]()
    entry.pk = _id(catalogue, listed_in, name)
    return entry.get_absolute_url()


def _remedy(catalogue: Catalogue, flaw: Flaw) -> Link | None:
    """One that lies outside the entry's own page."""
    game, listed_in = catalogue.game_id, flaw.listed_in
    match flaw.code:
        case "near_duplicate":
            goes, stays = (_id(catalogue, listed_in, name) for name in (flaw.about, flaw.other))
            address = reverse("catalogue:merge", args=[listed_in, goes], query={"into": stays})
            return Link(f"Merge into {flaw.other}", address)
        case "template_unaffordable":
            return Link("Change the budget", reverse("catalogue:rules", args=[game]))
        case "invalid_value":
            return Link("Change the rules", reverse("catalogue:rules", args=[game]))
        case "weapon_unusable":
            return Link("Design a template for it", reverse("designer:new", query={"game": game}))
        case "ammunition_retired":
            return Link(f"Open {flaw.other}", _address(catalogue, "gear", flaw.other))
    return None
