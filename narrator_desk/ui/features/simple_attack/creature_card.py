"""A character or an NPC as a card to read."""

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.rules.simple_attack import descriptions, figures
from narrator_desk.rules.simple_attack.abilities import uses
from narrator_desk.rules.simple_attack.documents import Combatant, Magic, Training
from narrator_desk.ui.kit.text_card import CardSection


def card(documents: Documents, creature: Creature) -> list[CardSection]:
    assert isinstance(creature, Combatant)
    attacks = [
        (each.name, descriptions.weapon(creature, each)) for each in figures.weapons(creature)
    ]
    pools = [(pool.name, pool.pips(creature)) for pool in uses.class_limits(creature)]
    lines = dict(descriptions.statblock(creature))
    plain = ("Abilities", "Nature", "Defenses", "Skills")
    return [
        CardSection("Attacks", attacks),
        CardSection("Daily uses", pools),
        *(CardSection(heading, [("", lines[heading])]) for heading in plain if heading in lines),
        CardSection("Magic", [_power(creature, each) for each in creature.magic]),
        CardSection("Maneuvers", [_power(creature, each) for each in creature.maneuvers]),
    ]


def _power(creature: Combatant, known: Magic | Training) -> tuple[str, str]:
    return descriptions.with_pips(creature, known), descriptions.power_text(creature, known)
