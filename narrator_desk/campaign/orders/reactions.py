"""The end of an order that takes a Reaction: `…, yevna reacts with stone guard`."""

import re

from msgspec.structs import replace

from narrator_desk.campaign.orders import name_matching
from narrator_desk.campaign.orders.order import Order, Stated, StatedReaction
from narrator_desk.campaign.orders.targets import TargetFinder, join_names
from narrator_desk.campaign.replay import RecordedStep
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.rule_index import index_of

_CLAUSE = re.compile(
    r"(?P<before>.+) reacts? with (?P<what>.+?)(?: at (?:level|circle) (?P<level>[0-9]{1,3}))?",
    re.IGNORECASE,
)
_BREAK = re.compile(r"[,;] ?(?:and |but |then )?", re.IGNORECASE)


def split_off(text: str, finder: TargetFinder) -> tuple[str, StatedReaction] | None:
    """What comes before the last Reaction that is named, which may be nothing, and that one."""
    if not (match := _CLAUSE.fullmatch(text)):
        return None
    words = match["before"]
    ways = [
        ("", words),
        *((words[: at.start()], words[at.end() :]) for at in _BREAK.finditer(words)),
    ]
    rest, who = next((way for way in ways if finder.is_name(way[1])), ways[-1])
    groups = finder.candidates(who)
    named = [
        (name, name) for group in groups for each in group for name in known(finder.documents, each)
    ]
    name = next(iter(name_matching.meant(match["what"], named)), "")
    # `ghoul reacts` is whichever ghoul has the chance.
    creatures = tuple(each.id for group in groups for each in group)
    level = int(match["level"]) if match["level"] else None
    whose = join_names(groups[0]) if len(groups) == 1 else who
    return rest, StatedReaction(creatures, whose, name or match["what"], bool(name), level)


def known(documents: Documents, creature: Creature) -> list[str]:
    sources = index_of(documents, creature).sources
    return [each.name for each in sources if any(rule.may for rule in each.rules)]


def added(order: Order, reaction: StatedReaction) -> Order:
    stated = replace(order.stated, reactions=(*order.stated.reactions, reaction))
    return replace(order, reading=f"{order.reading}, {reaction}", stated=stated)


def late(reaction: StatedReaction, latest: RecordedStep | None) -> list[Order]:
    """A reading for each step of this turn that has it on offer, from the newest."""
    found = [
        Order(
            f"{offer.reaction.creature_name} reacts with {offer.reaction.name}, to “{step.name}”",
            offer.reaction.title,
            step.edit,
            Stated(reactions=(reaction,)),
            instead_of=step,
        )
        for step in (latest.and_earlier() if latest else ())
        for offer in [each for each in step.offers if reaction.fits(each.reaction)][:1]
    ]
    if not found:
        raise Refusal(reaction.why_not_taken())
    return found
