"""Reading what is to happen: `3 fire`, `poison 2 for 3 scenes`, `1d6 mana`."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec import Struct

from narrator_desk.campaign.orders import name_matching, order_effects
from narrator_desk.campaign.orders.name_matching import MatchQuality
from narrator_desk.campaign.orders.order_effects import OrderEffect
from narrator_desk.campaign.orders.targets import TargetFinder
from narrator_desk.dice.notation import parse
from narrator_desk.model.effects import Condition, GiveCondition, Timer, Until
from narrator_desk.refusal import Refusal
from narrator_desk.rules import timer_words
from narrator_desk.rules.registry import system_of

T = TypeVar("T")

AMOUNT = r"(?:\(*[0-9]|\(*d[0-9%])(?:\S| (?=[-−+*×)]|x[ 0-9])|(?<=[-−+*×x(]) )*+"
_AMOUNT_FIRST = re.compile(rf"(?P<amount>{AMOUNT})(?: (?:stacks? of )?(?P<word>.+))?", re.I)
_AMOUNT_LAST = re.compile(rf"(?P<word>.+?) \+?(?P<amount>{AMOUNT})", re.I)
_PENALTY = re.compile(r"(?:at )?[-−]([1-9])", re.IGNORECASE)
_TIMER = re.compile(
    rf" (?:for (?P<count>[0-9]{{1,4}}|{order_effects.NUMBER_WORD})(?: (?P<unit>\w+))?"
    r"|until (?:the )?(?P<end_of>end of )?(?:start of )?(?:the |this )?"
    r"(?:(?P<round>scene|round)|(?:its |their |his |her |(?P<whose>.+?)(?:['’]s|['’])? )??"
    r"(?:next )?turn)(?: (?P<ends>ends)| starts)?)$",
    re.IGNORECASE,
)
_UNTYPED = re.compile(r"(?:^| )(?:damage|dmg|hp|health)$", re.IGNORECASE)
_INFLECTION = re.compile(r"(?:ed|ing)$")


class Phrase(Struct, frozen=True):
    """Words with or without an amount, such as `3 fire` or `poison 2`."""

    text: str
    word: str
    amount: str = ""
    amount_first: bool = False

    @classmethod
    def read(cls, text: str) -> "Phrase":
        if match := _PENALTY.fullmatch(text):
            return cls(text, "penalty", match[1])
        if match := _AMOUNT_FIRST.fullmatch(text):
            return cls(text, match["word"] or "", match["amount"], amount_first=True)
        match = _AMOUNT_LAST.fullmatch(text)
        return cls(text, match["word"], match["amount"]) if match else cls(text, text)

    def stacks(self) -> int | None:
        if not self.amount:
            return None
        if not re.fullmatch(r"[1-9][0-9]{0,2}", self.amount):
            raise Refusal("Stacks are a whole number from 1 to 999.")
        return int(self.amount)


def without_timer(text: str) -> tuple[str, re.Match[str] | None]:
    match = _TIMER.search(text)
    return (text[: match.start()] if match else text), match


class PhraseReader:
    """Gives the effects that a phrase could be, in the words of the campaign's game."""

    def __init__(self, finder: TargetFinder, timer: re.Match[str] | None) -> None:
        self.finder, self._timer = finder, timer
        self._documents, self._system = finder.documents, system_of(finder.documents)

    def damage(self, phrase: Phrase) -> Iterator[OrderEffect]:
        if phrase.amount_first and not self._timer:
            own = self._system.all_damage_types(self._documents)
            word = _UNTYPED.sub("", phrase.word)
            known = [*own.items(), *self._system.damage_synonyms.items()]
            for type in dict.fromkeys(_meant(word, known, shortest=1)) if word else [""]:
                yield order_effects.damage(parse(phrase.amount), type)

    def unlisted_damage(self, phrase: Phrase) -> Iterator[OrderEffect]:
        """Of a type that the campaign does not list."""
        if phrase.amount_first and not self._timer:
            type = _UNTYPED.sub("", phrase.word)
            # Two amounts are a mistake, and the dice say where.
            amount = parse(phrase.text if re.search(r"\d", type) else phrase.amount)
            yield order_effects.damage(amount, type.title())

    def healing(self, phrase: Phrase) -> Iterator[OrderEffect]:
        if phrase.amount_first and not self._timer and not _UNTYPED.sub("", phrase.word):
            yield order_effects.healing(parse(phrase.amount))

    def gain(self, phrase: Phrase) -> Iterator[OrderEffect]:
        return self._adjustments(phrase, +1)

    def loss(self, phrase: Phrase) -> Iterator[OrderEffect]:
        return self._adjustments(phrase, -1)

    def condition(self, phrase: Phrase) -> Iterator[OrderEffect]:
        for rule in self._conditions(phrase.word):
            stacks = (phrase.stacks() or 1) if rule.stacking else 1
            for timer, lasts in self._timers():
                given = GiveCondition(rule.name, rule.id, stacks, timer)
                yield order_effects.give_condition(given, lasts)

    def tag(self, phrase: Phrase) -> Iterator[OrderEffect]:
        for timer, lasts in self._timers():
            yield order_effects.give_condition(GiveCondition(phrase.text, timer=timer), lasts)

    def removal(self, phrase: Phrase) -> Iterator[OrderEffect]:
        if self._timer:
            return
        everyone = self.finder.present + self.finder.elsewhere
        held = (status for each in everyone for status in each.shown_statuses)
        tags = {status.key: status for status in held if not status.condition}.values()
        for tag in _meant(phrase.text, [(each.name, each) for each in tags]):
            yield order_effects.end_condition(tag.name, tag.key, None)
        for rule in self._conditions(phrase.word):
            yield order_effects.end_condition(rule.name, rule.id, phrase.stacks())

    def standing(self, phrase: Phrase) -> Iterator[OrderEffect]:
        if not self._timer:
            yield order_effects.set_standing(phrase.word.casefold())

    def hiding(self, phrase: Phrase) -> Iterator[OrderEffect]:
        if not self._timer:
            yield order_effects.set_hidden(phrase.word.casefold() == "hide")

    def is_exact(self, phrase: Phrase) -> bool:
        """Whether its word is one of the game's own, as it stands."""
        system, documents = self._system, self._documents
        conditions = (rule.name for rule in system.conditions.all(documents))
        types = *system.all_damage_types(documents), *system.damage_synonyms
        counted = (*map(str, system.counters), *types)
        known = (*conditions, *(counted if phrase.amount else ()))
        word = _UNTYPED.sub("", phrase.word)
        return not word or name_matching.words(word) in map(name_matching.words, known)

    def _adjustments(self, phrase: Phrase, sign: int) -> Iterator[OrderEffect]:
        if phrase.amount and not self._timer:
            known = [(each.label, each) for each in self._system.counters]
            for counter in _meant(phrase.word, known):
                yield order_effects.adjustment(parse(phrase.amount), counter, sign)

    def _conditions(self, word: str) -> list[Condition]:
        known = [(rule.name, rule) for rule in self._system.conditions.all(self._documents)]
        return _meant(word, known) or _meant(_INFLECTION.sub("", word.casefold()), known)

    def _timers(self) -> list[tuple[Timer | None, str]]:
        """Each timer that was meant, with its wording."""
        match, units = self._timer, self._system.time_units
        if not match:
            return [(None, "")]
        if match["count"] or match["round"]:
            timer = Timer(count=self._rounds(match))
            return [(timer, f"for {timer_words.describe(self._documents, timer, units)}")]
        until = Until.NEXT_TURN_ENDS if match["end_of"] or match["ends"] else Until.TURN_STARTS
        if not match["whose"]:
            return [(Timer(until), f"until their {until}")]
        whose = (each for group in self.finder.candidates(match["whose"]) for each in group)
        return [(Timer(until, whose=each.id), f"until {each.name}’s {until}") for each in whose]

    def _rounds(self, match: re.Match[str]) -> int:
        word, unit = self._system.round_word.lower(), (match["unit"] or "").casefold()
        count = order_effects.parse_number(match["count"] or "1")
        units = {"round": 1, "turn": 1, **self._system.time_units}
        lengths = [length for name, length in units.items() if f"{name}s".startswith(unit)]
        if not count or not lengths:
            raise Refusal(f"A timer runs for 1 or more {word}s, or until someone’s next turn.")
        return count * lengths[0]


def _meant(word: str, known: Sequence[tuple[str, T]], shortest: int = 3) -> list[T]:
    """The game's words that were meant: in full, begun or mistyped."""
    typed = name_matching.words(word)
    worst = MatchQuality.BEGINNINGS if len(word) >= shortest else MatchQuality.EXACT
    spelled = name_matching.best(name_matching.matches(typed, known), worst)
    return spelled or name_matching.mistyped(typed, known)
