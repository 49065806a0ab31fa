"""A character or an NPC as a card to read."""

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.rules.simple_attack import describe, figures
from narrator_desk.rules.simple_attack.abilities import uses
from narrator_desk.rules.simple_attack.documents import Combatant, Magic, Training
from narrator_desk.ui.widgets.card import Passage


def passages(documents: Documents, creature: Creature) -> list[Passage]:
    assert isinstance(creature, Combatant)
    attacks = [(each.name, describe.weapon(creature, each)) for each in figures.weapons(creature)]
    pools = [(pool.name, pool.pips(creature)) for pool in uses.of_classes(creature)]
    lines = dict(describe.statblock(creature))
    plain = ("Abilities", "Nature", "Defenses", "Skills")
    return [
        Passage("Attacks", attacks),
        Passage("Daily uses", pools),
        *(Passage(heading, [("", lines[heading])]) for heading in plain if heading in lines),
        Passage("Magic", [_power(creature, each) for each in creature.magic]),
        Passage("Maneuvers", [_power(creature, each) for each in creature.maneuvers]),
    ]


def _power(creature: Combatant, known: Magic | Training) -> tuple[str, str]:
    return describe.with_pips(creature, known), describe.known(creature, known)
