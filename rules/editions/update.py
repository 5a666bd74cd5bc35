"""Section 15: what a game becomes by taking an edition, and the lines that say so."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from rules.abilities import modifier_refusal
from rules.campaign import Cover
from rules.differences import Difference, differences
from rules.editions.fitting import fitted, overfull
from rules.editions.lines import ADDED, CHANGED, COVER, RULES, THEIRS, Line, Update
from rules.editions.matching import Choices, Matching
from rules.editions.order import notes_in_order
from rules.editions.places import (
    NOTES,
    Links,
    Placed,
    by_place,
    list_of,
    placed,
    referring,
    rekeyed,
    with_parts,
)
from rules.editions.values import Pair, filled_in, with_values
from rules.game import KEYED_LISTS, Game
from rules.parts import kinds_of
from rules.references import SHELVES, references_in
from rules.ruleset import Ruleset
from rules.spelling import Refused
from rules.template import Template


class Follower(NamedTuple):
    """A game, as far as one setting is concerned."""

    game: Game  # its rules, shared catalogue and notes, each with a key of its own
    last: Game | None = None  # None if it is about to begin following
    links: Links = {}
    leads: bool = True  # Rules and cover come from this setting.
    private: Iterable[Template] = ()  # its people's own, which must stay sound


def as_edition(file: Game) -> Game:
    """All of a file that an update compares."""
    private = file.private.names
    lists: Any = {
        name: tuple(each for each in getattr(file, name) if (shelf, each.name) not in private)
        for name, shelf in SHELVES.items()
    }
    return Game(
        **vars(_cover(file)), setting=file.setting, rules=file.rules, notes=file.notes, **lists
    )


def check_follows(last: Game, edition: Game) -> None:
    taken, offered = last.imprint, edition.imprint
    if offered.id != taken.id:
        raise Refused(f"This is an edition of {edition.name}, another setting than {last.name}.")
    if offered.edition < taken.edition:
        raise Refused(
            f"This is edition {offered.edition} of {edition.name}, and the game already has "
            f"edition {taken.edition}. An older one cannot be taken."
        )


def update(follower: Follower, edition: Game, choices: Choices | None = None) -> Update:
    """Raises `Refused` if the game would outgrow a limit."""
    choices, theirs = choices or Choices(), placed(edition)
    if follower.last is None:
        # An older game was made from the first setting that it follows. Any pack has abilities.
        alike = KEYED_LISTS if follower.leads else ("abilities",)
        choices = replace(choices, alike=choices.alike or alike)
    last = placed(follower.last) if follower.last else {}
    moves = rekeyed(last, theirs)
    last = {moves[place]: referring(each, moves) for place, each in last.items()}
    links = follower.links | {moves[p]: own for p, own in follower.links.items() if p in moves}
    links = {place: own for place, own in links.items() if moves.get(place, place) == place}
    whole = _whole_game(follower, edition, choices) if follower.leads else []
    return _update(follower._replace(links=links), last, theirs, choices, whole)


def put_back(follower: Follower, place: str) -> Update:
    """One entry or note, as it is in the edition last taken. `place` is the edition's."""
    assert follower.last
    theirs = placed(follower.last)
    last = {each: part for each, part in theirs.items() if each != place}
    return _update(follower, last, theirs, Choices({place: THEIRS}), [])


def changes_between(last: Game, edition: Game) -> list[Line]:
    """What a game that had changed nothing would be offered."""
    links = {place: place for place, _ in by_place(last)}
    return update(Follower(last, last, links), edition).lines


def _cover(game: Game) -> Cover:
    return Cover(**{name: getattr(game, name) for name in kinds_of(Cover)})


