"""The drawings that an author can choose for an entry. Each is `static/emblems/KEY.svg`.

Keys are stored, in databases and game files, so none may be renamed or removed.
"""

from rules.kinds import Choice


def _among(keys: str, label: str = "Emblem") -> Choice:
    """One of these drawings, or None for whichever fits."""
    options = {key: key.capitalize() for key in keys.split()}
    return Choice(label, "Empty picks one that fits.", options=options, null=True)


SPECIES = _among(
    "human elf dwarf halfling goblin sprite merfolk ogre automaton robot alien "
    "mouse cat wolf bear horse elephant eagle drake dolphin shark crocodile serpent spider "
    "tree wagon rover",
    "Silhouette",
)
OCCUPATIONS = _among(
    "traveller knight soldier captain robber hunter sailor pilot "
    "smith engineer farmer merchant physician scholar mystic minstrel"
)
WEAPONS = _among(
    "dagger sword axe club mace hammer staff spear polearm whip "
    "dart stone sling bow crossbow pistol musket handgun rifle fist impact fangs claws"
)
ARMOR = _among("jerkin mail plate helmet shield")
GEAR = _among(
    "crate pack sack pouch coins arrows shot lantern torch rope tools key "
    "food pot flask medicine tent cloak saddle lute scroll spyglass"
)
