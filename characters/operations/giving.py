"""Goods and coins change hands: both sides in one transaction, under their table's lock."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse

from characters.display.vitals import moved, readings
from characters.models import Change, Character, Holder, Stash, Transfer
from characters.operations.notices import tell
from characters.storage import transfers
from characters.storage.alterations import told_elsewhere
from characters.storage.checks import checked
from characters.storage.drafts import AnyHolder, CharacterDraft
from characters.storage.recent import draft_for, remember_saved
from characters.storage.record import Edit, commit, locked
from characters.storage.rehoming import rehomed
from rules import campaign
from rules.belongings import Pack, as_found, gained, outermost, paid, share_of
from rules.character import Inventory
from rules.names import capital, some_of
from rules.numbers import Number, count
from rules.spelling import Refused

MOST_NAMED = 4
MOST_SHARES = 20  # of one split, which holds the lock for them all


class Parcel(NamedTuple):
    rest: Inventory  # what the giver keeps
    goods: Inventory = ()
    coins: Number = 0


def _latest(holder: Holder) -> AnyHolder:
    latest: AnyHolder = draft_for(locked(type(holder), holder.pk))
    return latest


@transaction.atomic
def give_item(giver: Holder, receiver: Holder, row: int, quantity: int | None, edit: Edit) -> str:
    """With no `quantity`, the whole row."""
    source = _latest(giver)
    rows = source.frozen.inventory
    pack = source.pack()
    place = source.place_of(row)
    goods = pack.take(pack.parcel(place, quantity or rows[place].quantity))
    return _move(source, receiver, Parcel(pack.rows, goods), edit)


@transaction.atomic
def give_coins(giver: Holder, receiver: Holder, coins: Number, edit: Edit) -> str:
    source = _latest(giver)
    return _move(source, receiver, Parcel(source.frozen.inventory, coins=coins), edit)


@transaction.atomic
def give_all(giver: Holder, receiver: Holder, edit: Edit) -> str:
    source = _latest(giver)
    pack, coins = source.pack(), source.frozen.coins
    if not (pack.rows or coins):
        raise Refused(f"{giver} has nothing left.")
    return _move(source, receiver, Parcel((), pack.take_all(), coins), edit)


@transaction.atomic
def split_coins(stash: Stash, people: Sequence[Character], edit: Edit) -> str:
    if len(people) > MOST_SHARES:
        raise Refused(f"One split has at most {MOST_SHARES} shares. Untick some.")
    source = _latest(stash)
    coins, words = source.frozen.coins, source.catalogue.rules.show_coins
    if not (share := share_of(coins, people)):
        raise Refused(f"{words(coins)} will not go round {count(len(people), 'character')}.")
    for each in people:
        give_coins(stash, each, share, edit)
    stash.refresh_from_db()
    return f"Each of {len(people)} gets {words(share)}, which leaves {words(stash.coins)}."


@transaction.atomic
def hand_back(transfer: Transfer, edit: Edit) -> str:
    """The goods go back as they were: bought ones count against the allowance again."""
    source = _latest(transfer.receiver)
    if transfer.reverses_id or Transfer.objects.filter(reverses=transfer).exists():
        raise Refused("That has already been handed back.")
    pack = source.pack()
    parcel = dict[int, int]()
    if (goods := transfers.goods_of(transfer, source.catalogue)) is None:
        raise Refused("That can no longer be handed back. Give it instead.")
    for row in goods:
        if (found := pack.find(row, parcel)) is None:
            raise Refused(f"{capital(_known_as(source.subject))} no longer has {row.title}.")
        parcel |= {place: parcel.get(place, 0) + number for place, number in found.items()}
    if transfer.coins > source.frozen.coins:
        coins = source.catalogue.rules.show_coins(transfer.coins)
        raise Refused(f"{capital(_known_as(source.subject))} no longer has {coins}.")
    pack.take(parcel)
    transfer.notices.all().delete()
    goods = tuple(replace(row, number=None) for row in goods)
    return _move(source, transfer.giver, Parcel(pack.rows, goods, transfer.coins), edit, transfer)


@transaction.atomic
def take_back(holder: Holder, edit_id: str, edit: Edit) -> None:
    """Undoes its author's own press, whole: a split of coins made many transfers."""
    assert edit.author
    own = Transfer.objects.filter(author=edit.author, edit=edit_id)
    if not own.of(holder).exists():
        raise Refused("Only whoever has it can give it back.")
    for transfer in own.order_by("-pk"):
        if transfer.reverses_id:
            raise Refused("Give it again instead.")
        hoards = Stash.objects.filter(pk__in=[transfer.from_stash_id, transfer.to_stash_id])
        if hoards.visible_to(edit.author).count() < hoards.count():
            raise Refused("That hoard is no longer open to you.")
        hand_back(transfer, edit)


