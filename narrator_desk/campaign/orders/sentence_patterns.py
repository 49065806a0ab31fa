"""The shapes of the orders that are aimed at creatures."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from narrator_desk import limits
from narrator_desk.campaign.orders.effect_phrases import AMOUNT, Phrase, PhraseReader, without_timer
from narrator_desk.campaign.orders.order import Order
from narrator_desk.campaign.orders.order_effects import OrderEffect
from narrator_desk.campaign.orders.targets import Group, TargetFinder, join_names
from narrator_desk.model.effects import status_key
from narrator_desk.refusal import Refusal

_Parser = Callable[[PhraseReader, Phrase], Iterator[OrderEffect]]


class _Sentence:
    """A pattern with a `what` and perhaps a `who`, and the parsers for its `what`.

    In one that is not `timed`, a closing “for 4” is an amount.
    """

    def __init__(
        self, pattern: str, *parsers: _Parser, fallback: _Parser | None = None, timed: bool = True
    ) -> None:
        self.pattern, self.timed = re.compile(pattern, re.IGNORECASE), timed
        self._parsers, self._fallback = parsers, fallback

    def effects(self, reader: PhraseReader, phrase: Phrase) -> list[OrderEffect]:
        found = [effect for read in self._parsers for effect in read(reader, phrase)]
        # A word that was only guessed at may have been meant as it was typed.
        if self._fallback and not (found and reader.is_exact(phrase)):
            said = {effect.what for effect in found}
            found += [each for each in self._fallback(reader, phrase) if each.what not in said]
        return found


_WHO, _WHAT, _HOW_MUCH = r"(?P<who>.+?)", r"(?P<what>.+)", rf"(?P<what>{AMOUNT})"
_HARM = PhraseReader.damage, PhraseReader.gain, PhraseReader.condition
_GIFT = PhraseReader.condition, PhraseReader.gain, PhraseReader.damage
_RECOVERY = PhraseReader.healing, PhraseReader.gain
_UNLISTED = PhraseReader.unlisted_damage
_HEAL = re.compile(r"heal (.+)", re.IGNORECASE)

_SENTENCES = (
    _Sentence(rf"(?:{_WHO} )?takes? {_WHAT}", *_HARM, fallback=_UNLISTED),
    _Sentence(rf"(?:{_WHO} )?(?:heals?|regains?) (?:for |by )?{_WHAT}", *_RECOVERY, timed=False),
    _Sentence(rf"heal {_HOW_MUCH} (?:to|on) {_WHO}", PhraseReader.healing),
    _Sentence(
        rf"heal (?!{AMOUNT}(?: to .*| on .*|$)){_WHO} (?:for |by )?{_HOW_MUCH}",
        PhraseReader.healing,
        timed=False,
    ),
    _Sentence(
        rf"(?:hit|hurt|damage) {_WHO} for {_WHAT}",
        PhraseReader.damage,
        fallback=_UNLISTED,
        timed=False,
    ),
    _Sentence(rf"{_WHO} (?P<what>flee|surrender|rejoin)s?", PhraseReader.standing),
    _Sentence(rf"{_WHO} (?:is|are) (?P<what>captured)", PhraseReader.standing),
    _Sentence(rf"(?P<what>hide|reveal) {_WHO}", PhraseReader.hiding),
    _Sentence(rf"(?:{_WHO} )?(?:gains?|gets?) {_WHAT}", PhraseReader.healing, *_GIFT[:2]),
    _Sentence(rf"{_WHO} (?:is|are) {_WHAT}", PhraseReader.condition),
    _Sentence(rf"(?:{_WHO} )?(?:spends?|uses?) {_WHAT}", PhraseReader.loss),
    _Sentence(rf"(?:{_WHO} )?loses? {_WHAT}", PhraseReader.loss, PhraseReader.removal),
    _Sentence(rf"(?:clear|remove) (?P<what>.+?)(?: (?:from|off|on) {_WHO})?", PhraseReader.removal),
    _Sentence(rf"(?P<what>.+?) off(?: {_WHO})?", PhraseReader.removal, PhraseReader.loss),
    _Sentence(rf"(?:deal )?(?=[(\d]|d[\d%]){_WHAT} to {_WHO}", *_HARM, fallback=_UNLISTED),
    _Sentence(rf"(?!clear |remove |heal |\+){_WHAT} on {_WHO}", *_GIFT, fallback=PhraseReader.tag),
    _Sentence(r"tag (?!.* on )(?P<what>.+)", PhraseReader.tag),
    _Sentence(rf"\+ ?(?P<what>.+?)(?: (?:to|on) {_WHO})?", *_RECOVERY),
    _Sentence(rf"[-−] ?{_WHAT}", PhraseReader.damage, PhraseReader.loss),
    _Sentence(r"(?![-−+])(?P<what>.+)", *_HARM),
)


def readers(text: str, finder: TargetFinder) -> Iterator[Callable[[], Iterator[Order]]]:
    """A reader for each sentence that the text has the shape of."""
    if (heal := _HEAL.fullmatch(text)) and finder.named_exactly(heal[1]):
        # The 2 of `heal ghoul 2` is not an amount.
        raise Refusal(f"Say how much, as in “{text} 4”.")
    timed = without_timer(text)
    for sentence in _SENTENCES:
        words, timer = timed if sentence.timed else (text, None)
        if match := sentence.pattern.fullmatch(words):
            yield partial(_orders, sentence, match, PhraseReader(finder, timer))


def _orders(sentence: _Sentence, match: re.Match[str], reader: PhraseReader) -> Iterator[Order]:
    phrase = Phrase.read(match["what"])
    effects = sentence.effects(reader, phrase)
    if not effects:
        return
    groups = _groups(reader.finder, match.groupdict().get("who"), phrase, effects)
    orders = [order for effect in effects for group in groups if (order := _order(effect, group))]
    if groups and not orders:
        raise Refusal(f"There is no {effects[0].what} on {join_names(groups[0])}.")
    yield from orders[: limits.CREATURES_IN_ENCOUNTER]


def _groups(
    finder: TargetFinder, who: str | None, phrase: Phrase, effects: list[OrderEffect]
) -> list[Group]:
    """Nobody, when the words fit nobody and may just as well be a search for something else."""
    if not who:
        if selected := finder.selected():
            return [selected]
        if phrase.amount:
            raise Refusal("Select a creature first, or say who it is for.")
        return []
    try:
        return finder.candidates(who)
    except Refusal:
        if any(effect.certain for effect in effects):
            raise
        return []


def _order(effect: OrderEffect, group: Group) -> Order | None:
    if effect.needs:
        group = tuple(each for each in group if effect.needs in map(status_key, each.statuses))
    if not group:
        return None
    verb, ids = f"{effect.verb}s" if len(group) == 1 else effect.verb, [each.id for each in group]
    reading = f"{join_names(group)} {verb} {effect.what}".rstrip()
    return Order(reading, effect.name, lambda draft: effect.do(draft, ids), certain=effect.certain)
