"""Social checks. The campaign remembers each reputation on the listener's page of the journal."""

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id, by_name, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.figures import Term
from narrator_desk.model.journal import Person
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.words import Feat

_STRANGER = "A stranger"


def terms(draft: Draft, speaker: Id | None, listener: Id | None) -> list[Term]:
    """What the listener adds to the CS: Insight, less what they think of the speaker."""
    creature = draft.find(listener, Combatant)
    person = _page_of(draft, creature) if creature else draft.find(listener, Person)
    person = person or _chosen(draft)
    creature = creature or draft.find(person.statblock if person else None, Combatant)
    insight = figures.feat(draft, creature, Feat.INSIGHT).value if creature else 0
    whose = person.name if person else "Listener"
    insight = draft.ask.amount(f"{whose}’s Insight", insight, -99, 99)
    known = person.reputation.get(speaker, 0) if person and speaker else 0
    reputation = draft.ask.amount("Reputation", known, -99, 99)
    if person and speaker and reputation != known:
        draft.put(replace(person, reputation={**person.reputation, speaker: reputation}))
    return [Term("Insight", insight), Term("Reputation", -reputation)]


def _page_of(documents: Documents, creature: Combatant) -> Person:
    """One who has no page yet gets one with their first reputation."""
    people = by_name(documents.all(Person))
    own = [each for each in people if each.statblock == creature.id]
    namesakes = (each for each in people if each.name == creature.name)
    return next(iter((*own, *namesakes)), Person(name=creature.name, statblock=creature.id))


def _chosen(draft: Draft) -> Person | None:
    ids = distinct_names(by_name(draft.all(Person)))
    listener = draft.ask.choose("Listener", {_STRANGER: None, **ids}) if ids else None
    return draft.find(listener, Person)
