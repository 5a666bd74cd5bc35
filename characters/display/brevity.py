"""Which of a sheet's figures take a line."""

from collections.abc import Sequence

from characters.display.figures import Figure
from characters.display.presentation import Presentation

# By key, the figure that says the same whenever the two are equal
TWINS = {"missile-defense": "melee-defense", "effective-speed": "speed", "stride": "ground"}
UNLESS_ZERO = ("load", "encumbrance", "cp-disabilities", "cp-body")


def worth_a_line(figures: Sequence[Figure], shown: Presentation) -> list[Figure]:
    """Not those that are None or No, nor one that only repeats another."""
    numbers = {each.key: each.value.number for each in (*shown.attributes, *figures)}

    def says_something(figure: Figure) -> bool:
        number = figure.value.number
        if figure.key == "secondary":
            return shown.sheet.secondary.attack is not None
        if figure.key in TWINS:
            return number != numbers[TWINS[figure.key]]
        return bool(number) if figure.key in UNLESS_ZERO else number is not None

    kept = {each.key: each for each in figures if says_something(each)}
    if "melee-defense" in kept and "missile-defense" not in kept:
        kept["melee-defense"] = kept["melee-defense"]._replace(label="Defense")
    return list(kept.values())
