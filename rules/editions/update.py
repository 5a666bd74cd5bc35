"""Section 15: what a game becomes by taking an edition, and the lines that say so."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from rules.campaign import Cover
from rules.differences import Difference, differences
from rules.editions.fitting import fitted, overfull
from rules.editions.lines import ADDED, CHANGED, Line, Update
from rules.editions.matching import Choices, Matching
from rules.editions.order import notes_in_order
from rules.editions.places import (
    COVER,
    RULES,
    Links,
    Placed,
    by_place,
    list_of,
    placed,
    referring,
    rekeyed,
    shelf_of,
    with_parts,
)
from rules.editions.values import P, Pair, filled_in, with_values
from rules.game import KEYED_LISTS, Game
from rules.parts import Part, kinds_of
from rules.references import references_in
from rules.ruleset import Ruleset
from rules.spelling import Refused


class Follower(NamedTuple):
    """A game, as far as one setting is concerned."""

    game: Game  # its rules, shared catalogue and notes, each with a key of its own
    last: Game | None = None  # None if it is about to begin following
    links: Links = {}
    leads: bool = True  # Rules and cover come from this setting.
    never_disabilities: Collection[str] = ()  # its abilities that private templates rule out


def as_edition(file: Game) -> Game:
    """All of a file that an update compares."""
    private = file.private.names
    shared = {p: each for p, each in by_place(file) if (shelf_of(p), each.name) not in private}
    return with_parts(Game(**vars(cover_of(file)), setting=file.setting, rules=file.rules), shared)


def cover_of(game: Game) -> Cover:
    return Cover(**{name: getattr(game, name) for name in kinds_of(Cover)})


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
    last, links = rekeyed(placed(follower.last) if follower.last else {}, theirs, follower.links)
    game, lines = follower.game, list[Line]()
    if follower.leads:
        game, lines = _with_rules_and_cover(follower, edition, choices)
    done = _update(follower._replace(game=game, links=links), last, theirs, choices)
    return replace(done, lines=lines + done.lines)


def changes_between(last: Game, edition: Game) -> list[Line]:
    """What a game that had changed nothing would be offered."""
    links = {place: place for place, _ in by_place(last)}
    return update(Follower(last, last, links), edition).lines


def _with_rules_and_cover(
    follower: Follower, edition: Game, choices: Choices
) -> tuple[Game, list[Line]]:
    """Its name is always its own."""
    game, last = follower.game, follower.last
    rules = Pair(Line(RULES, CHANGED, "The rules"), game.rules, edition.rules)
    rules.compare(last.rules if last else None, choices.answers, choices.usual)
    ours, theirs = cover_of(game), replace(cover_of(edition), name=game.name)
    theirs = theirs if last else filled_in(theirs, ours)
    cover = Pair(Line(COVER, CHANGED, "The cover"), ours, theirs)
    cover.compare(cover_of(last) if last else None, choices.answers, choices.usual)

    wording = _Wording({}, rules.result)
    wording.word_offers(rules)
    wording.word_offers(cover)
    game = replace(game, rules=rules.result, **vars(cover.result))
    return game, [line for line in (rules.line, cover.line) if line.offers]


def _update(follower: Follower, last: Placed, theirs: Placed, choices: Choices) -> Update:
    """Of the entries and notes."""
    ours = placed(follower.game)
    matching = _matching(last, theirs, ours, follower.links, choices)
    parts = fitted(ours, matching.pairs, follower.never_disabilities)
    notes, order = notes_in_order(matching, parts)
    for own in notes:  # Each goes to the end in its turn.
        parts[own] = parts.pop(own)

    # A clash may name what the game has deleted, and that stays out.
    names = {matching.links[place]: each.name for place, each in theirs.items()}
    names |= {own: each.name for own, each in parts.items()}
    named = {own: referring(each, names) for own, each in parts.items()}
    game = with_parts(follower.game, named)
    for words in overfull(game):
        raise Refused(f"That would take the game past a limit. {words}")

    lines = _lines(matching, _Wording(names, game.rules))
    if order.offers:
        lines.append(order)
    added = [own for own in parts if own not in ours]
    changed = [own for own in matching.pairs if own in ours and parts[own] != ours[own]]
    # A link to what the game lacks is kept, since a note can come back from the trash.
    links = {place: own for place, own in follower.links.items() if place in theirs}
    links |= matching.links | {matching.pairs[own].line.place: own for own in added}
    return Update(lines, game, named, changed, added, links)


def _matching(
    last: Placed, theirs: Placed, ours: Placed, links: Links, choices: Choices
) -> Matching:
    """What the game has deleted comes back if a change refers to it, with what it needs in turn."""
    needed = set[str]()
    while True:
        matching = Matching(last, theirs, ours, links, choices, needed)
        new = (pair.result for pair in matching.pairs.values() if pair.taken or not pair.ours)
        named = {own for each in new for _, own in references_in(each)}
        lacking = named - ours.keys() - matching.pairs.keys()
        if not lacking:
            return matching
        needed |= {place for place in theirs if matching.links[place] in lacking}


class _Wording(NamedTuple):
    names: Mapping[str, str]  # by the game's place, as they will be
    rules: Ruleset

    def told(self, old: Part, new: Part) -> tuple[Difference, ...]:
        old, new = referring(old, self.names), referring(new, self.names)
        return tuple(differences(old, new, self.rules))

    def word_offers(self, pair: Pair[P]) -> None:
        if ours := pair.ours:
            pair.line.offers = [
                each._replace(words=self.told(ours, with_values(ours, pair.theirs, [each.field])))
                for each in pair.line.offers
            ]


def _lines(matching: Matching, wording: _Wording) -> list[Line]:
    """Those that have something to say, list by list."""
    lines = []
    for own, pair in matching.pairs.items():
        line = pair.line
        if line.offers or line.question or line.what == ADDED:
            line.name = wording.names[own]
            wording.word_offers(pair)
            if line.question and line.question.namesake:
                agreed = [each.field for each in line.offers if not each.clash]
                namesake = with_values(matching.ours[line.question.namesake], pair.theirs, agreed)
                unlike = wording.told(namesake, filled_in(pair.theirs, namesake))
                line.question = line.question._replace(differences=unlike)
            lines.append(line)
    lines += matching.left_out
    return sorted(lines, key=lambda line: KEYED_LISTS.index(list_of(line.place)))
