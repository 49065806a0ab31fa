"""The numbers of the rulebook, and the two scales by which abilities grow with level."""

MAX_LEVEL = 20
MAX_PENALTY = 4
CIRCLES = range(1, 6)


# What each circle allows, from the first. Only Teleport reaches past the fifth.
RANGES = ("short", "clear sight", "city", "region", "continent", "any")
AREAS = ("one target", "room", "house", "field", "town")
DURATIONS = ("1 attack", "1d6 rounds", "1d6 minutes", "1d6 hours", "1 day")
TYPICAL_ROUNDS = (1, 3, 30, 1800, 14_400)
"""Of those durations, for a formula that needs a plain number."""


def odd(level: int) -> int:
    return -(-level // 2)


def tier(level: int) -> int:
    return -(-level // 4)
