"""Deleting entries that nothing uses, and merging one into another, which ends by deleting it."""

from collections.abc import Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet

from characters.models import (
    Ability,
    Character,
    Combatant,
    Encounter,
    Entry,
    Game,
    InventoryEntry,
    Stash,
    Step,
    Transfer,
    User,
)
from characters.models.entry import touch_catalogue
from characters.operations.notices import tell
from characters.operations.offers import take_notices_down
from characters.storage.catalogue import catalogue_for
from characters.storage.checks import checked
from characters.storage.drafts import AnyDraft
from characters.storage.merges import MERGE, Merge
from characters.storage.play import followed_play
from characters.storage.record import Edit, amend, commit, locked, record_event
from characters.storage.references import followed, followed_goods, followed_step
from characters.storage.uses import Uses, drafts_using, reached_by, size_of, uses_by_id, uses_of
from rules.abilities import ROLES
from rules.character import INVENTORY
from rules.names import some_of
from rules.spelling import Refused

MOST_DELETED = 500  # at once
MOST_MOVED = 200  # characters, stashes, encounters and entries, by one merge
MOST_ROWS = 10_000  # of equipment among them, since each inventory is checked under the lock
MOST_PAST = 1000  # steps, and as many transfers, that can still be taken back after a merge


def lock_for_removal(game_id: int, owner_ids: set[int | None]) -> Game:
    """Waits for every write that could come to name an entry of one of these owners."""
    game = locked(Game, game_id)
    if game.starter and connection.features.has_select_for_update:
        # There a write takes only its owner's lock, and no foreign key guards a JSON column.
        people = Q(pk__in=owner_ids)
        if None in owner_ids:
            people |= Q(pk__in=game.characters.values("owner"))
            people |= Q(pk__in=game.encounters.values("owner"))
        users = User.objects.filter(people).order_by("pk")
        list(users.select_for_update(no_key=True).values_list("pk"))
    return game


def _latest(entries: Sequence[Entry], author: User) -> list[Entry]:
    """Those that are still there, and still the author's to edit."""
    editable = type(entries[0]).objects.editable_by(author).select_related("game", "owner")
    return list(editable.filter(pk__in=[each.pk for each in entries]).order_by("sort_key"))


def _remove(game: Game, entries: Sequence[Entry], author: User, words: str) -> None:
    """A game's history is read by its game masters, so it does not tell of private entries."""
    take_notices_down(game, (each for each in entries if each.offered))
    type(entries[0]).objects.filter(pk__in=[each.pk for each in entries]).delete()
    for owner in {each.owner for each in entries}:
        touch_catalogue(game, owner)
    if not entries[0].owner_id:
        record_event(game, author, words)


@transaction.atomic
def delete_unused(entries: Sequence[Entry], author: User) -> list[Entry]:
    """Of one list, game and owner. Returns those that went, which is none that is in use."""
    if len(entries) > MOST_DELETED:
        raise Refused(f"Delete at most {MOST_DELETED} at once.")
    first = entries[0]
    game = lock_for_removal(first.game_id, {first.owner_id})
    latest = [each for each in _latest(entries, author) if each.owner_id == first.owner_id]
    used = uses_by_id(first.shelf, (each.pk for each in latest), [game.pk])
    if unused := [each for each in latest if each.pk not in used]:
        names = some_of([each.name for each in unused], MOST_DELETED)
        _remove(game, unused, author, f"Deleted from the {first.listed_in}: {names}")
    return unused


def targets_for(entry: Entry) -> QuerySet[Any]:
    """All that use a shared entry must be able to use its target, so that is shared too."""
    peers = type(entry).objects.in_catalogue(entry.game_id, entry.owner_id)
    return peers.filter(retired=False).exclude(pk=entry.pk)


def role_passed(entry: Entry, target: Entry) -> str | None:
    """The role that an ability's target takes over. A private one has no say over a shared one."""
    if not (isinstance(entry, Ability) and isinstance(target, Ability)):
        return None
    role = catalogue_for(entry).entry("abilities", entry.pk).role
    if not role or entry.owner_id != target.owner_id:
        return None
    if target.role:
        raise Refused(
            f"{entry} has the role {ROLES[role]}, and {target} the role {ROLES[target.role]}. "
            "An ability can have only one, so clear one of them first."
        )
    return str(role)


def check_size(entry: Entry, uses: Uses) -> None:
    if size_of(uses) > MOST_MOVED:
        raise Refused(
            f"{entry} has {size_of(uses):,} uses, and a merge moves at most {MOST_MOVED}. "
            "Retire it instead."
        )
    held = Q(character__in=uses.get(Character, ())) | Q(stash__in=uses.get(Stash, ()))
    if (rows := InventoryEntry.objects.filter(held).count()) > MOST_ROWS:
        raise Refused(
            f"Those who have {entry} have {rows:,} rows of equipment between them, and a merge "
            f"works through at most {MOST_ROWS:,}. Retire it instead."
        )


