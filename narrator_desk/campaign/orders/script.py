"""Orders with nobody at the desk to choose a reading or look at a creature."""

from collections import Counter

from msgspec import Struct

from narrator_desk.campaign import orders
from narrator_desk.campaign.orders.targets import TargetFinder, join_names
from narrator_desk.campaign.session import Session
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.model.documents import Documents
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of


class Done(Struct, frozen=True):
    """What some orders came to."""

    readings: list[str]
    log: list[str]
    warnings: list[str]


class CreatureReport(Struct, frozen=True):
    name: str
    figures: dict[str, int]
    conditions: dict[str, int]
    """Stacks by name, tags included."""


def carry_out(session: Session, bundled: BundledDocuments, *texts: str) -> Done:
    """The first reading of each, as a step of its own. The first that is refused stops the rest."""
    done = Done([], [], [])
    for number, text in enumerate(texts, 1):
        try:
            if not (found := orders.read(text, session.documents, (), bundled, session.recorded)):
                raise Refusal("That is not an order.")
            order = found[0]
            answers = order.answers(session.throw)
            draft = session.apply(order.name, order.carry_out, answers, instead_of=order.instead_of)
        except Refusal as refusal:
            raise Refusal(f"Order {number}, “{text[:120]}”: {refusal}") from refusal
        done.readings.append(order.reading)
        done.log.extend(event.line() for event in draft.events)
        done.warnings.extend(draft.flags)
    return done


def show(documents: Documents, name: str) -> CreatureReport:
    group = TargetFinder(documents, ()).candidates(" ".join(name.split()))[0]
    if len(group) > 1:
        raise Refusal(f"“{name}” means {join_names(group)}. Name one creature.")
    creature, stacks = group[0], Counter[str]()
    for status in creature.shown_statuses:
        stacks[status.name] += status.stacks
    figures = system_of(documents).creatures.all_figures(documents, creature.id)
    return CreatureReport(creature.name, dict(figures), dict(stacks))
