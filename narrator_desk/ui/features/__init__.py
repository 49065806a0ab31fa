"""A folder for each feature, whose `feature.py` hands the shell its panes, commands and exports."""

FEATURES = (
    *("party", "bestiary", "fight", "forecast", "mythlight", "simple_attack", "downtime"),
    *("importing", "sharing", "journal", "tables", "shops", "player_screen", "generators"),
    *("map", "rules_reference", "campaign"),
)
"""Their commands come in this order within a menu. One named for a game serves only that game."""
