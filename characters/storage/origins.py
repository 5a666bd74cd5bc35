"""Where an entry or a chapter came from, and how its author has it. Only that one is compared."""

from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from characters.models import LISTS, Change, Entry, Following, Game, Item, Note, Tracked
from characters.storage.batch import Batch
from characters.storage.book import frozen_notes
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.storage.checks import checked
from characters.storage.copier import add_entries
from characters.storage.drafts import Draft, draft_of
from characters.storage.editions import unpacked
from characters.storage.keyed import id_in, place_in_game
from characters.storage.portraits import with_images
from characters.storage.record import Edit, commit, locked
from characters.storage.rewriting import rewritten
from rules.abilities import Ability
from rules.differences import Difference, differences
from rules.editions.matching import is_away
from rules.editions.places import by_name, by_place, list_of, shelf_of
from rules.editions.put_back import cover_put_back, part_put_back, role_holder
from rules.names import free_name, name_key
from rules.parts import Part
from rules.references import renamed
from rules.template import Template


class Source:
    """A setting as a game last took it. Its edition is read only if something is compared."""

    def __init__(self, following: Following) -> None:
        self.following = following
        self.places = {own: place for place, own in following.links.items()}

    @cached_property
    def parts(self) -> dict[str, Any]:
        return dict(by_place(unpacked(self.following)))

    @cached_property
    def named(self) -> dict[tuple[str, str], str]:
        return by_name(unpacked(self.following))


class Origin:
    """`theirs` is what putting it back would make of it, or None if the edition lacks it."""

    ours: Any
    theirs: Any

    def __init__(self, source: Source, subject: Tracked, catalogue: Catalogue) -> None:
        self.source, self.following = source, source.following
        self.subject, self.catalogue = subject, catalogue
        self.withdrawn = False  # Its author has retired it.
        self.asides: list[str] = []  # why a value of the author's cannot be had
        self.needs: dict[str, Any] = {}  # by the edition's place, what would have to come back
        self.compare()

    def compare(self) -> None:
        raise NotImplementedError

    def put_back(self, edit: Edit) -> None:
        """As one edit of its subject, under that subject's lock."""
        raise NotImplementedError

    @cached_property
    def differences(self) -> list[Difference]:
        """From the author's values to the game's."""
        return differences(self.theirs, self.ours, self.catalogue.rules) if self.theirs else []


class RulesOrigin(Origin):
    def compare(self) -> None:
        self.ours, self.theirs = self.catalogue.rules, unpacked(self.following).rules

    def put_back(self, edit: Edit) -> None:
        stored = draft_of(self.subject)
        commit(stored, checked(stored, stored.with_values({"rules": asdict(self.theirs)})), edit)


class CoverOrigin(Origin):
    def compare(self) -> None:
        [self.ours] = with_images([draft_of(self.subject).frozen])
        edition = unpacked(self.following)
        self.is_blank = not (edition.description or edition.portrait)
        self.theirs = cover_put_back(self.ours, edition)

    def put_back(self, edit: Edit) -> None:
        _give(draft_of(self.subject), self.theirs, edit)


def _give(stored: Draft[Any], values: Part, edit: Edit) -> None:
    pictures = Batch()
    found = rewritten(pictures, stored.subject, stored.doc, values, stored.catalogue.id_of)
    pictures.write()
    commit(stored, checked(stored, stored.with_doc(found.after)), edit)


class PartOrigin(Origin):
    """Of an entry or a note."""

    def compare(self) -> None:
        subject = self.subject
        if isinstance(subject, Entry):
            self.ours = self.catalogue.entry(subject.shelf, subject.pk)
        else:
            assert isinstance(subject, Note)
            [self.ours] = frozen_notes([subject])
        if isinstance(self.ours, Template):
            [self.ours] = with_images([self.ours])
        self.theirs = self.source.parts.get(self.source.places[place_in_game(subject)])
        if self.theirs:
            self.withdrawn = is_away(self.theirs)
            theirs = renamed(self.theirs, self._name_here)
            self.theirs, self.asides = part_put_back(
                self.ours, theirs, self._abilities, self._is_taken
            )

    @property
    def _abilities(self) -> list[Ability]:
        return list(self.catalogue.entries("abilities").values())

    @property
    def is_left_over(self) -> bool:
        """Whether it came with an update that was undone, and stayed since it was in use."""
        last = self.subject.changes.filter(act=Change.Act.UPDATE).order_by("pk").last()
        return bool(last and last.target)

    def _is_taken(self, name: str) -> bool:
        """By another entry. Notes may share a name."""
        if not isinstance(self.subject, Entry):
            return False
        others = self._shelved(type(self.subject)).exclude(pk=self.subject.pk)
        return bool(others.filter(key=name_key(name)).exists())

    def _shelved(self, model: type[Entry]) -> Any:
        shelved: Any = Item if issubclass(model, Item) else model
        return shelved.objects.in_catalogue(self.following.game_id, None)

    def _name_here(self, shelf: str, name: str) -> str:
        """Of what the edition refers to. If the game has deleted that, a namesake stands in."""
        place = self.source.named[shelf, name]
        if own := self.following.links.get(place):
            if shelf == "items":
                self.catalogue.fetch_items([id_in(own)])
            if id_in(own) in self.catalogue.stored[shelf]:
                return self.catalogue.name_of(shelf, id_in(own))
        model = LISTS[list_of(place)]
        listed = model.objects.in_catalogue(self.following.game_id, None)
        if namesake := listed.filter(key=name_key(name)).first():
            return namesake.name
        if place not in self.needs:
            part = renamed(self.source.parts[place], self._name_here)
            if role_holder(part, self._abilities):
                part = replace(part, role=None)
            taken = set(self._shelved(model).values_list("key", flat=True))
            self.needs[place] = replace(part, name=free_name(name, taken))
        return str(self.needs[place].name)

    def put_back(self, edit: Edit) -> None:
        model, pk = type(self.subject), self.subject.pk
        if self.needs:
            self._bring_back(edit)
        _give(draft_of(locked(model, pk)), self.theirs, edit)

    def _bring_back(self, edit: Edit) -> None:
        following, why = self.following, f"Brought back from {self.following}, for {self.subject}"
        made = add_entries(following.game, self.needs.values(), edit.author, origin=why)
        own = {(each.shelf, each.name): place_in_game(each) for each in made}
        links = {place: own[shelf_of(place), each.name] for place, each in self.needs.items()}
        following.links |= links
        following.save(update_fields=["links"])
        for taken in following.updates.only("former").exclude(former={}):
            taken.former["links"] |= links  # or undoing it would forget them
            taken.save(update_fields=["former"])


class Origins:
    """Of one game's shared entries, notes, rules and cover."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.sources = [Source(each) for each in game.followings.all()]
        self.leading = next((each for each in self.sources if each.following.leads), None)

    def of_cover(self) -> Origin | None:
        found = self.leading and CoverOrigin(self.leading, self.game, catalogue_of(self.game))
        return found if found and not found.is_blank else None

    def of(self, subject: Tracked) -> Origin | None:
        if isinstance(subject, Game):
            leading = self.leading
            return RulesOrigin(leading, subject, catalogue_of(self.game)) if leading else None
        place = place_in_game(subject)
        found = [
            PartOrigin(each, subject, catalogue_of(self.game))
            for each in self.sources
            if place in each.places
        ]
        # Of two settings that share it, the first that still offers it.
        return min(found, key=lambda each: not each.theirs or each.withdrawn, default=None)
