"""The forms of each rule system."""

from pkgutil import resolve_name

from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.game_forms import GameForms

# By name, so that a start imports only those of the game in play.
_FORMS = {
    "mythlight": "narrator_desk.ui.features.mythlight.forms:MYTHLIGHT_FORMS",
    "simple-attack": "narrator_desk.ui.features.simple_attack.forms:SIMPLE_ATTACK_FORMS",
}


def forms_of(desk: Desk) -> GameForms:
    return forms_for(desk.system)


def forms_for(system: RuleSystem) -> GameForms:
    if system.key not in _FORMS:
        from narrator_desk.ui.core.plain_forms import plain_forms

        return plain_forms(system)
    forms: GameForms = resolve_name(_FORMS[system.key])
    return forms
