"""The shapes of the orders that are aimed at creatures."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from narrator_desk import limits
from narrator_desk.campaign.orders.effect_phrases import AMOUNT, Phrase, PhraseReader, without_timer
from narrator_desk.campaign.orders.order import Order
from narrator_desk.campaign.orders.order_effects import OrderEffect
from narrator_desk.campaign.orders.targets import Group, TargetFinder, join_names
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import status_key
from narrator_desk.refusal import Refusal

Sense = Callable[[PhraseReader, Phrase], Iterator[OrderEffect]]


class _Sentence:
    """A pattern with a `what` and perhaps a `who`, and the senses that its `what` can have.

    In one that is not `timed`, a closing “for 4” is an amount.
    """

    def __init__(
        self, pattern: str, *senses: Sense, otherwise: Sense | None = None, timed: bool = True
    ) -> None:
        self.pattern, self.timed = re.compile(pattern, re.IGNORECASE), timed
        self._senses, self._otherwise = senses, otherwise

    def acts(self, reader: PhraseReader, phrase: Phrase) -> list[OrderEffect]:
        found = [act for sense in self._senses for act in sense(reader, phrase)]
        # A word that was only guessed at may have been meant as it was typed.
        if self._otherwise and not (found and reader.is_exact(phrase)):
            said = {act.what for act in found}
            found += [act for act in self._otherwise(reader, phrase) if act.what not in said]
        return found


_WHO, _WHAT, _HOW_MUCH = r"(?P<who>.+?)", r"(?P<what>.+)", rf"(?P<what>{AMOUNT})"
_HARM: tuple[Sense, ...] = (PhraseReader.damage, PhraseReader.gain, PhraseReader.condition)
_GIFT: tuple[Sense, ...] = (PhraseReader.condition, PhraseReader.gain, PhraseReader.damage)
_HEAL = re.compile(r"heal (.+)", re.IGNORECASE)

_SENTENCES = (
    _Sentence(rf"(?:{_WHO} )?takes? {_WHAT}", *_HARM, otherwise=PhraseReader.strange_damage),
    _Sentence(
        rf"(?:{_WHO} )?(?:heals?|regains?) (?:for |by )?{_WHAT}",
        PhraseReader.healing,
        PhraseReader.gain,
        timed=False,
    ),
    _Sentence(rf"heal {_HOW_MUCH} (?:to|on) {_WHO}", PhraseReader.healing),
    _Sentence(
        rf"heal (?!{AMOUNT}(?: to .*| on .*|$)){_WHO} (?:for |by )?{_HOW_MUCH}",
        PhraseReader.healing,
        timed=False,
    ),
    _Sentence(
        rf"(?:hit|hurt|damage) {_WHO} for {_WHAT}",
        PhraseReader.damage,
        otherwise=PhraseReader.strange_damage,
        timed=False,
    ),
    _Sentence(rf"{_WHO} (?P<what>flee|surrender|rejoin)s?", PhraseReader.standing),
    _Sentence(rf"{_WHO} (?:is|are) (?P<what>captured)", PhraseReader.standing),
    _Sentence(rf"(?P<what>hide|reveal) {_WHO}", PhraseReader.hiding),
    _Sentence(rf"(?:{_WHO} )?(?:gains?|gets?) {_WHAT}", PhraseReader.healing, *_GIFT[:2]),
    _Sentence(rf"{_WHO} (?:is|are) {_WHAT}", PhraseReader.condition),
    _Sentence(rf"(?:{_WHO} )?(?:spends?|uses?) {_WHAT}", PhraseReader.loss),
    _Sentence(rf"(?:{_WHO} )?loses? {_WHAT}", PhraseReader.loss, PhraseReader.lifting),
    _Sentence(rf"(?:clear|remove) (?P<what>.+?)(?: (?:from|off|on) {_WHO})?", PhraseReader.lifting),
    _Sentence(rf"(?P<what>.+?) off(?: {_WHO})?", PhraseReader.lifting, PhraseReader.loss),
    _Sentence(
        rf"(?:deal )?(?=[(\d]|d[\d%]){_WHAT} to {_WHO}",
        *_HARM,
        otherwise=PhraseReader.strange_damage,
    ),
    _Sentence(rf"(?!clear |remove |heal |\+){_WHAT} on {_WHO}", *_GIFT, otherwise=PhraseReader.tag),
    _Sentence(r"tag (?!.* on )(?P<what>.+)", PhraseReader.tag),
    _Sentence(rf"\+ ?(?P<what>.+?)(?: (?:to|on) {_WHO})?", PhraseReader.healing, PhraseReader.gain),
    _Sentence(rf"[-−] ?{_WHAT}", PhraseReader.damage, PhraseReader.loss),
    _Sentence(r"(?![-−+])(?P<what>.+)", *_HARM),
)


def readers(text: str, cast: TargetFinder) -> Iterator[Callable[[], Iterator[Order]]]:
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
            yield partial(_orders, sentence, match, PhraseReader(cast, timer), cast)


def _orders(
    sentence: _Sentence, match: re.Match[str], reader: PhraseReader, cast: TargetFinder
) -> Iterator[Order]:
    phrase = Phrase.of(match["what"])
    acts = sentence.acts(reader, phrase)
    groups = _groups(cast, match.groupdict().get("who"), phrase, acts) if acts else []
    orders = [order for act in acts for group in groups if (order := _order(act, group))]
    if groups and not orders:
        raise Refusal(f"There is no {acts[0].what} on {join_names(groups[0])}.")
    yield from orders[: limits.CREATURES_IN_ENCOUNTER]


def _groups(
    cast: TargetFinder, who: str | None, phrase: Phrase, acts: list[OrderEffect]
) -> list[Group]:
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


def _order(act: OrderEffect, group: Group) -> Order | None:
    group = tuple(each for each in group if not act.needs or _bears(each, act.needs))
    if not group:
        return None
    reading = f"{join_names(group)} {act.verb}{'s' * (len(group) == 1)} {act.what}"
    return Order(reading.rstrip(), act.name, partial(_do, act, [each.id for each in group]))


def _bears(creature: Creature, key: str) -> bool:
    return any(status_key(status) == key for status in creature.statuses)


def _do(act: OrderEffect, targets: list[Id], draft: Draft) -> None:
    act.do(draft, targets)
