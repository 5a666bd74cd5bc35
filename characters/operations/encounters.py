"""Making an encounter, bringing combatants in, and starting and ending it."""

from collections.abc import Iterable, Iterator
from itertools import chain

from django.db import transaction

from characters.models import Character, Combatant, Encounter, Game, Template, User
from characters.models.character import in_party
from characters.operations.spoils import tell_of_seized_weapons
from characters.storage.fights import Phase, StoredFight
from characters.storage.record import locked
from rules.campaign import FOES, MOST_COMBATANTS, PARTY
from rules.fight.encounter.table import coming
from rules.names import name_key
from rules.spelling import Refused
from rules.suggest.bands import numbered
from rules.turns import OUT

MOST_UNFINISHED = 200


def check_room(game: Game, user: User) -> None:
    if game.encounters.run_by(user).unfinished().count() >= MOST_UNFINISHED:
        raise Refused(f"At most {MOST_UNFINISHED} encounters can wait at once. Delete one first.")


def party_of(game: Game) -> list[Character]:
    party = game.characters.filter(in_party(), trashed=False).select_related("owner")
    return list(party.order_by("sort_key")[: MOST_COMBATANTS // 2])  # Each may bring a mount.


@transaction.atomic
def prepare(game: Game, name: str, master: User) -> Encounter:
    """The party is in it from the start."""
    game = locked(Game, game.pk)
    check_room(game, master)
    owner = master if game.starter else None
    made = Encounter.objects.create(game=game, owner=owner, name=name, state={"order": ()})
    if party := party_of(game):
        stored = StoredFight(made)
        bring_in(stored, party, 1, hidden=False)
        stored.save(master, "Bring in the party")
    return made


def bring_in(
    stored: StoredFight, builds: Iterable[Character | Template], number: int, hidden: bool
) -> list[Combatant]:
    """So many of each. One of a character is the character itself, if it can be, with its mount."""
    game = stored.encounter.game
    taken = {name_key(one.name) for one in stored.fight.order}
    here = stored.characters
    party = {*game.characters.filter(in_party()).values_list("pk", flat=True)}
    rows: list[Combatant] = []

    def add(row: Combatant, name: str) -> None:
        if len(stored.fight.order) + len(rows) >= MOST_COMBATANTS:
            raise Refused(f"An encounter holds at most {MOST_COMBATANTS} combatants.")
        taken.add(name_key(name))
        rows.append(row)

    for build in builds:
        if isinstance(build, Character):
            side = PARTY if build.pk in party or (game.starter and not build.npc) else FOES
            # The starter game's samples are everyone's, and nobody may wound them.
            if number == 1 and build.pk not in here and (build.owner_id or not game.starter):
                for own in filter(None, (build, build.rides)):
                    if own.pk not in here:
                        here.add(own.pk)
                        add(Combatant(character=own, side=side, hidden=hidden), own.name)
                continue
        else:
            side = FOES
        names = _names(build.name, number, taken)
        for _, name in zip(range(number), names, strict=False):
            source = {"character" if isinstance(build, Character) else "template": build}
            add(Combatant(**source, name=name, side=side, hidden=hidden), name)
    stored.enter(rows)
    return rows


def _names(name: str, number: int, taken: set[str]) -> Iterator[str]:
    """One alone needs no number, and then counts as the first."""
    if name_key(name) in taken:
        return numbered(name, taken | {name_key(f"{name} 1")})
    alone = number == 1 and name_key(f"{name} 1") not in taken
    return chain([name] if alone else [], numbered(name, taken))


def start(stored: StoredFight) -> None:
    """Without any character who has gone to the trash since. Its copies stay."""
    for key, row in stored.rows.items():
        if row.character and row.character.trashed and not row.is_copy:
            stored.fight.leave(stored.fight[key])
    stored.fight.log.clear()
    if not stored.fight.order:
        raise Refused("Add someone first.")
    stored.encounter.phase = Phase.RUNNING
    stored.fight.start(sort=not stored.by_hand)


def end(stored: StoredFight) -> None:
    for one in stored.fight.order:
        stored.rows[one.key].fell = coming(one.who) == OUT
    stored.encounter.phase = Phase.OVER
    stored.fight.end()
    tell_of_seized_weapons(stored)
