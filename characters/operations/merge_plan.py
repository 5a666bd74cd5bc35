"""Plans how a file's character or template joins a game that has a catalogue of its own.

What it needs arrives as the entries of a first edition would, though the game follows nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from characters.operations.subset import needed_by
from rules.character import ABOUT, Character, Waiver
from rules.differences import differences
from rules.editions.lines import OURS, THEIRS, Line
from rules.editions.matching import Choices
from rules.editions.places import by_place, shelf_of, with_parts
from rules.editions.update import Follower, update
from rules.editions.values import Answers
from rules.game import KEYED_LISTS, Game
from rules.names import listed, loose_key, some_of
from rules.parts import Entry
from rules.references import SHELVES, renamed
from rules.template import Template

THE_FILES = "the file’s"
Names = Mapping[tuple[str, str], str]  # the game's, by a shelf and the file's name


@dataclass
class Merge:
    """Entries refer to each other by the names that they will have in the game."""

    root: Character | Template
    ours: Game  # the two that were compared, in which the questions name places
    theirs: Game
    added: list[Entry]
    overwritten: list[Entry]
    identical: list[Entry]
    questions: list[Line]
    settled: bool
    notes: list[str]


def plan_merge(
    game: Game,
    file: Game,
    root: Character | Template,
    answers: Answers,
    master: bool,
    whose: str = THE_FILES,
) -> Merge:
    """An answer can raise another question: a renamed ability makes what uses it differ.

    Until a question is answered, the plan goes on as if the game's entry were kept.
    """
    game, needed = _keyed(game), needed_by(file, root)
    theirs = dict(by_place(needed))
    allowed = {p: each for p, each in answers.items() if p in theirs and (master or each != THEIRS)}
    # Even an overwritten entry keeps its name, and stays on offer or off it.
    kept = {f"{place}#{value}": OURS for place in theirs for value in ("name", "retired")}
    choices = Choices(allowed | kept, alike=KEYED_LISTS, whose=whose)
    done = update(Follower(game, leads=False), needed, choices)

    settled = True
    for line in done.lines:
        line.offers = []  # An entry is taken whole, or not at all.
        if asked := line.question:
            options = {key: each for key, each in asked.options.items() if master or key != THEIRS}
            line.question = asked._replace(options=options)
            settled &= allowed.get(line.place) == asked.answer
    questions = [line for line in done.lines if line.question]
    became = {place: done.parts[done.links[place]] for place in theirs}
    names = {(shelf_of(place), theirs[place].name): each.name for place, each in became.items()}
    asked_about = {line.place for line in questions}
    same = (p for p in theirs if p not in asked_about and done.links[p] not in done.added)

    others = (line for line in done.lines if not line.question)
    notes = [f"{line.name}: {note}" for line in others for note in line.notes]
    if rules := differences(file.rules, game.rules, game.rules):
        notes.append(f"This game's rules apply, not {whose}: {listed(map(str, rules))}.")
    return Merge(
        root=_in_the_game(root, names),
        ours=game,
        theirs=needed,
        added=[replace(done.parts[own], key=None) for own in done.added],
        overwritten=[done.parts[own] for own in done.changed],
        identical=[became[place] for place in same],
        questions=questions,
        settled=settled,
        notes=notes + _left_out(game, file, needed),
    )


def _keyed(game: Game) -> Game:
    parts = enumerate(by_place(game))
    return with_parts(game, {place: replace(each, key=str(n)) for n, (place, each) in parts})


def _in_the_game(root: Character | Template, names: Names) -> Character | Template:
    def followed(waiver: Waiver) -> Waiver:
        found = (names.get((shelf, waiver.about)) for shelf in ABOUT.get(waiver.problem, ()))
        return replace(waiver, about=next(filter(None, found), waiver.about))

    root = renamed(root, lambda *name: names[name])
    if isinstance(root, Template):
        return replace(root, name=names["templates", root.name])
    return replace(root, waivers=tuple(map(followed, root.waivers)))


def _left_out(game: Game, file: Game, needed: Game) -> list[str]:
    notes = []
    for name in (*SHELVES, "characters"):
        known = {loose_key(each.name) for each in getattr(game, name, ()) if name in SHELVES}
        taken = {id(each) for each in getattr(needed, name)}
        names = [
            each.name
            for each in getattr(file, name)
            if id(each) not in taken and loose_key(each.name) not in known
        ]
        if names:
            notes.append(f"{name.title()} that are not needed, and stay out: {some_of(names)}.")
    return notes
