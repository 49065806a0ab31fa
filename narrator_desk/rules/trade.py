"""What the games share when coins change hands."""

from narrator_desk.rules.system import HouseRule

EXCHANGE_RATE = HouseRule(
    "exchange_rate",
    "Coins to one of the next metal: copper, silver, gold, platinum",
    default=10,
    low=2,
    high=1000,
)
