"""Grace: how rolls earn it, and when it is lost."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.constants import MAX_GRACE
from narrator_desk.rules.mythlight.documents import Character, Grace
from narrator_desk.rules.mythlight.enums import Stat, Switch


def after_success(grace: Grace) -> Grace:
    return Grace(grace.points, delayed=True)


def after_failure(grace: Grace) -> Grace:
    return Grace(grace.points if grace.delayed else min(grace.points + 1, MAX_GRACE))


def earn(draft: Draft, id: Id, succeeded: bool) -> None:
    character = draft.find(id, Character)
    if not character or modifiers.is_on(draft, character, Switch.EARNS_NO_GRACE):
        return
    grace = (after_success if succeeded else after_failure)(character.grace)
    if modifiers.is_on(draft, character, Switch.GRACE_FROM_SUCCESS):
        grace = Grace(min(character.grace.points + succeeded, MAX_GRACE))
    if grace.points > (had := character.grace.points):
        earned = figures.changed(draft, character, Stat.GRACE_EARNED, grace.points - had, None)
        grace = replace(grace, points=min(had + earned, MAX_GRACE))
    if grace != character.grace:
        draft.put(replace(character, grace=grace))


def reset(draft: Draft, id: Id) -> None:
    character = draft.find(id, Character)
    if character and not modifiers.is_on(draft, character, Switch.KEEPS_GRACE):
        draft.put(replace(character, grace=Grace()))
