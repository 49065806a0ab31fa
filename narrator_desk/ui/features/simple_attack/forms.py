"""Simple Attack, as the window sees it."""

from narrator_desk.rules.simple_attack.documents import Character, Npc
from narrator_desk.ui.core.game_forms import GameForms
from narrator_desk.ui.features.simple_attack import commands, creature_card, sheets

SIMPLE_ATTACK_FORMS = GameForms(
    sheets={Character: sheets.character_form, Npc: sheets.npc_form},
    card=creature_card.passages,
    encounter=sheets.encounter_form,
    member=sheets.member_form,
    commands=commands.commands,
)
