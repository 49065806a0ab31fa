"""The shapes of the orders that are aimed at creatures."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from narrator_desk import limits
from narrator_desk.campaign.orders.acts import Act
from narrator_desk.campaign.orders.order import Order
from narrator_desk.campaign.orders.phrases import AMOUNT, Phrase, Reader, without_timer
from narrator_desk.campaign.orders.targets import Cast, Group, spoken
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import status_key
from narrator_desk.refusal import Refusal

Sense = Callable[[Reader, Phrase], Iterator[Act]]


class _Sentence:
    """A pattern with a `what` and perhaps a `who`, and the senses that its `what` can have.

    In one that is not `timed`, a closing “for 4” is an amount.
    """

    def __init__(
        self, pattern: str, *senses: Sense, otherwise: Sense | None = None, timed: bool = True
    ) -> None:
        self.pattern, self.timed = re.compile(pattern, re.IGNORECASE), timed
        self._senses, self._otherwise = senses, otherwise

    def acts(self, reader: Reader, phrase: Phrase) -> list[Act]:
        found = [act for sense in self._senses for act in sense(reader, phrase)]
        # A word that was only guessed at may have been meant as it was typed.
        if self._otherwise and not (found and reader.is_exact(phrase)):
            said = {act.what for act in found}
            found += [act for act in self._otherwise(reader, phrase) if act.what not in said]
        return found


_WHO, _WHAT, _HOW_MUCH = r"(?P<who>.+?)", r"(?P<what>.+)", rf"(?P<what>{AMOUNT})"
_HARM: tuple[Sense, ...] = (Reader.damage, Reader.gain, Reader.condition)
_GIFT: tuple[Sense, ...] = (Reader.condition, Reader.gain, Reader.damage)
_HEAL = re.compile(r"heal (.+)", re.IGNORECASE)

_SENTENCES = (
    _Sentence(rf"(?:{_WHO} )?takes? {_WHAT}", *_HARM, otherwise=Reader.strange_damage),
    _Sentence(
        rf"(?:{_WHO} )?(?:heals?|regains?) (?:for |by )?{_WHAT}",
        Reader.healing,
        Reader.gain,
        timed=False,
    ),
    _Sentence(rf"heal {_HOW_MUCH} (?:to|on) {_WHO}", Reader.healing),
    _Sentence(
        rf"heal (?!{AMOUNT}(?: to .*| on .*|$)){_WHO} (?:for |by )?{_HOW_MUCH}",
        Reader.healing,
        timed=False,
    ),
    _Sentence(
        rf"(?:hit|hurt|damage) {_WHO} for {_WHAT}",
        Reader.damage,
        otherwise=Reader.strange_damage,
        timed=False,
    ),
    _Sentence(rf"{_WHO} (?P<what>flee|surrender|rejoin)s?", Reader.standing),
    _Sentence(rf"{_WHO} (?:is|are) (?P<what>captured)", Reader.standing),
    _Sentence(rf"(?P<what>hide|reveal) {_WHO}", Reader.hiding),
    _Sentence(rf"(?:{_WHO} )?(?:gains?|gets?) {_WHAT}", Reader.healing, *_GIFT[:2]),
    _Sentence(rf"{_WHO} (?:is|are) {_WHAT}", Reader.condition),
    _Sentence(rf"(?:{_WHO} )?(?:spends?|uses?) {_WHAT}", Reader.loss),
    _Sentence(rf"(?:{_WHO} )?loses? {_WHAT}", Reader.loss, Reader.lifting),
    _Sentence(rf"(?:clear|remove) (?P<what>.+?)(?: (?:from|off|on) {_WHO})?", Reader.lifting),
    _Sentence(rf"(?P<what>.+?) off(?: {_WHO})?", Reader.lifting, Reader.loss),
    _Sentence(
        rf"(?:deal )?(?=[(\d]|d[\d%]){_WHAT} to {_WHO}", *_HARM, otherwise=Reader.strange_damage
    ),
    _Sentence(rf"(?!clear |remove |heal |\+){_WHAT} on {_WHO}", *_GIFT, otherwise=Reader.tag),
    _Sentence(r"tag (?!.* on )(?P<what>.+)", Reader.tag),
    _Sentence(rf"\+ ?(?P<what>.+?)(?: (?:to|on) {_WHO})?", Reader.healing, Reader.gain),
    _Sentence(rf"[-−] ?{_WHAT}", Reader.damage, Reader.loss),
    _Sentence(r"(?![-−+])(?P<what>.+)", *_HARM),
)


def readers(text: str, cast: Cast) -> Iterator[Callable[[], Iterator[Order]]]:
    """A reader for each sentence that the text has the shape of."""
    if len(text) > limits.EXPRESSION_LENGTH:
        return
    if (heal := _HEAL.fullmatch(text)) and cast.called(heal[1]):
        # The 2 of `heal ghoul 2` is not an amount.
        raise Refusal(f"Say how much, as in “{text} 4”.")
    timed = without_timer(text)
    for sentence in _SENTENCES:
        words, timer = timed if sentence.timed else (text, None)
        if match := sentence.pattern.fullmatch(words):
            yield partial(_orders, sentence, match, Reader(cast, timer), cast)


def _orders(
    sentence: _Sentence, match: re.Match[str], reader: Reader, cast: Cast
) -> Iterator[Order]:
    phrase = Phrase.of(match["what"])
    acts = sentence.acts(reader, phrase)
    groups = _groups(cast, match.groupdict().get("who"), phrase, acts) if acts else []
    orders = [order for act in acts for group in groups if (order := _order(act, group))]
    if groups and not orders:
        raise Refusal(f"There is no {acts[0].what} on {spoken(groups[0])}.")
    yield from orders[: limits.CREATURES_IN_ENCOUNTER]


def _groups(cast: Cast, who: str | None, phrase: Phrase, acts: list[Act]) -> list[Group]:
    """Nobody, when the words fit nobody and may just as well be a search for something else."""
    if not who:
        if selected := cast.selected():
            return [selected]
        if phrase.amount:
            raise Refusal("Select a creature first, or say who it is for.")
        return []
    try:
        return cast.meant(who)
    except Refusal:
        if any(act.sure for act in acts):
            raise
        return []


def _order(act: Act, group: Group) -> Order | None:
    group = tuple(each for each in group if not act.needs or _bears(each, act.needs))
    if not group:
        return None
    reading = f"{spoken(group)} {act.verb}{'s' * (len(group) == 1)} {act.what}"
    return Order(reading.rstrip(), act.name, partial(_do, act, [each.id for each in group]))


def _bears(creature: Creature, key: str) -> bool:
    return any(status_key(status) == key for status in creature.statuses)


def _do(act: Act, targets: list[Id], draft: Draft) -> None:
    act.do(draft, targets)
