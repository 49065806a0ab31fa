"""What an NPC does in a fight, and how much of the fight it is."""

from narrator_desk.model.labelled_enum import Labelled


class CombatRole(Labelled):
    BRUTE = "brute", "Brute"
    SKIRMISHER = "skirmisher", "Skirmisher"
    ARCHER = "archer", "Archer"
    CASTER = "caster", "Caster"
    LEADER = "leader", "Leader"
    SWARM = "swarm", "Swarm"


class Rank(Labelled):
    MINION = "minion", "Minion"
    STANDARD = "standard", "Standard"
    BOSS = "boss", "Boss"

    def against(self, characters: int) -> int:
        """How many of this rank make a fight for so many."""
        return {Rank.MINION: 2 * characters, Rank.STANDARD: characters, Rank.BOSS: 1}[self]


USUAL_PARTY = 4
"""How many characters to reckon with while a campaign has none."""
