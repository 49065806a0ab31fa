"""Bringing a campaign's copies of shipped entries up to date, and saying what that changed."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.documents import by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Noted
from narrator_desk.model.wording import unicode_minus
from narrator_desk.rules.mythlight import catalogue_copies, catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_copies import C
from narrator_desk.rules.mythlight.catalogue_entries import CatalogueEntry
from narrator_desk.rules.mythlight.constants import FOR_CASTERS
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.figures import has_mana
from narrator_desk.rules.mythlight.sheet_import.totals import figures_now


def catch_up(draft: Draft) -> list[str]:
    """Also tells, once, whatever news an upgrade of the campaign has left with its characters."""
    for entry in draft.all(CatalogueEntry):
        if (newer := catalogue_shipped.up_to_date(entry)) is not entry:
            draft.put(newer)
    told: list[str] = []
    for creature in by_name(draft.all(Combatant)):
        after = corrected(creature)
        if isinstance(creature, Character) and isinstance(after, Character):
            told += (*creature.news, *news(creature, after))
            after = replace(after, news=()) if after.news else after
        if after is not creature:
            draft.put(after)
    for sentence in told:
        draft.tell(Noted(sentence))
    return told


def corrected(creature: C) -> C:
    held = (*creature.powers(), *creature.weapons)
    if all(catalogue_shipped.up_to_date(each) is each for each in held):
        return creature
    return catalogue_copies.with_each(creature, catalogue_shipped.up_to_date)


def news(before: Character, after: Character) -> Iterator[str]:
    """What has new rules, and each figure that they have changed."""
    if after is before:
        return
    had = {(type(each), each.name): each.rules for each in before.powers()}
    names = [e.name for e in after.powers() if e.rules != had.get((type(e), e.name), ())]
    was, now = figures_now(before), figures_now(after)
    changes = [
        f"{which} {unicode_minus(was[which].value)} → {unicode_minus(figure.value)}"
        for which, figure in now.items()
        if figure.value != was[which].value and (which not in FOR_CASTERS or has_mana(after))
    ]
    if names or changes:
        moved = f"{', '.join(changes)}." if changes else "No figure changes."
        ruled = f" The desk has new rules for {', '.join(names)}." if names else ""
        yield f"{after.name}: {moved}{ruled}"
