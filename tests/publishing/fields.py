"""Every field of every model, as one that an edition may show or one that it never does.

A field that is `published` shows only for a row that is: see `test_privacy.is_published`.
"""

from typing import NamedTuple


class Fields(NamedTuple):
    published: str = ""
    private: str = ""

    def __add__(self, other):
        return Fields(*(f"{ours} {theirs}" for ours, theirs in zip(self, other, strict=True)))


def _private(names):
    return Fields(private=names)


_KEEPING = "key sort_key revision stamp next_row updated"
_TRACKED = Fields("name description", _KEEPING)
_HIDDEN = f"id name description {_KEEPING} game owner"
# An entry's id is its key in an edition.
_ENTRY = _TRACKED + Fields("id retired", "game owner offered file_key")
_GIVER = _ENTRY + Fields("emblem traits")
_ITEM = _GIVER + Fields("cost")
_ROW = _private("id number")
_ARMS = "kind ability reach sharpness power attack parry grapple damage_kind"
_PROTECTION = "cover absorption special_against special_bonus"

FIELDS = {
    # The setting
    "Game": _TRACKED
    + Fields(
        "as_typed portrait rules",
        "id author starter staff_run open_sheets archived invite activity",
    ),
    "Ability": _ENTRY
    + Fields("athletic disability restricted priced role surcharge allowed_levels"),
    "Trait": _ENTRY + Fields("points restricted uses"),
    "Effect": _ROW + Fields("trait to ability amount"),
    "Template": _GIVER
    + Fields("speed agility absorption power mass height build_range playable portrait", "share"),
    "TemplateAbility": _ROW + Fields("template ability modifier limit"),
    "NaturalWeapon": _ROW + Fields(f"template name description {_ARMS} quantity dexterity free"),
    "NaturalArmor": _ROW + Fields(f"template name description {_PROTECTION}"),
    "Occupation": _GIVER + Fields("templates starting allowance training perquisites coins"),
    "KitItem": _ROW + Fields("occupation item quantity"),
    "Requirement": _ROW + Fields("occupation any_of level"),
    "Item": _ITEM,
    "Weapon": _ITEM
    + Fields(
        f"item_ptr {_ARMS} mass size strength hands pull reload_turns shots ammunition fixed_points"
    ),
    "Armor": _ITEM + Fields(f"item_ptr {_PROTECTION} mass mass_percent hands fixed_points"),
    "Gear": _ITEM + Fields("item_ptr mass points holds"),
    "Note": _TRACKED
    + Fields("id shared chapter place as_typed", "game character owner by at trashed file_key"),
    "Portrait": Fields("image", "id character template game"),
    # Ready-mades. Their adjustments and waivers go without their notes.
    "Character": _TRACKED
    + Fields(
        "id template npc coins build speed_bonus reach_change mass height earned in_play age sex "
        "kits money adjustments waivers portrait",
        "game owner companion rides ridden lost lasting stun uses_spent notes tags play shown "
        "plan trashed share snapshot alterations last_dismissed handed_at closed_at",
    ),
    "Levels": Fields("character ability value", "id"),
    "HeldOccupation": Fields("character occupation value", "id"),
    "BoughtTrait": Fields("character trait value", "id"),
    "InventoryEntry": _ROW
    + Fields("character item write_in mass quantity state inside found", "stash note"),
    # Editions. What a game follows is credited by name, and never by its link.
    "Publication": Fields("identity name", "id game sample publisher listed withdrawn barred"),
    "Edition": Fields(
        "number name author file at changes line rules", "id digest publication source_stamp"
    ),
    "Following": Fields(
        "name author", "id number file digest at game identity leads links put_off"
    ),
    "TakenUpdate": _private("id following run former former_file paths added chapters"),
    # People, and play
    "User": _private(
        "id password last_login is_superuser username first_name last_name email is_staff "
        "is_active date_joined is_visitor last_seen stamp activity former_ids groups "
        "user_permissions"
    ),
    "Membership": _private("id game user role"),
    "WayBack": _private("token visitor game made"),
    "Notice": _private("id user words link link_words character transfer"),
    "Change": _private(
        "id content_type object_id revision author at edit run act press target in_play_view "
        "field old new label was now note cp_before cp_after"
    ),
    "Stash": _private(f"{_HIDDEN} coins shown party trashed"),
    "Transfer": _private(
        "id from_character from_stash to_character to_stash author at edit reverses goods rows "
        "coins told"
    ),
    "Encounter": _private(f"{_HIDDEN} approval trashed phase state"),
    "Combatant": _private(
        "id encounter key character template name side hidden engaged fell looted goods play "
        "standing"
    ),
    "Step": _private(
        "id encounter number key author at label lines told public order before undone"
    ),
    # The site
    "Setting": _private("key value"),
    "Counter": _private("key count expires"),
    "Receipt": _private("key answer at"),
    "LogEntry": _private(
        "id action_time user content_type object_id object_repr action_flag change_message"
    ),
    "Permission": _private("id name content_type codename"),
    "Group": _private("id name permissions"),
    "ContentType": _private("id app_label model"),
    "Session": _private("session_key session_data expire_date"),
}
