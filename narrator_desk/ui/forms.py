"""The forms of each rule system."""

from narrator_desk.ui.desk import Desk
from narrator_desk.ui.game_forms import GameForms
from narrator_desk.ui.mythlight.forms import MYTHLIGHT_FORMS
from narrator_desk.ui.simple_attack.forms import SIMPLE_ATTACK_FORMS

_FORMS = {"mythlight": MYTHLIGHT_FORMS, "simple-attack": SIMPLE_ATTACK_FORMS}


def forms_of(desk: Desk) -> GameForms:
    return _FORMS[desk.system.key]
