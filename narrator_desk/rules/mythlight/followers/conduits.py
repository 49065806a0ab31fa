"""Casting a spell from where a companion stands."""

from narrator_desk.grid.area_templates import Template
from narrator_desk.model.documents import Documents, Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Fact, Switch
from narrator_desk.rules.mythlight.followers import relations
from narrator_desk.rules.mythlight.rolling import range_cover_light


def standpoint(documents: Documents, use: Happening, reach: int, area: Template | None) -> Id:
    """The user's own, unless only a companion's reaches the target."""
    own, *others = (each.id for each in _casters(documents, use))
    for id in (own, *others) if others and use.target else ():
        if not range_cover_light.read(documents, id, use.target or "", area).obstacle(reach):
            return id
    return own


def centre(draft: Draft, use: Happening) -> Id:
    """From whom an area spreads."""
    able = _casters(draft, use)
    return draft.ask.choose("from", "Cast from", distinct_names(able)) if able[1:] else able[0].id


def _casters(documents: Documents, use: Happening) -> list[Combatant]:
    user = documents.get(use.source or "", Combatant)
    if not (
        Fact.SPELL in use.facts and modifiers.is_on(documents, user, Switch.CASTS_FROM_COMPANION)
    ):
        return [user]
    field = Battlefield.under(documents, user.id)
    there = (
        e for e in relations.companions(documents, user.id) if field and e.id in field.creatures
    )
    return [user, *(each for each in there if not figures.is_down(documents, each))]
