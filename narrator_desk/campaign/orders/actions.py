"""Orders for a creature to act: `odo attacks ghoul with sling`, `yevna casts spark on ghoul`."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product

from narrator_desk.campaign.orders import clauses, name_matching, reactions
from narrator_desk.campaign.orders.clauses import HEAD, Clauses, Guess, NotFound
from narrator_desk.campaign.orders.name_matching import MatchQuality
from narrator_desk.campaign.orders.order import Order, Stated
from narrator_desk.campaign.orders.targets import Group, TargetFinder, guesses, join_names
from narrator_desk.campaign.perform_action import perform
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import joined, short_list
from narrator_desk.refusal import Refusal
from narrator_desk.rules.missing_target import MissingTarget
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Action, ActionVerb

VERBS = {"attacks": ActionVerb.ATTACK, "casts": ActionVerb.CAST, "uses": ActionVerb.USE}
_VERB = re.compile(r"(?<!\S)(attack|cast|use)(s?)(?!\S)", re.IGNORECASE)
_LEVEL = r"at (?:level|circle)(?= [0-9]{1,3}\b)"
_AFTER_ATTACKS = clauses.keywords(level=_LEVEL, means="with|using")
_AFTER_ABILITY = clauses.keywords(level=_LEVEL, whom="on|at|against", means="with|using")
_AND = re.compile(r",? and |, ", re.IGNORECASE)
_SELF = re.compile(r"(?:him|her|it|them)?sel(?:f|ves)", re.IGNORECASE)
_MOST_VERBS, _MOST_READINGS = 4, 12


def read(text: str, finder: TargetFinder) -> list[Order]:
    verbs = list(islice(_VERB.finditer(text), _MOST_VERBS))
    ways = ((verb, cut) for verb in verbs for cut in _cuts(verb))
    try:
        return clauses.readings(ways, lambda way: _orders(finder, *way))
    except NotFound as failure:
        # `attack rules` is a search, and `cannot cast on odo` a tag.
        if failure.understood > 1 or any(verb.start() and verb[2] for verb in verbs):
            raise
        return []


def offered(documents: Documents, actor: Id, targets: Sequence[Id] = ()) -> Sequence[Action]:
    return system_of(documents).actions.offered(documents, actor, targets)


def title(action: Action) -> str:
    return action.title or action.name


def _cuts(verb: re.Match[str]) -> Iterator[Clauses]:
    attacks = verb[1].lower() == "attack"
    keywords = _AFTER_ATTACKS if attacks else _AFTER_ABILITY
    for cut in clauses.cuts(verb.string[verb.end() :], keywords):
        if cut.get("level", "0").isdecimal() and len(cut.get("level", "")) < 4:
            yield {**cut, "whom" if attacks else "what": cut[HEAD]}


def _orders(finder: TargetFinder, verb: re.Match[str], cut: Clauses) -> Iterator[Guess]:
    says, who = f"{verb[1].lower()}s", verb.string[: verb.start()].strip()
    level, whom = int(cut["level"]) if "level" in cut else None, cut.get("whom", "")
    found: list[Guess] = []
    failure = NotFound("Say who does it.")
    for actors in finder.named(who, understood=0) if who else finder.acting():
        try:
            for targets, action, options in _choices(finder, actors[0], says, cut, level):
                stated = Stated(level=None if action.level else level, options=options)
                guessed = guesses(who, actors) + guesses(whom, targets)
                guessed += sum(len(each.split()) for each in options)
                guessed += not _is_named(action, cut.get("what") or cut.get("means", ""))
                armed = len(actors) > 1 and says == "attacks" and not cut.get("means")
                order = (
                    _all_attack(actors, targets)
                    if armed
                    else _order(actors, says, action, targets, stated)
                )
                found.append((guessed, order))
        except NotFound as each:
            failure = each
        if len(found) >= _MOST_READINGS:
            break
    if not found:
        raise failure
    yield from found


def _choices(
    finder: TargetFinder, actor: Creature, says: str, cut: Clauses, level: int | None
) -> Iterator[tuple[Group, Action, tuple[str, ...]]]:
    """Each set of targets and action that could be meant, with the words that are left over."""
    documents, means = finder.documents, cut.get("means", "")
    if VERBS[says] is ActionVerb.ATTACK:
        for targets in _targets(finder, actor, cut["whom"], understood=1):
            if not targets:
                raise NotFound(f"Say whom {actor.name} attacks.", 1)
            actions = offered(documents, actor.id, [each.id for each in targets[:1]])
            weapons, options = _weapons(actor, actions, means, level)
            yield from ((targets, each, options) for each in weapons)
        return
    try:
        groups = _targets(finder, actor, cut.get("whom", ""), understood=2)
    except NotFound:
        _abilities(documents, actor, offered(documents, actor.id), says, cut["what"], level)
        raise
    for targets in groups:
        actions = offered(documents, actor.id, [each.id for each in targets])
        for action in _abilities(documents, actor, actions, says, cut["what"], level):
            yield targets, action, tuple(filter(None, _AND.split(means)))


def _targets(finder: TargetFinder, actor: Creature, words: str, understood: int) -> list[Group]:
    """With no name they are the selection. A name that fits others is not the actor's own."""
    if not words:
        return [tuple(each for each in finder.selected() if each.id != actor.id)]
    if _SELF.fullmatch(words) and not finder.named_exactly(words):
        return [(actor,)]
    groups = finder.named(words, understood)[:_MOST_READINGS]
    return sorted(groups, key=lambda group: group == (actor,) and guesses(words, group))