def seen_of(entry: Entry, target: Entry, uses: Uses) -> str:
    """What a preview rests on."""
    return f"{entry.revision} {target.revision} {size_of(uses)}"


@transaction.atomic
def merge_into(entry: Entry, target: Entry, author: User, seen: str | None = None) -> int:
    """Moves every use of the entry to the target, and deletes it. Returns how many there were."""
    game = lock_for_removal(entry.game_id, {entry.owner_id})
    latest = _latest([entry], author)
    chosen = targets_for(latest[0]).filter(pk=target.pk).first() if latest else None
    if not chosen:
        raise Refused(f"{entry} can no longer be merged into {target}.")
    entry, target = latest[0], chosen
    uses = uses_of(entry)
    check_size(entry, uses)
    role = role_passed(entry, target)
    if seen not in (None, seen_of(entry, target, uses)):
        raise Refused("Nothing is merged yet: something has changed. Look again, and press again.")

    # In the starter game thousands may be reached through other entries. Their sheets tell them.
    reached = Character.objects.none() if game.starter else reached_by(entry)
    players = set[int | None](reached.values_list("owner", flat=True))
    merge, words = Merge.of(entry, target), f"Merged {entry} into {target}"
    for stored in drafts_using(uses):
        if entry.owner_id:
            _check_rulings(stored, merge, author)
        _move(stored, merge, Edit(author, press=MERGE, note=words))
        if isinstance(stored.subject, Entry | Character):
            players.add(stored.subject.owner_id)
    _move_in_encounters(uses.get(Encounter, set()), merge)
    _move_in_transfers(uses, merge)
    _remove(game, [entry], author, f"{words}, among the {entry.listed_in}")
    if role:
        amend(target, author, {"role": role}, words)
    if target.owner_id == entry.owner_id:
        record_event(target, author, f"{entry} was merged into this")
    told = f"{author} merged {entry} into {target}, in {game}. What had the one now has the other."
    for player in User.objects.filter(pk__in=[*filter(None, players)]):
        tell(player, author, told, "", "")
    return size_of(uses)


def _check_rulings(stored: AnyDraft, merge: Merge, author: User) -> None:
    """What a game master granted for a player's own entry must not pass to another."""
    subject = stored.subject
    if isinstance(subject, Character) and not subject.is_mastered_by(author):
        before, after = stored.frozen, merge.applied_to(stored).frozen
        if (before.adjustments, before.waivers) != (after.adjustments, after.waivers):
            raise Refused(
                f"Nothing was merged, because a game master’s ruling on {subject} names it. "
                "Ask them to remove that first."
            )


def _move(stored: AnyDraft, merge: Merge, edit: Edit) -> None:
    subject: Any = stored.subject
    try:
        wanted = checked(stored, merge.applied_to(stored), going_back=True)
    except Refused as refusal:
        own = subject.owner_id in (None, edit.author and edit.author.pk)
        who = subject.name if own else f"someone else’s {subject._meta.verbose_name}"
        raise Refused(f"Nothing was merged, because of {who}. {refusal}") from None
    # As after any change to an entry, even its author's own sheets say what it did to them.
    # Renewing their snapshots instead would hold the lock several times as long.
    seen = {"snapshot": subject.snapshot} if isinstance(subject, Character) else {}
    if snapshot := seen.get("snapshot"):
        snapshot["figures"] = merge.carried(snapshot["figures"])
    commit(stored, wanted, edit, seen)
    edit.change(subject, label=edit.note, new=tuple(merge)).save()


def _move_in_encounters(ids: set[int], merge: Merge) -> None:
    rows = list(Combatant.objects.filter(encounter__in=ids))
    for row in rows:
        if row.template_id:
            row.template_id = merge.follow("templates", row.template_id)
        row.goods = followed_goods(row.goods, merge.follow)
        row.play = followed_play(row.play, merge.follow)
    Combatant.objects.bulk_update(rows, ["template", "goods", "play"], batch_size=100)
    steps = Step.objects.filter(encounter__in=ids, undone=False).order_by("-pk")
    for pk, before in steps.values_list("pk", "before")[:MOST_PAST]:
        if (moved := followed_step(before, merge.follow)) != before:
            Step.objects.filter(pk=pk).update(before=moved)
    for encounter in Encounter.objects.filter(pk__in=ids).select_related("game", "owner"):
        encounter.save(update_fields=[])  # for its stamp


def _move_in_transfers(uses: Uses, merge: Merge) -> None:
    """So that what was given can still be handed back."""
    to_users = Q(to_character__in=uses.get(Character, ())) | Q(to_stash__in=uses.get(Stash, ()))
    transfers = Transfer.objects.filter(to_users, reversal=None).exclude(goods={}).order_by("-pk")
    for pk, goods in transfers.values_list("pk", "goods")[:MOST_PAST]:
        if (moved := followed(INVENTORY, goods, merge.follow)) != goods:
            Transfer.objects.filter(pk=pk).update(goods=moved)
