"""What a character mentions by name is stored by identity, so that renaming changes no number.

A lost limb is kept under its template and row, as "12-3", and what a waiver is about as a shelf
and an id. A name that the game does not have, which a file may hold, stays as text.
"""

import re
from collections.abc import Callable
from contextlib import suppress

from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc
from rules.character import ABOUT

_LIMB = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


def limb_key(doc: Doc, name: str, catalogue: Catalogue) -> str | None:
    """The key of the limb that has this name, in the character's template."""
    limbs = catalogue.stored["templates"][doc["template"]].doc["natural_weapons"]
    return next((f"{doc['template']}-{n}" for n, row in limbs.items() if row["name"] == name), None)


def limb_name(key: str, catalogue: Catalogue) -> str:
    """Empty for a limb that its template no longer has."""
    if not (found := _LIMB.fullmatch(key)):
        return key
    template = catalogue.stored["templates"].get(int(found[1]))
    limbs = template.doc["natural_weapons"] if template else {}
    return str(limbs[found[2]]["name"]) if found[2] in limbs else ""


def followed_limbs(lost: Doc, follow: Callable[[str, int], int]) -> Doc:
    """With each key's template passed through `follow`."""

    def followed(key: str) -> str:
        found = _LIMB.fullmatch(key)
        return f"{follow('templates', int(found[1]))}-{found[2]}" if found else key

    return {followed(key): number for key, number in lost.items()}


def limb_heirs(old: int, new: int, catalogue: Catalogue) -> dict[str, str]:
    """For the key of each limb of one template, that of its namesake in another."""
    keys = (f"{old}-{n}" for n in catalogue.stored["templates"][old].doc["natural_weapons"])
    heirs = {key: limb_key({"template": new}, limb_name(key, catalogue), catalogue) for key in keys}
    return {key: heir for key, heir in heirs.items() if heir}


def limbs_passed_on(lost: Doc, old: int, heirs: dict[str, str]) -> Doc:
    """What was lost of the `old` template passes to its heir, if it has one."""
    passed: Doc = {}
    for key, number in lost.items():
        is_old = _LIMB.fullmatch(key) and key.startswith(f"{old}-")
        if heir := heirs.get(key) if is_old else key:
            passed[heir] = max(number, passed.get(heir, 0))
    return passed


def mentions_by_id(doc: Doc, catalogue: Catalogue) -> Doc:
    """With keys for names. On a change of template, a lost limb passes to its namesake."""
    lost = {
        limb_key(doc, limb_name(key, catalogue), catalogue) or key: number
        for key, number in doc["lost"].items()
    }
    waivers = {key: row | {"about": _about(row, catalogue)} for key, row in doc["waivers"].items()}
    return doc | {"lost": lost, "waivers": waivers}


def _about(waiver: Doc, catalogue: Catalogue) -> str | tuple[str, int]:
    about: str | tuple[str, int] = waiver["about"]
    if about and isinstance(about, str):
        for shelf in ABOUT.get(waiver["problem"], ()):
            with suppress(KeyError):
                return shelf, catalogue.id_of(shelf, about)
    return about
