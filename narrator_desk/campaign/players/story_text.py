"""The evening's story in sentences. It is given nothing that the players did not witness."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from narrator_desk.model.documents import Id
from narrator_desk.model.events import NamedRef
from narrator_desk.model.witnessed_events import StoryEvent, StoryEventKind
from narrator_desk.model.wording import joined

_STATUS_VERBS = {
    StoryEventKind.FELL: ("fell", "fell"),
    StoryEventKind.ROSE: ("got up again", "got up again"),
    StoryEventKind.DIED: ("died", "died"),
    StoryEventKind.FLED: ("fled", "fled"),
    StoryEventKind.SURRENDERED: ("surrendered", "surrendered"),
    StoryEventKind.CAPTURED: ("was captured", "were captured"),
}
"""Said of one, and of several."""
_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"
_ARTICLE = re.compile(r"^(?:an?|the) ", re.IGNORECASE)
_PLURALS = (
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?i)(el|wol|war|thie)f$", r"\1ves"),
    (r"(?i)(?<!hu)(?<!sha)(m)an$", r"\1en"),
    (r"(?<=[^s]s)(?<![iu]s)$|(?<=dead)$|(?<=folk)$", ""),
    (r"(s|x|z|ch|sh)$", r"\1es"),
)


def chapters(events: Iterable[StoryEvent]) -> list[list[StoryEvent]]:
    """A fight is a paragraph, and so is each stretch between fights and skips of time."""
    found: list[list[StoryEvent]] = [[]]
    for event in events:
        skips = event.kind is StoryEventKind.TIME_PASSED and not is_fight(found[-1])
        if skips or event.kind is StoryEventKind.FIGHT_BEGAN:
            found.append([])
        found[-1].append(event)
        if event.kind is StoryEventKind.FIGHT_ENDED:
            found.append([])
    for earlier, later in pairwise(found):
        # A fight introduces those whom the party met just before it.
        fighters = [event.who for event in later if is_fight(later)]
        while earlier and earlier[-1].kind is StoryEventKind.MET and earlier[-1].who in fighters:
            earlier.pop()
    return [each for each in found if each]


def is_fight(chapter: Sequence[StoryEvent]) -> bool:
    return bool(chapter) and chapter[0].kind is StoryEventKind.FIGHT_BEGAN


def paragraph(chapter: Sequence[StoryEvent], party: Collection[Id]) -> str:
    """Nothing, for a fight in which the players saw nobody and nothing."""
    met = [event.who for event in chapter if event.kind is StoryEventKind.MET and event.who]
    allies = _allies(chapter, party) if is_fight(chapter) else set()
    crowd = Counter(who.name for who in met)
    sentences: list[str] = []
    fallen: list[NamedRef] = []
    for group in _grouped(chapter, party):
        first, whom = group[0], [event.who for event in group if event.who]
        if first.kind is StoryEventKind.MET:
            opens = first.who is met[0]
            sentences += _meeting(whom, allies, fight=is_fight(chapter), opens=opens)
        elif first.by:
            sentences.append(f"{_some([first.by], crowd)} brought down {_some(whom, crowd)}")
        elif first.kind is StoryEventKind.ROSE and whom == fallen:
            sentences[-1] += ", but got up again"
        elif first.kind in _STATUS_VERBS:
            sentences.append(f"{_some(whom, crowd)} {_STATUS_VERBS[first.kind][len(whom) > 1]}")
        else:
            sentences.append(first.words)
        fallen = whom if first.kind is StoryEventKind.FELL and not first.by else []
    if met and is_fight(chapter) and chapter[-1].kind is not StoryEventKind.FIGHT_ENDED:
        sentences.append("The fight is not over yet")
    return " ".join(map(_sentence, sentences))


def _grouped(chapter: Sequence[StoryEvent], party: Collection[Id]) -> list[list[StoryEvent]]:
    """Like events share a sentence, unless that would put someone's own out of order."""

    def grouping_key(event: StoryEvent) -> object:
        return event.kind, event.by, event.words, event.who and event.who.id in party

    groups: list[list[StoryEvent]] = []
    latest: dict[Id, int] = {}
    for event in chapter:
        if event.kind in _STATUS_VERBS and event.who:
            earliest = latest.get(event.who.id, -1) + 1
        elif event.words or event.kind is StoryEventKind.MET:
            earliest = max(len(groups) - 1, 0)
        else:
            continue
        key = grouping_key(event)
        alike = (n for n in range(earliest, len(groups)) if grouping_key(groups[n][0]) == key)
        if (place := next(alike, len(groups))) == len(groups):
            groups.append([])
        groups[place].append(event)
        if event.who:
            latest[event.who.id] = place
    return groups


def _allies(chapter: Sequence[StoryEvent], party: Collection[Id]) -> set[Id]:
    """By who was seen to attack whom, since an NPC's side may be a secret."""
    attacks = (event for event in chapter if event.kind is StoryEventKind.ATTACKED)
    pairs = [(each.who.id, each.by.id) for each in attacks if each.who and each.by]
    pairs += [(other, one) for one, other in pairs]
    foes = {one for one, other in pairs if other in party and one not in party}
    return {one for one, other in pairs if other in foes} - foes


def _meeting(
    whom: Sequence[NamedRef], allies: Collection[Id], fight: bool, opens: bool
) -> Iterator[str]:
    strangers = [who for who in whom if who.id not in allies]
    others = _counted(strangers)
    # A bare name may be a kind or a person, and an article would tell which. A list needs none.
    names = Counter(who.name for who in strangers).items()
    bare = any(n == 1 and not _ARTICLE.match(name) for name, n in names)
    friends = _counted(who for who in whom if who.id in allies)
    if not fight:
        yield f"Met on the way: {others}" if bare else f"The party came across {others}"
    elif opens and bare:
        yield f"A fight broke out. Foes: {others}"
    elif opens:
        yield f"A fight broke out with {others}" if others else "A fight broke out"
    elif others:
        yield f"{others} joined in"
    if friends:
        yield f"{friends} fought at the party’s side"


def _counted(whom: Iterable[NamedRef]) -> str:
    """Such as `three Ghouls and a stranger`."""
    names = Counter(who.name for who in whom).items()
    return joined([f"{_number(n)} {_plural(name)}" if n > 1 else _one(name) for name, n in names])


def _some(whom: Iterable[NamedRef], crowd: Counter[str]) -> str:
    """Such as `two of the Ghouls and the stranger`, of a crowd that has been introduced."""

    def some(name: str, count: int) -> str:
        if count == 1 >= crowd[name]:
            return _ARTICLE.sub("the ", name)
        if count < crowd[name]:
            return f"{_number(count)} of the {_plural(name)}"
        return f"{'both' if count == 2 else f'all {_number(count)}'} {_plural(name)}"

    return joined([some(*each) for each in Counter(who.name for who in whom).items()])


def _one(name: str) -> str:
    return _ARTICLE.sub(lambda article: article[0].lower(), name)


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _plural(name: str) -> str:
    """The ending goes on the noun, as in `Priests of Rot` and `Thugs (armed)`."""
    noun, *rest = re.split(r"( of | in | with |,| \()", _ARTICLE.sub("", name), maxsplit=1)
    changed = (re.sub(end, plural, noun) for end, plural in _PLURALS if re.search(end, noun))
    return next(changed, f"{noun}s") + "".join(rest)


def _sentence(words: str) -> str:
    words = " ".join(words.split())
    return words[:1].upper() + words[1:] + ("" if words.rstrip("”").endswith((*".!?…",)) else ".")
