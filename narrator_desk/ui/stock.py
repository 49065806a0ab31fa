"""The NPCs that a narrator can draw on."""

from narrator_desk.exchange.bestiary import bestiary
from narrator_desk.model.creatures import Creature, Role, with_role
from narrator_desk.model.documents import by_name
from narrator_desk.ui.desk import Desk


def npcs(desk: Desk) -> list[Creature]:
    """The campaign's own first. One that came with the desk gives way to its edited copy."""
    unedited = (each for each in bestiary(desk.system) if not desk.documents.lookup(each.id))
    return [*with_role(desk.documents, Role.STATBLOCK, Role.INDIVIDUAL), *by_name(unedited)]
