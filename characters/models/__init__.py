from typing import Any

from characters.models.ability import Ability
from characters.models.character import (
    BoughtTrait,
    Character,
    HeldOccupation,
    InventoryEntry,
    Levels,
)
from characters.models.edition import Edition, Following, Publication, TakenUpdate
from characters.models.encounter import Combatant, Encounter, Step
from characters.models.entry import Entry, TraitGiver
from characters.models.equipment import Armor, Gear, Item, Weapon
from characters.models.game import Game, Membership
from characters.models.history import Change, Tracked
from characters.models.note import Note
from characters.models.notice import Notice
from characters.models.occupation import KitItem, Occupation, Requirement
from characters.models.portrait import Portrait
from characters.models.site import Counter, Receipt, Setting
from characters.models.stash import Stash
from characters.models.template import NaturalArmor, NaturalWeapon, Template, TemplateAbility
from characters.models.trait import Effect, Trait
from characters.models.transfer import Holder, Transfer
from characters.models.user import Anyone, User
from characters.models.way_back import WayBack

# An entry refers only to the lists before its own.
LISTS: dict[str, type[Entry]] = {
    model.listed_in: model for model in (Ability, Trait, Template, Gear, Weapon, Armor, Occupation)
}
MODELS: dict[type, type[Entry]] = {model.part: model for model in LISTS.values()}
OWNED = (Character, Stash, Note, Encounter)
OWNED_OR_LISTED: list[Any] = [*OWNED, *LISTS.values()]

__all__ = [
    "LISTS",
    "MODELS",
    "OWNED",
    "OWNED_OR_LISTED",
    "Ability",
    "Anyone",
    "Armor",
    "BoughtTrait",
    "Change",
    "Character",
    "Combatant",
    "Counter",
    "Edition",
    "Effect",
    "Encounter",
    "Entry",
    "Following",
    "Game",
    "Gear",
    "HeldOccupation",
    "Holder",
    "InventoryEntry",
    "Item",
    "KitItem",
    "Levels",
    "Membership",
    "NaturalArmor",
    "NaturalWeapon",
    "Note",
    "Notice",
    "Occupation",
    "Portrait",
    "Publication",
    "Receipt",
    "Requirement",
    "Setting",
    "Stash",
    "Step",
    "TakenUpdate",
    "Template",
    "TemplateAbility",
    "Tracked",
    "Trait",
    "TraitGiver",
    "Transfer",
    "User",
    "WayBack",
    "Weapon",
]
