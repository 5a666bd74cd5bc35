"""The characters that a game master may tick for a setting's next edition."""

from dataclasses import replace
from typing import NamedTuple

from characters.models import Game, User
from characters.operations.editions import held_back
from characters.storage.drafts import CharacterDraft, load
from characters.storage.portraits import with_images
from characters.workers.proofs import mark_of
from rules import character, game
from rules.belongings import Pack
from rules.editions.places import by_name
from rules.editions.ready_mades import carried_over, ready_made
from rules.folding import alphabetical
from rules.references import references_in

MOST_READY_MADES = 200


class Candidate(NamedTuple):
    character: character.Character  # as it would be published
    out: bool  # in the last edition
    carried: bool  # as that has it, since it cannot be published afresh
    private: list[str]  # the entries that it is now made of and that the setting lacks
    retired: list[str]  # those that would go only for its sake

    @property
    def key(self) -> str:
        return self.character.id or ""

    @property
    def may_go(self) -> bool:
        return self.carried or not self.private

    @property
    def tick(self) -> str:
        """Names the character as the page showed it."""
        return f"{self.key} {mark_of(self.character)}"


def candidates(
    stored: Game, user: User, whole: game.Game, last: game.Game | None
) -> list[Candidate]:
    """Their own, and no others: one without an owner may be that of a player who left.

    What is out already can stay as it is, even if it has since been handed on or trashed.
    """
    out = carried_over(last, whole) if last else {}
    own = stored.characters.filter(owner=user, trashed=False).select_related("owner")
    again = own.filter(pk__in=[key for key in out if key.isdecimal()])
    others = own.exclude(pk__in=again).order_by("-updated")[: max(MOST_READY_MADES - len(out), 0)]
    fresh = {each.id or "": each for each in with_images(map(_ready, load([*again, *others])))}

    shared, retired = set(by_name(whole)), held_back(whole, last)
    found = []
    for key in fresh | out:
        now, then = fresh.get(key), out.get(key)
        needs = references_in(now) if now else set()
        private = sorted(name for _, name in needs - shared)
        if then and (private or not now):
            found.append(Candidate(then, True, True, private, []))
        elif now:
            brought = sorted(name for _, name in needs & retired)
            found.append(Candidate(now, key in out, False, private, brought))
    return sorted(found, key=lambda each: (alphabetical(each.character.name), each.key))


def _ready(draft: CharacterDraft) -> character.Character:
    """A waiver that is no longer in use may be about something private."""
    alone = draft.alone
    waivers = draft.sheet.waivers_in_use if alone.waivers else ()
    tidy = replace(alone, inventory=Pack(draft.game, alone.inventory).rows, waivers=waivers)
    return ready_made(tidy, str(draft.subject.pk))
