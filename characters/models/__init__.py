from characters.models.ability import Ability
from characters.models.character import Character, InventoryEntry, Levels, Portrait, Post
from characters.models.entry import Entry
from characters.models.equipment import Armor, Gear, Item, Weapon
from characters.models.game import Game, Membership
from characters.models.history import Change, Tracked
from characters.models.occupation import Occupation, Requirement
from characters.models.site import Counter, Setting
from characters.models.template import NaturalArmor, NaturalWeapon, Template, TemplateAbility
from characters.models.user import Anyone, User

# In the order of a game file, where references only look back.
LISTS: dict[str, type[Entry]] = {
    model.listed_in: model for model in (Ability, Template, Occupation, Weapon, Armor, Gear)
}

__all__ = [
    "LISTS",
    "Ability",
    "Anyone",
    "Armor",
    "Change",
    "Character",
    "Counter",
    "Entry",
    "Game",
    "Gear",
    "InventoryEntry",
    "Item",
    "Levels",
    "Membership",
    "NaturalArmor",
    "NaturalWeapon",
    "Occupation",
    "Portrait",
    "Post",
    "Requirement",
    "Setting",
    "Template",
    "TemplateAbility",
    "Tracked",
    "User",
    "Weapon",
]