def _weapons(
    actor: Creature, actions: Sequence[Action], words: str, level: int | None
) -> tuple[list[Action], tuple[str, ...]]:
    """What is attacked with, and the options that follow it: `axe and blitzer dice`."""
    if not words:
        likeliest = [each for each in actions if each.verb is ActionVerb.ATTACK][:1]
        if not likeliest:
            raise NotFound(f"{actor.name} has nothing to attack with.", 2)
        return likeliest, ()
    for end in [len(words), *reversed([each.start() for each in _AND.finditer(words)])]:
        if found := _matching(actions, ActionVerb.ATTACK, words[:end], level):
            return found, tuple(filter(None, _AND.split(words[end:])))
    raise NotFound(_lacking(actor, actions, ActionVerb.ATTACK, words), 2)


def _abilities(
    documents: Documents,
    actor: Creature,
    actions: Sequence[Action],
    says: str,
    words: str,
    level: int | None,
) -> list[Action]:
    if not words:
        raise NotFound(f"Say what {actor.name} {says}.", 1)
    if found := _matching(actions, VERBS[says], words, level):
        return found
    if others := _matching(actions, VERBS[says], words, None):
        known = joined([title(each) for each in others])
        raise NotFound(f"{actor.name} has {known}, but not at level {level}.", 2)
    if name_matching.meant(words, [(name, name) for name in reactions.known(documents, actor)]):
        example = f"{actor.name} reacts with {words}"
        raise NotFound(f"That is a Reaction. Put “, {example}” after what it answers.", 2)
    raise NotFound(_lacking(actor, actions, VERBS[says], words), 1)


def _matching(
    actions: Sequence[Action], verb: ActionVerb, words: str, level: int | None
) -> list[Action]:
    """Those that the verb is for come first. Only its whole name means such a thing as Die."""
    usable = (each for each in actions if level is None or each.level in (None, level))
    ranked = sorted(usable, key=lambda each: (each.verb is not verb, each.verb is None))
    named = [(name, each) for each in ranked for name in (title(each), each.name)]
    typed = name_matching.words(words)
    exact = name_matching.best(name_matching.matches(typed, named), MatchQuality.EXACT)
    found = exact or name_matching.meant(words, [e for e in named if e[1].verb is verb])
    found = found or name_matching.meant(words, [each for each in named if each[1].verb])
    return list({each.key: each for each in found}.values())


def _is_named(action: Action, words: str) -> bool:
    return name_matching.words(words) in ((), name_matching.words(title(action)))


def _lacking(actor: Creature, actions: Sequence[Action], verb: ActionVerb, words: str) -> str:
    noun = {ActionVerb.ATTACK: "no weapon", ActionVerb.CAST: "no spell"}.get(verb, "nothing to use")
    held = short_list([title(each) for each in actions if each.verb is verb], 4)
    return f"{actor.name} has {noun} called “{words}”{f', only {held}' if held else ''}."


def _order(actors: Group, says: str, action: Action, targets: Group, stated: Stated) -> Order:
    name, whom = title(action), join_names(targets) if targets else ""
    words = [join_names(actors), says if len(actors) == 1 else says.removesuffix("s")]
    if VERBS[says] is ActionVerb.ATTACK:
        words += whom, "with", " and ".join((name, *stated.options))
    else:
        words += name, whom and f"on {whom}"
        words += ("with", " and ".join(stated.options)) if stated.options else ()
    words += [] if stated.level is None else [f"at level {stated.level}"]
    edit = partial(_act, actors=actors, action=action, targets=[each.id for each in targets])
    return Order(
        " ".join(filter(None, words)), f"{words[0]}: {name}", edit, stated, about=action.text
    )


def _all_attack(actors: Group, targets: Group) -> Order:
    """Each with the weapon that would be proposed for them."""

    def edit(draft: Draft) -> None:
        for actor, target in product(actors, targets):
            (weapon,), _ = _weapons(actor, offered(draft, actor.id, [target.id]), "", None)
            perform(draft, weapon)

    who = join_names(actors)
    return Order(f"{who} attack {join_names(targets)}", f"{who}: Attack", edit)


def _act(draft: Draft, actors: Group, action: Action, targets: Sequence[Id]) -> None:
    """Each actor in turn, and at each target in turn if it can be aimed at only one."""
    for actor in actors:
        for aimed in [[id] for id in targets] if action.single and targets else [targets]:
            actions = offered(draft, actor.id, aimed)
            alike = [each for each in actions if title(each) == title(action)]
            if not alike:
                raise Refusal(f"{actor.name} has no {title(action)}.")
            try:
                perform(draft, min(alike, key=lambda each: each.key != action.key))
            except MissingTarget as missing:
                raise Refusal(f"Say on whom, as in “{title(action)} on ghoul”.") from missing
