"""Help with writing an order: the name that is being typed, and examples."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from narrator_desk import limits
from narrator_desk.campaign.orders import (
    actions,
    fights_and_time,
    name_matching,
    reactions,
    untargeted,
)
from narrator_desk.campaign.orders.giving import EntryFinder
from narrator_desk.campaign.orders.name_matching import MatchQuality
from narrator_desk.campaign.orders.targets import TargetFinder
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.dice.rolling import seeded
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.questions import DiceQuestion, RecordedAnswers, Unanswered
from narrator_desk.refusal import Refusal
from narrator_desk.rules.system import ActionVerb

_BEFORE_CREATURE = re.compile(
    r"(?:^|, |\b(?:attacks?|on|at|against|to|off|from|and|give|heal|hit|hide|reveal) )", re.I
)
_BEFORE_ABILITY = re.compile(r"(?P<who>.+?) (?:(?P<verb>casts|uses)|attacks .+? with) ", re.I)
_BEFORE_REACTION = re.compile(r"(?P<who>[^,]+) reacts with (?=[^,]*$)", re.I)
_GIVE, _START = re.compile("give ", re.I), re.compile("(?:start|begin|resume) ", re.I)
_BRING_IN = re.compile("bring in ", re.I)
_ADD = re.compile(r"add (?P<count>[0-9]\S* )?", re.I)
_LONGEST_NAME = 6


def completions(text: str, documents: Documents, bundled: BundledDocuments) -> list[str]:
    """The text with its last name finished, in each way that fits, the likeliest first."""
    if not text.strip() or len(text) > limits.EXPRESSION_LENGTH:
        return []
    for start, names in _places(text, TargetFinder(documents, ()), bundled):
        typed, named = name_matching.words(text[start:]), [(each, each) for each in names]
        rated = sorted(name_matching.matches(typed, named), key=lambda each: each[0])
        fitting = [name for quality, name in rated if quality <= MatchQuality.BEGINNINGS]
        if found := fitting if text[start:].strip() else [name for name, _ in named]:
            return [f"{text[:start]}{name} " for name in dict.fromkeys(found)]
    return []


def examples(documents: Documents, bundled: BundledDocuments) -> Iterator[tuple[str, str]]:
    """Orders in this campaign's own names, each with what it is for."""
    present = TargetFinder(documents, ()).present
    hero = next((each for each in present if each.role is Role.CHARACTER), None)
    foe = next((each for each in present if each.role is not Role.CHARACTER), hero)
    if hero and foe:
        yield f"{foe.name} takes 3 fire", "damage"
        yield from _attack(documents, hero, foe)
        for says, purpose in ("casts", "a spell"), ("uses", "an ability"):
            able = ((c, t) for c in present for t in _titles(documents, c, actions.VERBS[says]))
            if first := next(able, None):
                yield f"{first[0].name} {says} {first[1]} on {foe.name}", purpose
        yield f"prone on {foe.name} for 2 rounds", "a condition"
        names = (name for name, _ in EntryFinder(documents, bundled).named)
        if entry := next((name for name in names if name[:1].isalpha()), ""):
            yield f"give {hero.name} {entry}", "from the catalogue"
    for name, _ in fights_and_time.waiting_groups(documents)[:1]:
        yield f"start {name}", "a prepared fight"
    yield from (("add 3 thugs", "more foes"), ("rest 1 hour", "time"), ("2d6+3", "dice"))


def _attack(documents: Documents, actor: Creature, target: Creature) -> Iterator[tuple[str, str]]:
    """With as many faces as the game asks for."""
    offered = actions.offered(documents, actor.id, [target.id])
    for weapon in [each for each in offered if each.verb is ActionVerb.ATTACK][:1]:
        answers = RecordedAnswers(seeded(0), {})
        with suppress(Unanswered, Refusal):
            weapon.edit(Draft(documents, answers))
        count = sum(each.count for each in answers.asked if isinstance(each, DiceQuestion))
        text = f"{actor.name} attacks {target.name} with {actions.title(weapon)}"
        yield (f"{text} rolling{' 5' * count}", "real dice") if count else (text, "an attack")


def _places(
    text: str, finder: TargetFinder, bundled: BundledDocuments
) -> Iterator[tuple[int, Iterable[str]]]:
    """Each place where the last name may begin, with the names that could stand there."""
    documents = finder.documents
    if match := _ADD.match(text):
        addable = untargeted.addable(documents, bundled, several=bool(match["count"]))
        yield match.end(), (name for name, _ in addable)
    if match := _START.match(text):
        yield match.end(), (name for name, _ in fights_and_time.encounters(documents))
    if match := _BRING_IN.match(text):
        yield match.end(), (name for name, _ in fights_and_time.waiting_groups(documents))
    if (match := _BEFORE_ABILITY.match(text)) and (actor := _one(finder, match["who"])):
        verb = actions.VERBS[(match["verb"] or "attacks").lower()]
        yield match.end(), _titles(documents, actor, verb)
    if (match := _BEFORE_REACTION.search(text)) and (actor := _one(finder, match["who"])):
        yield match.end(), reactions.known(documents, actor)
    if match := _GIVE.match(text):
        gaps = [gap.end() for gap in re.finditer(" ", text)][1 : _LONGEST_NAME + 1]
        for end in (each for each in reversed(gaps) if _one(finder, text[match.end() : each])):
            yield end, (name for name, _ in EntryFinder(documents, bundled).named)
    for match in _BEFORE_CREATURE.finditer(text):
        yield match.end(), (each.name for each in finder.present + finder.elsewhere)


def _one(finder: TargetFinder, words: str) -> Creature | None:
    try:
        return finder.candidates(words.strip())[0][0]
    except Refusal:
        return None


def _titles(documents: Documents, actor: Creature, verb: ActionVerb) -> list[str]:
    offered = actions.offered(documents, actor.id)
    return [actions.title(each) for each in offered if each.verb is verb]
