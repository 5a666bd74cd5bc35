"""The game's sourcebook, and the page of rules for the back of a sheet."""

from collections.abc import Iterator
from dataclasses import asdict

from characters.printing import entries
from characters.printing.typesetter import MOST_ITEMS, Data, Pdf, typeset
from characters.storage.portraits import with_images
from rules.emblems import silhouette_of
from rules.game import Game
from rules.reference import Reference, Topic, primer
from rules.reference.passages import STANDINGS, Passage, RuleTable

MOST_ON_THE_COVER = 7
MOST_TEMPLATES = 200


def sourcebook_pdf(game: Game, paper: str) -> Pdf:
    stamp = {"name": "Sourcebook", "game": game.name, "system": game.rules.title}
    return typeset(f"{game.name}: sourcebook", (stamp | part for part in _parts(game)), paper)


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


def _parade(game: Game) -> list[str]:
    """Some of the game's silhouettes, from its weakest species to its mightiest."""
    templates = sorted(entries.offered(game.templates), key=lambda each: each.power)
    keys = list(dict.fromkeys(silhouette_of(each, game) for each in templates))
    if len(keys) <= MOST_ON_THE_COVER:
        return keys
    steps = MOST_ON_THE_COVER - 1
    return [keys[n * (len(keys) - 1) // steps] for n in range(MOST_ON_THE_COVER)]


def _parts(game: Game) -> Iterator[Data]:
    reference = Reference(game)
    yield {"layout": "cover", "parade": _parade(game)}
    yield {"layout": "contents"}
    (_, first), *others = reference.chapters.items()
    after = [_topic(each) for each in first if each.slug != primer.SLUG]
    opening = {"name": primer.TITLE, "lessons": _lessons(game), "topics": after}
    yield {"layout": "chapters", "name": primer.TITLE, "chapters": [opening]}
    rules: list[Data] = [{"name": "This game", "topics": list(_introduction(game, reference))}]
    for title, topics in others:
        rules.append({"name": title, "topics": [_topic(each) for each in topics if each.in_use]})
    rules.append({"name": "Optional rules", "topics": [_optional_rules(reference)]})
    yield {"layout": "chapters", "name": "The rules", "chapters": rules}
    for title, contents in _catalogue(game):
        if any(contents.values()):
            yield {"layout": "chapters", "name": title, "chapters": [{"name": title} | contents]}


def _catalogue(game: Game) -> Iterator[tuple[str, Data]]:
    templates, items = entries.offered(game.templates), entries.offered(game.item.values())
    if len(templates) > MOST_TEMPLATES:
        yield "Templates", _left_out(len(templates), MOST_TEMPLATES, "Print them one by one.")
    else:
        pages = [entries.template_page(game, each) for each in with_images(templates)]
        yield "Templates", {"templates": pages}
    yield "Abilities", {"tables": entries.ability_tables(game)}
    occupations = entries.offered(game.occupations)
    yield (
        "Occupations",
        {"entries": [entries.occupation_entry(o, game.rules) for o in occupations]},
    )
    if len(items) > MOST_ITEMS:
        yield "Equipment", _left_out(len(items), MOST_ITEMS, "Export them as a spreadsheet.")
    else:
        yield "Equipment", {"tables": entries.equipment_tables(game)}


def _left_out(count: int, most: int, advice: str) -> Data:
    words = f"This game has {count:,} entries here, and a book holds at most {most:,}. {advice}"
    return {"topics": [{"title": "", "passages": [{"layout": "words", "text": words}]}]}


def _optional_rules(reference: Reference) -> Data:
    rows = [
        (rule.optional, topic.title, "in use" if rule.in_use else "not in use")
        for topic, rule in reference.optional_rules
        if topic.in_use
    ]
    listing = RuleTable(("Rule", "Found under", "In this game"), rows, standing="", prose=True)
    return {"title": "", "passages": [_passage(listing)]}


def _introduction(game: Game, reference: Reference) -> Iterator[Data]:
    changes = reference.house_rules
    played = f"Fights use the {game.rules.title} turn system"
    words = [game.description, f"{played}, with {'these' if changes else 'no'} house rules."]
    passages = [{"layout": "words", "text": text} for text in words if text]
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


def _topic(topic: Topic) -> Data:
    return {"title": topic.title, "passages": list(map(_passage, topic.passages))}


def _passage(passage: Passage) -> Data:
    return {"layout": passage.kind} | asdict(passage)
