"""The game's sourcebook, and the page of rules for the back of a sheet."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict

from django.utils.text import Truncator

from characters.display import listings
from characters.display.tables import Data
from characters.printing import species
from characters.printing.chapters import setting_chapters
from characters.printing.layout import portrait
from characters.printing.typesetter import MOST_ITEMS, Pdf, typeset
from characters.storage.portraits import with_images
from rules.game import Game
from rules.reference import Reference, Topic, primer
from rules.reference.passages import STANDINGS, Passage, Rule, RuleTable
from rules.spelling import Refused

MOST_TEMPLATES = 200  # the players', and as many of the game master's
READY_MADES = "ready-mades"
PARTS = {
    "setting": "The setting",
    "primer": primer.TITLE,
    "rules": "The rules",
    "templates": "Templates",
    "creatures": "Creatures",
    "abilities": "Abilities",
    "traits": "Traits",
    "occupations": "Occupations",
    "equipment": "Equipment",
    READY_MADES: "Ready-made characters",
}


def parts_of(game: Game) -> dict[str, str]:
    """The `PARTS` that it has something for."""
    templates = listings.offered(game.templates)
    held = {
        "setting": game.description or game.chapters,
        "templates": [each for each in templates if each.playable],
        "creatures": [each for each in templates if not each.playable],
        "abilities": listings.offered(game.abilities),
        "traits": listings.offered(game.traits),
        "occupations": listings.offered(game.occupations),
        "equipment": listings.offered(game.item.values()),
        READY_MADES: game.setting and game.characters,
    }
    return {key: title for key, title in PARTS.items() if held.get(key, True)}


def sourcebook_pdf(
    game: Game, paper: str, wanted: Collection[str] = PARTS, sheets: Sequence[Data] = ()
) -> Pdf:
    """The `sheets` are those of its ready-mades, which follow its last chapter."""
    parts = [key for key in parts_of(game) if key in wanted]
    if not parts:
        raise Refused("Nothing would be in the book. Tick at least one part.")
    chapters = [chapter for key in parts for chapter in _chapters(game, key)]
    if READY_MADES in parts:
        chapters.append(_ready_mades(game, with_sheets=bool(sheets)))
    stamp = {"name": "Sourcebook", "game": game.name, "system": game.rules.title}
    [covered] = with_images([game])
    cover = {"layout": "cover", "author": game.author, "parade": listings.parade(game)} | portrait(
        covered
    )
    if game.setting:
        cover |= {"edition": game.setting.edition, "based_on": game.setting.based_on.splitlines()}
    book = {"layout": "book", "chapters": chapters}
    return typeset(f"{game.name}: sourcebook", [stamp | cover, stamp | book, *sheets], paper)


def back_page(game: Game, name: str) -> Data:
    """How to play, and under it what a player looks up in a fight."""
    topics = Reference(game).topics
    positions = _topic(topics["positions"])
    tables = [each for each in positions["passages"] if each["layout"] == RuleTable.kind]
    return {
        "layout": "back-page",
        "name": name,
        "game": game.name,
        "system": game.rules.title,
        "subtitle": primer.TITLE,
        "lessons": _lessons(game),
        "positions": positions | {"passages": tables},
        "grappling": _topic(topics["grappling"]),
        "falls": _topic(topics["falls"]),
    }


def _lessons(game: Game) -> list[tuple[str, str]]:
    return [(each.title, each.text) for each in primer.lessons(game.rules)]


def _chapters(game: Game, part: str) -> Iterator[Data]:
    named = {"name": PARTS[part]}
    match part:
        case "setting":
            yield from setting_chapters(game)
        case "primer":
            first, *_ = Reference(game).chapters.values()
            after = [_topic(each) for each in first if each.slug != primer.SLUG]
            yield named | {"lessons": _lessons(game), "topics": after}
        case "rules":
            yield from _rules(game)
        case "templates" | "creatures":
            yield named | _templates(game, playable=part == "templates")
        case "abilities":
            yield named | {"tables": listings.ability_tables(game)}
        case "traits":
            traits = listings.offered(game.traits)
            yield named | {"traits": [listings.trait_entry(each, game.rules) for each in traits]}
        case "occupations":
            occupations = listings.offered(game.occupations)
            yield named | {"entries": [listings.occupation_entry(o, game) for o in occupations]}
        case "equipment":
            yield named | _equipment(game)


def _rules(game: Game) -> Iterator[Data]:
    reference = Reference(game)
    yield {"name": "The rules of this game", "topics": list(_introduction(game, reference))}
    _, *chapters = reference.chapters.items()
    for title, topics in chapters:
        # A topic that opens with an optional rule is about that rule alone.
        used = (each for each in topics if each.in_use and _in_use(each.passages[0]))
        yield {"name": title, "topics": list(map(_topic, used))}


def _templates(game: Game, *, playable: bool) -> Data:
    templates = [each for each in listings.offered(game.templates) if each.playable == playable]
    if len(templates) > MOST_TEMPLATES:
        return _left_out(len(templates), MOST_TEMPLATES, "Print them one by one.")
    return {"templates": [species.template_page(game, each) for each in with_images(templates)]}


def _equipment(game: Game) -> Data:
    items = listings.offered(game.item.values())
    if len(items) > MOST_ITEMS:
        return _left_out(len(items), MOST_ITEMS, "Export them as a spreadsheet.")
    return listings.equipment(game)


def _ready_mades(game: Game, *, with_sheets: bool) -> Data:
    """Who they are, to choose among."""
    words = "Their sheets follow." if with_sheets else "Print their sheets from the edition’s page."
    rows = [
        (
            each.name,
            " · ".join([each.template, *each.occupations]),
            Truncator(" ".join(each.description.split())).chars(160),
        )
        for each in game.characters
    ]
    table = RuleTable(("Name", "Who", "About them"), rows, standing="", prose=True)
    passages = [{"layout": "words", "text": words}, _passage(table)]
    return {"name": PARTS[READY_MADES], "topics": [{"title": "", "passages": passages}]}


def _left_out(count: int, most: int, advice: str) -> Data:
    words = f"This game has {count:,} entries here, and a book holds at most {most:,}. {advice}"
    return {"topics": [{"title": "", "passages": [{"layout": "words", "text": words}]}]}


def _introduction(game: Game, reference: Reference) -> Iterator[Data]:
    changes = reference.house_rules
    played = f"Fights use the {game.rules.title} turn system"
    words = f"{played}, with {'these' if changes else 'no'} house rules."
    passages = [{"layout": "words", "text": words}]
    if changes:
        table = RuleTable(
            ("House rule", "In this game", "Usually"), changes, standing="", prose=True
        )
        passages.append(_passage(table))
    yield {"title": "", "passages": passages}
    key = RuleTable(
        ("In the margin", "The rule is"), list(STANDINGS.items()), standing="", prose=True
    )
    yield {"title": "Where each rule comes from", "passages": [_passage(key)]}


def _in_use(passage: Passage) -> bool:
    return not isinstance(passage, Rule) or passage.in_use


def _topic(topic: Topic) -> Data:
    passages = [_passage(each) for each in topic.passages if _in_use(each)]
    return {"title": topic.title, "passages": passages}


def _passage(passage: Passage) -> Data:
    return {"layout": passage.kind} | asdict(passage)
