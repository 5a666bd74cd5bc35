"""What a merge would do, worked out without the lock."""

from characters.models import Anyone, Entry
from characters.operations.removal import check_size, role_passed, seen_of
from characters.panels.impact import Impact, impact
from characters.storage.catalogue import Catalogue, catalogue_for
from characters.storage.drafts import draft_of
from characters.storage.merges import Merge
from characters.storage.uses import Uses, drafts_using, reached_by
from rules.abilities import ROLES
from rules.differences import Difference, differences

UNTOLD = ("name", "description", "retired", "portrait", "emblem", "role")


class Preview:
    """Raises `Refused` for a merge that would be."""

    def __init__(self, entry: Entry, target: Entry, uses: Uses, user: Anyone) -> None:
        check_size(entry, uses)
        self.entry, self.target, self.uses, self.user = entry, target, uses, user
        self.role = role_passed(entry, target)
        self.seen = seen_of(entry, target, uses)

    @property
    def role_name(self) -> str:
        return ROLES[self.role] if self.role else ""

    def differences(self) -> list[Difference]:
        catalogue = catalogue_for(self.entry)
        old, new = (catalogue.entry(each.shelf, each.pk) for each in (self.entry, self.target))
        return differences(old, new, catalogue.rules, UNTOLD)

    def impact(self) -> Impact:
        merge = Merge.of(self.entry, self.target)
        entries: Uses = {model: ids for model, ids in self.uses.items() if issubclass(model, Entry)}
        changed = [merge.applied_to(each) for each in drafts_using(entries)]
        characters = reached_by(self.entry)
        if self.role:
            changed.append(draft_of(self.entry).with_values({"role": None}))
            changed.append(draft_of(self.target).with_values({"role": self.role}))
            characters |= reached_by(self.target)

        def versions(before: Catalogue) -> tuple[Catalogue, Catalogue]:
            after = before
            for each in changed:
                if each.catalogue.owner_id in (None, before.owner_id):
                    after = each.within(after)
            return before, after

        return impact(characters, self.user, versions, merge)
