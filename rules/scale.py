"""The scale that prices every level: 1, 3, 6, 10…"""

from math import floor, isqrt

from rules.numbers import Number, exact, ratio


def triangle(level: Number) -> Number:
    if level < 0:
        return -triangle(-level)
    if isinstance(level, int):
        return level * (level + 1) // 2
    whole = floor(level)
    return exact(triangle(whole) + (level - whole) * (whole + 1))


def level_for(points: Number) -> Number:
    """The inverse of `triangle`."""
    if points < 0:
        return -level_for(-points)
    whole = (isqrt(floor(8 * points + 1)) - 1) // 2
    return whole + ratio(points - triangle(whole), whole + 1)
