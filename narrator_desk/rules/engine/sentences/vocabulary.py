"""What the creatures, tests, amounts and durations of a rule are called, at its moment."""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import wraps

from msgspec import Struct

from narrator_desk.model.documents import Documents
from narrator_desk.model.effects import BaseCounter, Status, damage_label
from narrator_desk.model.rule_language import formulas, moments, phrases
from narrator_desk.model.rule_language.formula_words import FormulaWords
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import ASK, COMPARE, ONE_CREATURE, Clause, Span, Who
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.interface import Argument
from narrator_desk.rules.engine.scope import CHOSEN, COUNTED, Scope
from narrator_desk.rules.engine.summons import find_statblock
from narrator_desk.rules.engine.when import NATURES, TESTS
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import RuleSystem


class Person(Enum):
    FIRST = auto()
    ONE = auto()
    MANY = auto()


class Subject(Struct, frozen=True):
    words: str
    person: Person = Person.ONE

    def does(self, verb: str) -> str:
        """A phrase such as `is hit` or `misses`, made to agree with it."""
        if self.person is Person.ONE:
            return verb
        first, *rest = verb.split(" ")
        mine = self.person is Person.FIRST
        odd = {"is": "am" if mine else "are", "has": "have"}
        first = odd.get(first) or re.sub(r"((?<=ss)|(?<=sh))es$|s$", "", first)
        own = "my" if mine else "their"
        return " ".join([first, *(own if word == "its" else word for word in rest)])

    @property
    def as_object(self) -> str:
        return "me" if self == ME else self.words

    @property
    def possessive(self) -> str:
        return {ME: "my", IT: "its"}.get(self, f"{self.words}’s")


ME, IT = Subject("I", Person.FIRST), Subject("it")
_KINDS = {
    Who.ALLIES: ("ally", "allies"),
    Who.ENEMIES: ("enemy", "enemies"),
    Who.COMPANIONS: ("companion", "companions"),
    Who.BEHIND: ("enemy in line behind the target", "enemies in line behind the target"),
    Who.BYSTANDERS: ("bystander", "bystanders"),
    Who.OTHERS: ("other creature", "other creatures"),
}
_SIDES = (
    (moments.ATTACK | moments.DAMAGE, "the attacker", "the target"),
    (moments.HEALING, "the healer", "the one healed"),
    (moments.CONDITION, "whoever gives it", "whoever gains it"),
    (moments.COUNTER, "whoever gives it", "whoever has it"),
    (moments.MOTION, "the mover", "the target"),
    (moments.CASTING, "the caster", "the target"),
    ({Moment.ALWAYS}, "the source", "my opponent"),
)
"""What the source and the target of each kind of happening are called."""
_UPCASTING = {
    "upcast == 0": "it is not upcast",
    "upcast > 0": "it is upcast",
    "upcast < 2": "it is not upcast twice",
    "upcast >= 2": "it is upcast twice or more",
}
_HALF_HEALTH = re.compile(r"2 \* (?:(\w+)\.)?health (<|>=) (?:\1\.)?max_health")
IN_SIGHT = 99
"""The range of what reaches as far as one sees."""
_CHANGING = (
    *("health", "guard", "mana", "grace", "fatigue", "final_blows", "final_blows_left"),
    *("moved", "attacks_made", "attacks_made", "actions_taken", "reactions_left"),
)
"""Numbers that will be different by the time that a rule acts."""


def _or_quoted(word: Callable[["Vocabulary", str], str]) -> Callable[["Vocabulary", Amount], str]:
    """What cannot be read is shown as it was written."""

    @wraps(word)
    def worded(vocabulary: "Vocabulary", text: Amount) -> str:
        try:
            return word(vocabulary, str(text))
        except Refusal:
            return f"“{text}”"

    return worded


