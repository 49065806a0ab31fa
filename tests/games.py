"""The games that tests can ask more of than their rules."""

from narrator_desk.exchange import starters
from narrator_desk.rules.registry import SYSTEMS

FURNISHED = [key for key, system in SYSTEMS.items() if starters.has_sample(system)]
"""Those with a sample campaign, which also have a bestiary and a rules reference."""
