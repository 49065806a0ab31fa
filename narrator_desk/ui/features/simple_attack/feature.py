"""Simple Attack in the window: its forms and its menu."""

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.rules.simple_attack import descriptions, figures
from narrator_desk.rules.simple_attack.abilities import limits
from narrator_desk.rules.simple_attack.documents import Character, Combatant, Magic, Npc, Training
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.game_forms import GameForms
from narrator_desk.ui.features.simple_attack import commands, sheets
from narrator_desk.ui.kit.text_card import CardSection


def _card(documents: Documents, creature: Creature) -> list[CardSection]:
    assert isinstance(creature, Combatant)
    weapons = figures.weapons(documents, creature)
    attacks = [(each.name, descriptions.weapon(creature, each)) for each in weapons]
    pools = [(pool.name, pool.pips(creature)) for pool in limits.of_classes(creature)]
    lines = dict(descriptions.statblock(documents, creature))
    plain = ("Abilities", "Nature", "Defenses", "Skills")
    return [
        CardSection("Attacks", attacks),
        CardSection("Daily uses", pools),
        *(CardSection(heading, [("", lines[heading])]) for heading in plain if heading in lines),
        CardSection("Magic", [_power(documents, creature, each) for each in creature.magic]),
        CardSection(
            "Maneuvers", [_power(documents, creature, each) for each in creature.maneuvers]
        ),
    ]


def _power(documents: Documents, creature: Combatant, known: Magic | Training) -> tuple[str, str]:
    return descriptions.with_pips(creature, known), descriptions.power_text(
        documents, creature, known
    )


_FORMS = GameForms(
    sheets={Character: sheets.character_form, Npc: sheets.npc_form},
    card=_card,
    encounter=sheets.encounter_form,
    member=sheets.member_form,
)
FEATURE = Feature(commands=commands.commands, forms=_FORMS)
