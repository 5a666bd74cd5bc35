"""The forecast of an encounter that is being prepared."""

from typing import Any

from characters.panels.lanes import share
from characters.play.encounters.editor import EncounterEditor
from characters.storage.cache import StampedCache, weight
from characters.storage.drafts import stamp_of
from characters.workers import pool
from characters.workers.fights import outlook
from rules.campaign import FOES, PARTY
from rules.fight.encounter.distance import DISTANCE
from rules.fight.encounter.forecast import MOST_ROUNDS
from rules.numbers import count, percent, rounded, show_in
from rules.spelling import Refused

_KEPT: StampedCache[dict[str, Any]] = StampedCache(weight)


def forecast_of(editor: EncounterEditor, typed_distance: str = "") -> dict[str, Any]:
    """Renaming, hiding and reordering change nothing in it, so they do not start it again."""
    try:
        distance = DISTANCE.read(typed_distance.strip() or 0)
    except Refused as refusal:
        return {"problem": f"Distance: {refusal}"}
    stored = editor.stored
    entered = sorted(
        repr((row.character_id, row.template_id, one.side, one.who.play))
        for one in stored.fight.order
        for row in [stored.rows[one.key]]
    )
    builds = sorted(stamp_of(row.build) for row in stored.rows.values())
    key, stamp = editor.subject.pk, repr((entered, builds, distance))
    if kept := _KEPT.get(key, stamp):
        return kept
    party, foes = (
        [(one.who.built, one.who.play) for one in stored.fight.order if one.side == side]
        for side in (PARTY, FOES)
    )
    try:
        result = pool.run(outlook, party, foes, distance)
    except Refused as refusal:
        return {"refusal": str(refusal)}
    told = {
        "party": percent(result.party),
        "foes": percent(result.foes),
        "undecided": percent(result.undecided) if result.undecided else "",
        "margin": rounded(100 * result.margin, 0),
        "rounds": count(max(1, round(result.rounds)), "round"),
        "falls": percent(result.someone_falls),
        "fights": f"{result.fights:,}",
        "bars": (share(result.party, 1), share(1 - result.foes, 1), share(result.foes, 1)),
        "distance": show_in(distance, "m") if distance else "",
        "most_rounds": MOST_ROUNDS,
    }
    return _KEPT.put(key, stamp, told)