def _move(
    source: AnyHolder,
    receiver: Holder,
    parcel: Parcel,
    edit: Edit,
    reverses: Transfer | None = None,
) -> str:
    giver, receiver = source.subject, locked(type(receiver), receiver.pk)
    if receiver == giver or receiver.game_id != giver.game_id or receiver.trashed:
        raise Refused(f"{_known_as(receiver)} cannot take that now.")
    things = outermost(parcel.goods)
    things += [source.catalogue.rules.show_coins(parcel.coins)] if parcel.coins else []
    what = some_of(things, MOST_NAMED)
    back = bool(reverses)
    sent = _sentence(giver, giver.name, what, receiver, _known_as(receiver), back)
    got = _sentence(giver, _known_as(giver), what, receiver, receiver.name, back)

    coins = paid(source.frozen.coins, parcel.coins, source.game)
    lost = _save(source, source.holding(inventory=parcel.rest, coins=coins), edit, sent)

    target, wanted, goods, places = _receiving(source, receiver, parcel, edit, found=not reverses)
    won = _save(target, wanted, edit, got)

    transfer = Transfer.objects.create(
        **{f"from_{giver._meta.model_name}": giver, f"to_{receiver._meta.model_name}": receiver},
        author=edit.author,
        edit=edit.id,
        reverses=reverses,
        goods=transfers.kept(goods, target.catalogue),
        rows=[wanted.frozen.inventory[place].number for place in places],
        coins=parcel.coins,
        told={giver.handle: (sent, lost), receiver.handle: (got, won)},
    )
    _tell(giver, transfer, sent)
    _tell(target.subject, transfer, got)
    return f"{sent}."


def _tell(holder: Holder, transfer: Transfer, words: str) -> None:
    if isinstance(holder, Character) and transfer.author:
        link = reverse("play:character", args=[holder.pk]), f"Open {holder}"
        tell(holder.owner, transfer.author, f"{words}.", *link, character=holder, transfer=transfer)


def _receiving(
    source: AnyHolder, receiver: Holder, parcel: Parcel, edit: Edit, *, found: bool
) -> tuple[AnyHolder, AnyHolder, Inventory, list[int]]:
    """The receiver before and after, the goods as it has them, and their places."""
    bundle = campaign.Stash(name="", inventory=parcel.goods)
    goods = rehomed(bundle, source.catalogue, receiver, edit.author).inventory
    target = _latest(receiver)
    ids = [target.catalogue.id_of("items", row.item) for row in goods if row.item]
    pack = Pack(target.catalogue.game_with([*target.item_ids, *ids]), target.frozen.inventory)
    places = pack.receive(as_found(goods) if found else goods)
    wanted = target.holding(inventory=pack.rows, coins=gained(target.frozen.coins, parcel.coins))
    return target, wanted, goods, places


def add_spoils(source: AnyHolder, parcel: Parcel, stash: Stash, edit: Edit) -> None:
    """What a copy had. No stored character loses it, so it cannot be handed back."""
    target, wanted, _, _ = _receiving(source, stash, parcel, edit, found=True)
    _save(target, wanted, edit, "The spoils of a fight")


def _save(stored: AnyHolder, wanted: AnyHolder, edit: Edit, words: str) -> str:
    """Returns what it did to a character's figures."""
    try:
        wanted = checked(stored, wanted, going_back=True)
    except Refused as refusal:
        raise Refused(f"There is no room for it. {refusal}") from None
    edit = replace(edit, act=Change.Act.TRANSFER, note=words)
    if not (isinstance(stored, CharacterDraft) and isinstance(wanted, CharacterDraft)):
        commit(stored, wanted, edit)
        return ""
    effects = moved(readings(stored.presentation), readings(wanted.presentation))
    commit(stored, wanted, edit, told_elsewhere(stored, wanted))
    remember_saved(wanted)
    return ", ".join(f"{label} {was} → {now}" for label, was, now in effects[:MOST_NAMED])


def _known_as(holder: Holder) -> str:
    """Its name, unless the players are not to know of it."""
    if isinstance(holder, Stash):
        return holder.name if holder.shown else "a hoard"
    known = Character.objects.known_to_players().filter(pk=holder.pk)
    return holder.name if known.exists() else "someone"


def _sentence(giver: Holder, one: str, what: str, receiver: Holder, other: str, back: bool) -> str:
    again = " back" if back else ""
    if isinstance(giver, Stash) and isinstance(receiver, Stash):
        words = f"{what} went{again} from {one} to {other}"
    elif isinstance(giver, Stash):
        words = f"{other} took {what}{again} from {one}"
    elif isinstance(receiver, Stash):
        words = f"{one} put {what}{again} in {other}"
    else:
        words = f"{one} gave {what}{again} to {other}"
    return capital(words)