def _whole_game(follower: Follower, edition: Game, choices: Choices) -> list[Pair]:
    """Its rules and its cover. Its name is always its own."""
    game, last = follower.game, follower.last
    ours, theirs = _cover(game), replace(_cover(edition), name=game.name)
    rules = Pair(Line(RULES, CHANGED, "The rules"), game.rules, edition.rules)
    cover = Pair(
        Line(COVER, CHANGED, "The cover"), ours, theirs if last else filled_in(theirs, ours)
    )
    rules.compare(last.rules if last else None, choices.answers, choices.usual)
    cover.compare(_cover(last) if last else None, choices.answers, choices.usual)
    return [rules, cover]


def _update(
    follower: Follower, last: Placed, theirs: Placed, choices: Choices, whole: list[Pair]
) -> Update:
    game, ours = follower.game, placed(follower.game)
    matching, parts = _whole_catalogue(follower, last, theirs, ours, choices)
    notes, order = notes_in_order(matching, parts)
    parts = {own: each for own, each in parts.items() if list_of(own) != NOTES} | {
        own: parts[own] for own in notes
    }
    if whole:
        rules, cover = (each.result for each in whole)
        game = replace(
            game, rules=rules, **{name: getattr(cover, name) for name in kinds_of(Cover)}
        )

    names = {matching.links[place]: each.name for place, each in theirs.items()}
    names |= {own: each.name for own, each in parts.items()}
    named = {own: referring(each, names) for own, each in parts.items()}
    game = with_parts(game, named)
    for words in overfull(game):
        raise Refused(words)

    for own, pair in matching.pairs.items():
        pair.line.name = names[own]
    pairs = [each for each in (*whole, *matching.pairs.values()) if _is_told(each.line)]
    for pair in pairs:
        _put_in_words(pair, ours, names, game.rules)
    lines = [each.line for each in pairs] + matching.left_out + [order] * bool(order.offers)
    added = [own for own in parts if own not in ours]
    changed = [own for own in matching.pairs if own in ours and parts[own] != ours[own]]
    links = matching.links | {matching.pairs[own].line.place: own for own in added}
    return Update(sorted(lines, key=_rank), game, named, changed, added, links)


def _whole_catalogue(
    follower: Follower, last: Placed, theirs: Placed, ours: Placed, choices: Choices
) -> tuple[Matching, Placed]:
    """What the game has deleted comes back if a change refers to it, with what it needs in turn."""
    rows = (row for template in follower.private for row in template.abilities)
    ruled_out = {row.ability for row in rows if modifier_refusal(True, row.modifier)}
    abilities = (own for own in ours if list_of(own) == "abilities")
    never_disabilities = [own for own in abilities if ours[own].name in ruled_out]
    needed = set[str]()
    while True:
        matching = Matching(last, theirs, ours, follower.links, choices, needed)
        new = (pair.result for pair in matching.pairs.values() if pair.taken or not pair.ours)
        lacking = {own for each in new for _, own in references_in(each)}
        lacking -= ours.keys() | matching.pairs.keys()
        if not lacking:
            return matching, fitted(ours, matching.pairs, never_disabilities)
        needed |= {place for place in theirs if matching.links[place] in lacking}


def _is_told(line: Line) -> bool:
    return bool(line.offers or line.question or line.what == ADDED)


def _rank(line: Line) -> int:
    return (RULES, COVER, *KEYED_LISTS, line.place).index(list_of(line.place))


def _put_in_words(pair: Pair, ours: Placed, names: Mapping[str, str], rules: Ruleset) -> None:
    def told(old: Any, new: Any) -> tuple[Difference, ...]:
        return tuple(differences(referring(old, names), referring(new, names), rules))

    line = pair.line
    line.offers = [
        each._replace(words=told(pair.ours, with_values(pair.ours, pair.theirs, [each.field])))
        for each in line.offers
    ]
    if line.question and line.question.namesake:
        agreed = [each.field for each in line.offers if not each.clash]
        namesake = with_values(ours[line.question.namesake], pair.theirs, agreed)
        line.question = line.question._replace(
            differences=told(namesake, filled_in(pair.theirs, namesake))
        )
