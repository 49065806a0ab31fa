"""The numbers of the rulebook, and the two scales by which abilities grow with level."""

MAX_LEVEL = 20
MAX_PENALTY = 4
CIRCLES = range(1, 6)


ONE_ATTACK = "1 attack"
# What each circle allows, from the first. Only Teleport reaches past the fifth.
RANGES = ("short", "clear sight", "city", "region", "continent", "any")
AREAS = ("one target", "room", "house", "field", "town")
DURATIONS = (ONE_ATTACK, "1d6 rounds", "1d6 minutes", "1d6 hours", "1 day")


def odd(level: int) -> int:
    return -(-level // 2)


def tier(level: int) -> int:
    return -(-level // 4)
