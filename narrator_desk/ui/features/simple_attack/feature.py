"""Simple Attack in the window: its forms and its menu."""

from narrator_desk.rules.simple_attack.documents import Character, Npc
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.game_forms import GameForms
from narrator_desk.ui.features.simple_attack import commands, creature_card, sheets

_FORMS = GameForms(
    sheets={Character: sheets.character_form, Npc: sheets.npc_form},
    card=creature_card.card,
    encounter=sheets.encounter_form,
    member=sheets.member_form,
)
FEATURE = Feature(commands=commands.commands, forms=_FORMS)
