"""What a Seal locks away, and the warning for using it all the same."""

from narrator_desk.model.documents import numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.rules.simple_attack import descriptions, figures
from narrator_desk.rules.simple_attack.abilities import uses
from narrator_desk.rules.simple_attack.conditions import SEALED
from narrator_desk.rules.simple_attack.documents import Combatant, Known

WEAPONS, MAGIC = "all weapons", "all magic"
_LIMBS = ("Weapon arm", "Other arm", "Left leg", "Right leg")


def choose(draft: Draft, target: Combatant, limb: bool) -> tuple[str, str]:
    """Ask what is sealed, and return its name and its key."""
    if limb:
        options = {name: name.lower() for name in _LIMBS} | {_LIMBS[0]: WEAPONS}
    else:
        known: tuple[Known, ...] = (*target.magic, *target.maneuvers)
        options = numbered_names(
            [
                *((descriptions.title(each), each.id) for each in known),
                ("Fighting with weapons", WEAPONS),
                *([("All magic", MAGIC)] if target.magic else []),
                *((each.name, each.key) for each in uses.class_limits(target)),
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