class Vocabulary(Struct, frozen=True):
    documents: Documents
    scope: Scope | None = None
    """With one, amounts are in its owner's own numbers."""
    moment: Moment = Moment.ALWAYS
    watched: str = ""
    """Whose moment it is, if not the owner's."""
    reacts: bool = True
    """Whether taking up an offered rule is a Reaction."""
    target: Subject | None = None
    """What `target` has come to mean, within a step that befalls several."""
    in_area: bool = False
    """Whether the entry is used on all in an area."""

    @property
    def system(self) -> RuleSystem:
        return system_of(self.documents)

    def in_game_words(self, text: str) -> str:
        """Only for the desk's own phrases, never the narrator's."""
        system = self.system
        health = system.health_word
        health = health if health in system.language.names["max_health"] else health.lower()
        text = re.sub(r"\bround(?=s?\b)", system.round_word.lower(), text)
        return text.replace("Health", health)

    def one(self, who: Who) -> Subject:
        if who is Who.SELF:
            return ME
        if who is Who.GIVER:
            return Subject("whoever gave me this")
        if who in (Who.BONDED, Who.HEALTHIEST):
            return Subject(who.label)
        if who is Who.RECIPIENT:
            return IT
        if who is Who.TARGET and self.target:
            return self.target
        own_side = Who.TARGET if self.moment in moments.PASSIVE else Who.SOURCE
        one_sided = self.moment not in {*moments.TWO_SIDED, *moments.ROLL, Moment.USED}
        if self.moment is not Moment.ALWAYS and (who is own_side or one_sided):
            return self._whose_moment()
        sides = next((s for at, *s in _SIDES if self.moment in at), ["the source", "the target"])
        return Subject(sides[who is Who.TARGET])

    def group(self, text: str, any_one: bool = False) -> Subject:
        """Such as `each ally within 2 tiles` or, for `any_one` of them, `an ally…`."""
        try:
            group = phrases.group(text or Who.SELF.value)
        except Refusal:
            return Subject(f"“{text}”")
        if group.who in ONE_CREATURE:
            subject = self.one(group.who)
        else:
            subject = _several(group.who, 0 if any_one else group.count, any_one)
        if group.within is None:
            return subject
        around = "" if group.around is Who.SELF else f" of {self.one(group.around).as_object}"
        near = "in sight" if group.within == IN_SIGHT else f"within {self.tiles(group.within)}"
        return Subject(f"{subject.words} {near}{around}", subject.person)

    @_or_quoted
    def test(self, text: str) -> str:
        """One entry of a `when`, such as `I am unarmored or the target has Prone`."""
        told = [self._clause(each) for each in phrases.clauses(text)]
        said = [
            rest
            if place and lead == told[place - 1][0] and not lead.endswith(" not")
            else f"{lead} {rest}".strip()
            for place, (lead, rest) in enumerate(told)
        ]
        return " or ".join(said)

    @_or_quoted
    def duration(self, text: str) -> str:
        length = phrases.duration(text)
        if isinstance(length, Span):
            return f"for {self.counted(length.count, self.in_game_words(length.unit.label))}"
        return length.label if length else ""

    @_or_quoted
    def amount(self, amount: str) -> str:
        return self._formulas().of(amount)

    def signed(self, amount: Amount) -> tuple[bool, str]:
        """Whether it takes away, and how much it adds or takes."""
        try:
            return self._formulas().signed(amount)
        except Refusal:
            return False, self.amount(amount)

    def counted(self, amount: Amount, noun: str) -> str:
        words = self.amount(amount)
        if not re.fullmatch(r"\d[^,]*|\S+|\([^()]*\)", words):
            words = f"({words})"
        return f"{words} {noun}" if words == "1" else f"{words} {noun}s"

    def tiles(self, amount: Amount) -> str:
        return self.counted(amount, "tile")

    def condition(self, id: str) -> str:
        """Or the name of granted rules, which is its own key, or a kind such as `curse`."""
        if id in NATURES:
            return NATURES[id].label
        found = self.system.conditions.find(self.documents, Status("", id))
        kind = self.system.language.facts.get(id)
        return found.name if found else kind.words if kind else id

    def statblock(self, id: str) -> str:
        found = find_statblock(self.documents, id)
        return found.name if found else id

    def figure(self, key: str) -> str:
        return next((label for label, each in self.system.figures.items() if each == key), key)

    def name(self, name: str) -> str:
        """Of a number in a formula."""
        whose, _, own = name.rpartition(".")
        language = self.system.language
        label = language.names.get(own) or language.happening_names.get(own) or own
        if counted := COUNTED.fullmatch(own):
            kind, which = counted[1].replace("_", " "), counted[2].replace("_", " ")
            kind = kind.replace("much larger enemies", "enemies two or more sizes larger")
            label = f"{kind} {self.condition(which) if kind == 'stacks of' else which}"
        if own in ("level", "health", "max_health") or own in language.happening_names:
            label = self.in_game_words(_LOWERED.get(own) or label[:1].lower() + label[1:])
        elif label.startswith(("Number of", "Weapon’s", "Ranged weapon’s", "Highest")):
            label = ("" if whose else "my ") + label[:1].lower() + label[1:]
        if whose in ONE_CREATURE:
            owner = Subject("the giver") if whose == Who.GIVER else self.one(Who(whose))
            return f"{owner.possessive} {label}"
        return self._shared_name(name) or label

    def _shared_name(self, name: str) -> str:
        if name == "amount":
            return moments.ON_ITS_WAY.get(self.moment, "the damage")
        if name == CHOSEN:
            return "that amount"
        shared = {"stacks": "its stacks", "round": "the round number", "distance": "the distance"}
        return self.in_game_words({**shared, "uses_left": "the uses left"}.get(name, ""))

    def _formulas(self) -> FormulaWords:
        return FormulaWords(self.name, self._known)

    def _known(self, name: str) -> int | None:
        if not (scope := self.scope):
            return None
        own = name in scope.language.names and name not in _CHANGING
        borne = name == "stacks" and scope.source.status
        return scope.number(name) if own or borne or name in scope.source.numbers else None

    def _whose_moment(self) -> Subject:
        try:
            who = phrases.group(self.watched or Who.SELF.value).who
        except Refusal:
            who = Who.EVERYONE
        if who in (Who.SELF, Who.GIVER, Who.BONDED):
            return self.one(who)
        return Subject(f"that {_KINDS[who][0] if who in (Who.ALLIES, Who.ENEMIES) else 'creature'}")

    def _clause(self, clause: Clause) -> tuple[str, str]:
        """Its subject and verb, and the rest."""
        language, test = self.system.language, TESTS.get(clause.test)
        if clause.test == COMPARE and not clause.negated and clause.argument in _UPCASTING:
            return "", _UPCASTING[clause.argument]
        if clause.test == COMPARE and (half := _HALF_HEALTH.fullmatch(clause.argument)):
            whose, below = self.one(Who(half[1] or Who.SELF)), (half[2] == "<") != clause.negated
            words = "below half Health" if below else "not below half Health"
            return f"{whose.words} {whose.does('is')}", self.in_game_words(words)
        if clause.test == COMPARE:
            said = self._formulas().comparison(clause.argument)
            return "", f"it is not so that {said}" if clause.negated else said
        if clause.test == ASK:
            answer = "no" if clause.negated else "yes"
            return "", f"the narrator says {answer} to “{clause.argument}”"
        own = language.tests.get(clause.test)
        told = test or own or language.facts.get(clause.test)
        words = self.in_game_words(told.words) if told else f"“{clause.test}”"
        if test:
            words = words.replace("{}", self._argument(test.argument, clause.argument))
            words = words.replace("my a ", "my ") if clause.argument in NATURES else words
        subject = self.one(clause.who) if (test.of_creature if test else own) else IT
        return f"{subject.words} {subject.does('is not' if clause.negated else 'is')}", words

    def _argument(self, kind: Argument, text: str) -> str:
        if kind is Argument.AMOUNT:
            return self.tiles(formulas.read(text))
        if kind is Argument.TEXT:
            return text
        if kind is Argument.COUNTER:
            return BaseCounter.label_of(text)
        return self.condition(text) if kind is Argument.CONDITION else damage_label(text)


_LOWERED = {"health": "Health", "max_health": "maximum Health"}


def either(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} or {last}" if first else last


def _several(who: Who, count: int, any_one: bool) -> Subject:
    if count:
        noun = _KINDS.get(who, ("creature", "creatures"))[count > 1]
        chosen = "of us" if who is Who.SELF_AND_ALLIES else f"chosen {noun}"
        return Subject(f"{count} {chosen}", Person.MANY if count > 1 else Person.ONE)
    if who is Who.SELF_AND_ALLIES:
        return Subject("I or an ally") if any_one else Subject("I and my allies", Person.MANY)
    if who is Who.EVERYONE:
        return Subject("anyone" if any_one else "everyone")
    if who is Who.OTHERS:
        return Subject("anyone else" if any_one else "everyone else")
    noun = _KINDS[who][0]
    return Subject(f"{('an' if noun[0] in 'aeiou' else 'a') if any_one else 'each'} {noun}")
