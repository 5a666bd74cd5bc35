"""The rules in words, with tables and examples worked out for one game."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rules.game import Game
from rules.kinds import Points
from rules.parts import kinds_of
from rules.reference import (
    belongings,
    characters,
    combat,
    encounters,
    equipment,
    primer,
    species,
    timing,
)
from rules.reference.passages import Passage, Passages, Rule
from rules.ruleset import (
    BASIC,
    BLOW_BY_BLOW,
    HACK_AND_SLASH,
    PRESET_NAMES,
    Ruleset,
    preset_defaults,
)

# A topic's slug is what `Value.rule` names.
CONTENTS: dict[str, dict[str, tuple[str, Callable[[Game], Passages]]]] = {
    "Start here": {
        primer.SLUG: (primer.TITLE, primer.how_to_play),
        "checks": ("Checks", combat.checks),
    },
    "Making a character": {
        "cp": ("Character points", characters.points),
        "abilities": ("Abilities", characters.abilities),
        "occupations": ("Occupations", characters.occupations),
        "traits": ("Traits", characters.traits),
        "body": ("The body", characters.body),
        "health": ("Health", characters.health),
        "numbers": ("Numbers and the scale", characters.numbers),
        "plan": ("Saving for a goal", characters.plan),
        "suggested": ("Suggested builds", characters.suggested),
    },
    "Species and movement": {
        "templates": ("Templates", species.templates),
        "plans": ("Body plans and parts", species.plans),
        "hands": ("Hands", species.hands),
        "load": ("Load", species.carrying),
        "movement": ("Movement", species.moving),
    },
    "Arms and armor": {
        "weapon-price": ("Weapons", equipment.weapons),
        "usability": ("Usability", equipment.usable),
        "armor": ("Armor", equipment.armor),
        "resizing": ("Resizing", equipment.resizing),
    },
    "Belongings": {
        "containers": ("Containers", belongings.containers),
        "loot": ("Loot and money", belongings.loot),
        "buying": ("Buying and selling", belongings.buying),
        "ammunition": ("Ammunition", belongings.ammunition),
        "riding": ("Riding", belongings.riding),
    },
    "Fighting": {
        "attacks": ("Attacks", combat.attacks),
        "attack-rate": ("Attacks in a turn", combat.rate),
        "defense": ("Defense", combat.defense),
        "roll": ("The roll", combat.roll),
        "harm": ("Harm", combat.harm),
        "positions": ("Positions and actions", combat.positions),
        "grappling": ("Grappling", combat.grappling),
        "falls": ("Falls", combat.falls),
        "mounted": ("Mounted combat", combat.mounted),
    },
    "Taking turns": {
        BASIC: (PRESET_NAMES[BASIC], timing.basic),
        BLOW_BY_BLOW: (PRESET_NAMES[BLOW_BY_BLOW], timing.blow_by_blow),
        HACK_AND_SLASH: (PRESET_NAMES[HACK_AND_SLASH], timing.hack_and_slash),
        "encounters": ("Encounters", encounters.encounters),
        "distance": ("Starting at a distance", encounters.distance),
    },
}

# The words by which a topic is looked for, other games' names for it among them.
INDEX = {
    "checks": "difficulty skill test",
    "cp": "CP budget experience",
    "abilities": "skills levels disabilities",
    "occupations": "class job allowance kit",
    "traits": "advantages disadvantages perks flaws feats powers spells",
    "plan": "plans advancement experience level up",
    "body": "attributes agility power build reach",
    "health": "hit points death",
    "templates": "species race",
    "load": "carrying capacity encumbrance weight",
    "movement": "speed stride",
    "armor": "armour cover shield",
    "loot": "coins",
    "buying": "cost price resale shop",
    "defense": "defence parry dodge",
    "roll": "dice success",
    "harm": "damage stun lasting wounds absorption sharpness",
    "encounters": "initiative order",
    "distance": "range archery",
}


class Topic(NamedTuple):
    slug: str
    title: str
    passages: tuple[Passage, ...]
    in_use: bool  # not so for the other turn systems


class HouseRule(NamedTuple):
    label: str
    value: str
    usual: str


class Reference:
    def __init__(self, game: Game, *, has_traits: bool = False) -> None:
        """`has_traits` is for a `game` whose catalogue is withheld."""
        self.rules = game.rules
        absent = () if game.traits or has_traits else ("traits",)
        self.chapters = {
            chapter: [
                _topic(game, slug, *entry) for slug, entry in topics.items() if slug not in absent
            ]
            for chapter, topics in CONTENTS.items()
        }
        self.topics = {topic.slug: topic for each in self.chapters.values() for topic in each}

    @property
    def optional_rules(self) -> list[tuple[Topic, Rule]]:
        return [
            (topic, passage)
            for topic in self.topics.values()
            for passage in topic.passages
            if isinstance(passage, Rule) and passage.optional
        ]

    @property
    def house_rules(self) -> list[HouseRule]:
        changes = []
        usual = preset_defaults(self.rules.preset)
        for key, value in self.rules.house_rules_in_use.items():
            kind = kinds_of(Ruleset)[key]
            words = self.rules.show_cp if isinstance(kind, Points) else kind.fine_words
            mine, theirs = ("none" if v is None else words(v) for v in (value, usual[key]))
            changes.append(HouseRule(kind.label, mine, theirs))
        return changes


def _topic(game: Game, slug: str, title: str, write: Callable[[Game], Passages]) -> Topic:
    changed = game.rules.house_rules.keys()
    in_use = slug not in PRESET_NAMES or slug == game.rules.preset
    if not in_use:
        game = replace(game, rules=replace(game.rules, preset=slug))
    passages = (
        replace(each, house=bool(changed & set(each.options)), in_use=in_use and each.in_use)
        if isinstance(each, Rule)
        else each
        for each in write(game)
    )
    return Topic(slug, title, tuple(passages), in_use)
