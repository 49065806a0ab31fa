"""The rule systems that the desk knows."""

from narrator_desk.model.documents import Documents
from narrator_desk.rules.mythlight.system import MYTHLIGHT
from narrator_desk.rules.simple_attack.system import SIMPLE_ATTACK
from narrator_desk.rules.system import RuleSystem

SYSTEMS = {system.key: system for system in (MYTHLIGHT, SIMPLE_ATTACK)}


def system_of(documents: Documents) -> RuleSystem:
    return SYSTEMS[documents.campaign.rules]
