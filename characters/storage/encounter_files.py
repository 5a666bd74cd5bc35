"""Encounters to and from game files. A file keeps who is in them, and not the turns or the log."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from characters.models import Anyone, Character, Combatant, Encounter, Game, Template, User
from characters.models.history import keys_of
from characters.storage.batch import Batch, give_ids
from characters.storage.play import WOUNDS
from rules import campaign
from rules.campaign import FOES, MOST_CARRIED_OVER, PARTY, Entrant
from rules.character import MOST_COPIES, Copy
from rules.names import NAME_LENGTH

CARRIED_OVER = "Copies in play"
Rows = list[Combatant]


def _add(
    batch: Batch, game: Game, owner: User | None, fights: list[tuple[campaign.Encounter, Rows]]
) -> None:
    made = [
        Encounter(
            game=game,
            owner=owner if game.starter else None,
            name=about.name,
            **keys_of(about.name),
            description=about.description,
            approval=about.approval,
            state={"order": [row.key for row in rows]},
        )
        for about, rows in fights
    ]
    give_ids(made)
    for encounter, (_, rows) in zip(made, fights, strict=True):
        for row in rows:
            row.encounter = encounter
    batch.insert(Encounter, made)
    batch.insert(Combatant, (row for _, rows in fights for row in rows), with_ids=False)


def _wounds(of: Copy | Entrant) -> dict[str, object]:
    return {name: getattr(of, name) for name in WOUNDS if getattr(of, name)}


def add_copies(
    batch: Batch, game: Game, owner: User | None, copies: Iterable[tuple[Character, Sequence[Copy]]]
) -> None:
    """The `copies` of a file's characters come as an encounter that is ready to start."""
    rows: list[Combatant] = []
    for character, others in copies:
        side = FOES if character.npc else PARTY
        if others:
            rows.append(Combatant(character=character, side=side))
        for number, copy in enumerate(others, 2):
            name = f"{character.name[: NAME_LENGTH - 3]} {number}"
            rows.append(Combatant(character=character, name=name, side=side, play=_wounds(copy)))
    about = campaign.Encounter(name=CARRIED_OVER)
    starts = range(0, len(rows), MOST_CARRIED_OVER)
    _add(batch, game, owner, [(about, rows[n : n + MOST_CARRIED_OVER]) for n in starts])


def add_encounters(
    batch: Batch,
    game: Game,
    encounters: Iterable[campaign.Encounter],
    characters: Mapping[str, Character],
    template_id: Callable[[str], int],
) -> None:
    def row(one: Entrant) -> Combatant:
        return Combatant(
            character=characters[one.character] if one.character else None,
            template_id=template_id(one.template) if one.template else None,
            name=one.name or one.template or "",
            side=one.side,
            hidden=one.hidden,
            play=_wounds(one),
        )

    _add(batch, game, None, [(each, [*map(row, each.combatants)]) for each in encounters])


class EncountersToExport:
    """The encounters of a game that a user runs, and that are not over. With None, anyone's."""

    def __init__(self, game: Game, user: Anyone | None) -> None:
        found = game.encounters.unfinished()
        if user is not None:
            found = found.run_by(user)
        found = found.order_by("pk")
        everyone = Combatant.objects.filter(encounter__in=found).select_related("template__owner")
        by_key = {(row.encounter_id, row.key): row for row in everyone}
        self.rows = {
            each: [by_key[each.pk, key] for key in each.order if (each.pk, key) in by_key]
            for each in found
        }
        present = [row for rows in self.rows.values() for row in rows]
        self.characters = {row.character_id for row in present}
        self._copies = defaultdict[int | None, list[Copy]](list)
        for row in present:
            if row.is_copy:
                self._copies[row.character_id].append(Copy(**_own_wounds(row)))

    def copies_of(self, character_id: int) -> tuple[Copy, ...]:
        return tuple(self._copies[character_id][: MOST_COPIES - 1])

    def for_file(
        self, ids: Mapping[int, str], name_of: Callable[[Template], str | None]
    ) -> tuple[campaign.Encounter, ...]:
        """Without those whose character or template the file does not have."""

        def entrants(rows: list[Combatant]) -> Iterable[Entrant]:
            for row in rows:
                character = ids.get(row.character_id or 0)
                template = name_of(row.template) if row.template else None
                if character or template:
                    yield Entrant(
                        character=character,
                        template=template,
                        name=row.name,
                        side=row.side,
                        hidden=row.hidden,
                        **_own_wounds(row),
                    )

        return tuple(
            campaign.Encounter(
                name=each.name,
                description=each.description,
                approval=each.approval,
                combatants=tuple(entrants(rows)),
            )
            for each, rows in self.rows.items()
        )


def _own_wounds(row: Combatant) -> dict[str, int]:
    return {name: row.play.get(name, 0) for name in WOUNDS if row.is_copy}
