"""What a Seal locks away, and the warning for using it all the same."""

from narrator_desk.model.documents import numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import catalogue, limits
from narrator_desk.rules.simple_attack.conditions import SEALED
from narrator_desk.rules.simple_attack.documents import Combatant

WEAPONS, MAGIC = "all weapons", "all magic"
_LIMB = "limb"
"""The type with which a step gives a seal on the body."""
_LIMBS = ("Weapon arm", "Other arm", "Left leg", "Right leg")


def choose(draft: Draft, target: Combatant, kind: str) -> tuple[str, str]:
    """Ask what is sealed, and return its name and its key."""
    if kind == _LIMB:
        options = {name: name.lower() for name in _LIMBS} | {_LIMBS[0]: WEAPONS}
    else:
        options = numbered_names(
            [
                *((catalogue.title(each), each.id) for each in target.known),
                ("Fighting with weapons", WEAPONS),
                *([("All magic", MAGIC)] if target.magic else []),
                *((each.name, each.key) for each in limits.of_classes(target)),
                *((each.name, each.id) for each in target.weapons),
            ]
        )
    key = draft.ask.choose("sealed", "What is sealed", options | {"Something else": ""})
    if not key:
        name = draft.ask.words("sealed name", "Which is").strip()
        return name, name.casefold()
    return next(name for name, each in options.items() if each == key), key


def flag(draft: Draft, user: Combatant, *abilities: str) -> None:
    for status in figures.statuses_of(user, SEALED):
        if status.type in abilities:
            draft.flag(f"{user.name} cannot use that ({status.name}).")
