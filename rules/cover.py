"""Which piece of armor meets a hit, by the face of the defender's die."""

from collections.abc import Iterable
from itertools import accumulate

from rules.equipment import NaturalArmor
from rules.ruleset import Ruleset

FACES = (1, 2, 3, 4, 5, 6)


def protection(
    pieces: Iterable[NaturalArmor], damage_kind: str, rules: Ruleset
) -> dict[int, NaturalArmor]:
    """The piece behind each face that is covered. An empty `damage_kind` ignores bonuses."""
    ranked = sorted(pieces, key=lambda p: -p.absorption_against(damage_kind, rules.special_armor))
    covered: dict[int, NaturalArmor] = {}
    for piece, total in zip(ranked, accumulate(p.cover for p in ranked), strict=True):
        for face in FACES:
            if total >= face:
                covered.setdefault(face, piece)
    return covered
