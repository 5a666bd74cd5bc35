"""Plans how a file's character or template joins a game that has a catalogue of its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from characters.operations.subset import needed_by
from rules.abilities import Ability
from rules.character import ABOUT, Character, Waiver
from rules.differences import Difference, differences, is_lacking
from rules.game import Game
from rules.gamefile.text import BadFile
from rules.names import free_name, listed, loose_key, name_key, namesakes, some_of
from rules.parts import Entry, Rows, kinds_of
from rules.references import SHELVES, renamed
from rules.ruleset import Ruleset
from rules.template import Template

KEEP, RENAME, OVERWRITE = "keep", "rename", "overwrite"
OPTIONAL = ("description", "portrait", "cost")  # None of these changes a sheet.
THE_FILES = "the file's"


class Question(NamedTuple):
    key: str
    ours: Entry
    theirs: Entry
    differences: list[Difference]
    options: dict[str, str]
    answer: str | None

    @property
    def namesake(self) -> bool:
        """If not, they are two abilities with one role."""
        return name_key(self.ours.name) == name_key(self.theirs.name)


@dataclass
class Merge:
    """Entries refer to each other by the names that they will have in the game."""

    root: Character | Template
    added: list[Entry] = field(default_factory=list)
    overwritten: list[Entry] = field(default_factory=list)
    identical: list[Entry] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def settled(self) -> bool:
        return all(question.answer for question in self.questions)


def plan_merge(
    game: Game,
    file: Game,
    root: Character | Template,
    answers: Mapping[str, str],
    master: bool,
    whose: str = THE_FILES,
) -> Merge:
    """An answer can raise another question: a renamed ability makes what uses it differ.

    Until a question is answered, the plan goes on as if with its first option.
    """
    needed = needed_by(file, root)
    merger = _Merger(game, needed, answers, master, Merge(root), whose)
    merge = merger.merge
    for name, shelf in SHELVES.items():
        before = len(merge.added)
        for entry in getattr(needed, name):
            merger.names[shelf, entry.name] = merger.bring(shelf, renamed(entry, merger.name_of))
        kind = kinds_of(Game)[name]
        total = len(getattr(game, name)) + len(merge.added) - before
        if isinstance(kind, Rows) and total > kind.most:
            raise BadFile(f"A game's list of {name} is limited to {kind.most:,}.")
    merge.root = renamed(root, merger.name_of)
    if isinstance(merge.root, Template):
        merge.root = replace(merge.root, name=merger.name_of("templates", root.name))
    else:
        merge.root = replace(merge.root, waivers=tuple(map(merger.followed, merge.root.waivers)))
    if rules := differences(file.rules, game.rules, game.rules):
        merge.notes.append(f"This game's rules apply, not {whose}: {listed(map(str, rules))}.")
    merge.notes += _left_out(game, file, needed)
    return merge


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


class _Merger:
    def __init__(
        self,
        game: Game,
        needed: Game,
        answers: Mapping[str, str],
        master: bool,
        merge: Merge,
        whose: str,
    ) -> None:
        self.answers, self.master, self.merge, self.whose = answers, master, merge, whose
        self.ours, self.rules = _shelved(game), game.rules
        self.spellings: dict[str, dict[str, str]] = {}
        # Two entries of the file must never become one: their levels would collide.
        self.spoken_for: dict[str, set[str]] = {}
        for shelf, entries in _shelved(needed).items():
            ours = (each.name for each in self.ours[shelf].values())
            self.spellings[shelf] = namesakes((each.name for each in entries.values()), ours)
            self.spoken_for[shelf] = {*entries, *map(name_key, self.spellings[shelf].values())}
        self.roles = {ability.role: ability for ability in game.abilities if ability.role}
        self.names: dict[tuple[str, str], str] = {}

    def name_of(self, shelf: str, name: str) -> str:
        return self.names[shelf, name]

    def followed(self, waiver: Waiver) -> Waiver:
        """With the name that its subject goes by in the game."""
        found = (self.names.get((shelf, waiver.about)) for shelf in ABOUT.get(waiver.problem, ()))
        return replace(waiver, about=next(filter(None, found), waiver.about))

    def bring(self, shelf: str, theirs: Entry) -> str:
        """Settles one entry, and gives the name that it goes by in the game."""
        theirs = replace(theirs, name=self.spellings[shelf].get(theirs.name, theirs.name))
        ours = self.ours[shelf].get(name_key(theirs.name))
        if ours is None and isinstance(theirs, Ability) and theirs.role in self.roles:
            ours = self.roles[theirs.role]
        if ours is None:
            return self.add(theirs)
        namesake = name_key(ours.name) == name_key(theirs.name)
        if namesake and not _unlike(ours, theirs, self.rules):
            self.merge.identical.append(ours)
            return self.reuse(shelf, ours)
        other = self.other_name(shelf, theirs) if namesake else theirs.name
        answer = self.ask(shelf, ours, theirs, other)
        if answer == KEEP:
            return self.reuse(shelf, ours)
        if answer == OVERWRITE:
            self.roles = {role: each for role, each in self.roles.items() if each is not ours}
            kept: dict[str, Any] = {
                name: getattr(ours, name)
                for name in ("description", "portrait", "emblem", "cost")
                if name in kinds_of(type(ours)) and is_lacking(getattr(theirs, name))
            }
            new = replace(theirs, name=ours.name, retired=ours.retired, **kept)
            self.merge.overwritten.append(self.with_free_role(new))
            return ours.name
        if earlier := self.ours[shelf].get(name_key(other)):
            return self.reuse(shelf, earlier)
        self.spoken_for[shelf].add(name_key(other))
        return self.add(replace(theirs, name=other))

    def ask(self, shelf: str, ours: Entry, theirs: Entry, other: str) -> str:
        namesake = name_key(ours.name) == name_key(theirs.name)
        # Armor cannot stand in for a weapon, nor a disability for an ability.
        alike = type(ours) is type(theirs) and (
            getattr(ours, "disability", None) == getattr(theirs, "disability", None)
        )
        options = {}
        if alike and (namesake or name_key(ours.name) not in self.spoken_for[shelf]):
            options[KEEP] = f"Use the game's {ours.name}"
        options[RENAME] = f"Bring {self.whose} as {other}"
        if isinstance(theirs, Ability) and theirs.role in self.roles:
            options[RENAME] += f", without the role {theirs.role}"
        if alike and namesake and self.master:
            options[OVERWRITE] = "Overwrite the game's, for everyone who uses it"
        key = f"{shelf}:{theirs.name}"
        answer = self.answers.get(key) if self.answers.get(key) in options else None
        found = _unlike(ours, theirs, self.rules) or [Difference("Name", ours.name, theirs.name)]
        self.merge.questions.append(Question(key, ours, theirs, found, options, answer))
        return answer or next(iter(options))

    def other_name(self, shelf: str, theirs: Entry) -> str:
        """A free name, or the one under which an earlier upload brought the same entry."""
        taken = set(self.spoken_for[shelf])
        if isinstance(theirs, Ability) and theirs.role in self.roles:
            theirs = replace(theirs, role=None)
        while True:
            name = free_name(theirs.name, taken)
            holder = self.ours[shelf].get(name_key(name))
            if holder is None or not _unlike(holder, theirs, self.rules):
                return name
            taken.add(name_key(name))

    def reuse(self, shelf: str, ours: Entry) -> str:
        self.spoken_for[shelf].add(name_key(ours.name))
        return ours.name

    def add(self, entry: Entry) -> str:
        self.merge.added.append(self.with_free_role(entry))
        return entry.name

    def with_free_role(self, entry: Entry) -> Entry:
        if not isinstance(entry, Ability) or not entry.role:
            return entry
        if (holder := self.roles.setdefault(entry.role, entry)) is entry:
            return entry
        self.merge.notes.append(
            f"{entry.name} comes without the role {entry.role}, which {holder.name} has here."
        )
        return replace(entry, role=None)


def _shelved(game: Game) -> dict[str, dict[str, Entry]]:
    shelves: dict[str, dict[str, Entry]] = {shelf: {} for shelf in SHELVES.values()}
    for name, shelf in SHELVES.items():
        shelves[shelf] |= {name_key(entry.name): entry for entry in getattr(game, name)}
    return shelves


def _unlike(ours: Entry, theirs: Entry, rules: Ruleset) -> list[Difference]:
    if type(ours) is not type(theirs):
        return [Difference("Kind of item", type(ours).__name__, type(theirs).__name__)]
    # A description, picture or cost that the file lacks is not counted as a difference.
    lacking = [name for name in OPTIONAL if is_lacking(getattr(theirs, name, None))]
    ignoring = ("name", "retired", "emblem", *lacking)
    if not differences(ours, theirs, rules, ignoring, unless_lacking=OPTIONAL):
        return []
    return differences(ours, theirs, rules, ignoring)
