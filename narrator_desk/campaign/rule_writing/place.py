"""A place in a rule, and what means something there: in this game, entry and moment."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.campaign.rule_writing import repertoire
from narrator_desk.campaign.rule_writing.offers import AskAmount, capitalised
from narrator_desk.campaign.rule_writing.repertoire import K
from narrator_desk.model.creatures import Creature, Role, with_role
from narrator_desk.model.documents import Documents, Id, distinct_names, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Condition, GiveCondition
from narrator_desk.model.rule_language import formulas, moments
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import ONE_CREATURE, Who
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine import supported
from narrator_desk.rules.engine.interface import Holder, Language
from narrator_desk.rules.engine.scope import CHOSEN, COUNTED, SHARED_NAMES
from narrator_desk.rules.engine.sentences.lines import Branch, Line
from narrator_desk.rules.engine.sentences.vocabulary import ME, Subject, Vocabulary
from narrator_desk.rules.registry import system_of

_HAS_AN_AMOUNT = {*moments.DAMAGE, *moments.ON_ITS_WAY} - moments.ROLL_ON_ITS_WAY
BETWEEN_FIGHTS = Moment.RESTS, Moment.SLEEPS
SIDES = Who.ALLIES, Who.SELF_AND_ALLIES, Who.ENEMIES, Who.OTHERS, Who.EVERYONE
FALLS = Moment.WOULD_DROP, Moment.DROPS, Moment.DEFEATS
_OF_AN_ACTION = moments.ATTACK | moments.ROLL | moments.DAMAGE | moments.CASTING
_COUNTS = "allies_within_1", "enemies_within_1"
_NEEDS = {"gave this": "borne", "timed": "borne", "felt": "borne", "own type": "borne"}
"""What a holder must be for a test to mean anything."""


def holder_of(documents: Documents, entry: Any) -> Holder:
    if isinstance(entry, Condition):
        return Holder(partial(_give_condition, entry), borne=True, stacks=True, reacts=False)
    return system_of(documents).language.holder(entry)


def _give_condition(condition: Condition, draft: Draft, id: Id) -> None:
    """It comes from an NPC, so that it has a giver."""
    giver = next((each.id for each in with_role(draft, Role.INDIVIDUAL)), None)
    given = GiveCondition(condition.name, draft.put(condition).id, 3)
    system_of(draft).conditions.give(draft, id, given, giver)


class Place(Struct, frozen=True):
    words: Vocabulary
    holder: Holder
    statblocks: Callable[[], Sequence[Creature]] = tuple
    """Those that can be summoned."""
    field: str = ""
    """Of the steps or rules that it is among, such as `do` or `failed`."""
    who: Subject = ME
    """Whom a step befalls here, unless it says otherwise."""
    inherited: str = ""
    """The same as a phrase, if it is the rule that says."""
    after_a_hit: bool = False
    has_chosen: bool = False
    """Whether an amount has been chosen, by a step that it is within."""
    figure: str = ""
    """What a rule that always holds is about, if its steps are alike in that."""

    @property
    def moment(self) -> Moment:
        return self.words.moment

    @property
    def language(self) -> Language:
        return self.words.system.language

    def of(self, line: Line) -> "Place":
        """That of one of the lines that are here."""
        steps = line.of.do if isinstance(line.of, r.Rule) else (line.of,)
        figures = [getattr(step, "figure", "") for step in steps]
        opposed = figures and all(each in self.language.opposed_figures for each in figures)
        alike = opposed or len(set(figures)) == 1
        return replace(self, words=line.words, figure=figures[0] if alike else "")

    def within(self, line: Line, branch: Branch) -> "Place":
        holder, hit = self.holder, self.after_a_hit or branch.path[-1] == "hit"
        step = line.of
        if branch.path[-1] == "rules":
            stacks = isinstance(step, r.Grant) and (step.most, step.stacks) != (1, 1)
            holder, hit = Holder(borne=True, stacks=stacks, names=holder.names), False
        inner = replace(self, words=branch.words, holder=holder, field=str(branch.path[-1]))
        return replace(
            inner,
            who=branch.who,
            after_a_hit=hit,
            has_chosen=self.has_chosen or inner.field == "then",
            inherited=step.to if isinstance(step, r.Rule) else "",
        )

    def walk(self, line: Line) -> "Iterator[tuple[Place, Line]]":
        """A line that is here, and all within it, each with its own place."""
        yield (place := self.of(line)), line
        for branch in line.branches:
            for inner in branch.lines:
                yield from place.within(line, branch).walk(inner)

    def offered(self, kind: repertoire.Kind, keys: Iterable[K]) -> list[K]:
        return repertoire.offered(self.words.system.key, kind, keys)

    def comes(self, moment: Moment) -> bool:
        return moment in self.language.moments and (self.holder.usable or moment is not Moment.USED)

    def moments(self) -> list[Moment]:
        return self.offered("moments", filter(self.comes, Moment))

    def steps(self) -> list[type]:
        if self.field == "damage":
            return [r.DealDamage]
        if self.field == "bonuses":
            return [r.Modify]
        kinds = supported.steps_at(self.words.system, self.moment)
        return [kind for kind in kinds if self.holder.limited or kind is not r.RegainUse]

    def means_someone(self, who: Who) -> bool:
        if who is Who.GIVER:
            return self.holder.borne
        if who not in (Who.TARGET, Who.SOURCE):
            return True
        named = who is Who.TARGET and self.words.target and self.moment is not Moment.ALWAYS
        return bool(named) or who in supported.parties_at(
            self.words.system, self.moment, self.figure
        )

    def parties(self) -> list[Who]:
        """The single creatures that can be meant, none of them under two names."""
        different: dict[Subject, Who] = {}
        for who in Who.SELF, Who.TARGET, Who.SOURCE, Who.GIVER:
            unsure = who is Who.TARGET and not self._has_a_sure_target()
            if self.means_someone(who) and not unsure:
                different.setdefault(self.words.one(who), who)
        return list(different.values())

    def _has_a_sure_target(self) -> bool:
        """A check, or what a spell costs, is often against nobody."""
        if self.moment is Moment.ALWAYS:
            return self.language.opposed_figures.get(self.figure) in moments.ATTACK
        return bool(self.words.target) or self.moment not in moments.ROLL

    def groups(self) -> list[Who]:
        return [*SIDES, *([Who.COMPANIONS] if self.language.leader else [])]

    def opponent(self) -> Who | None:
        """Whoever else takes part in what is happening."""
        return next((who for who in self.parties() if who in (Who.TARGET, Who.SOURCE)), None)

    def tests(self) -> list[str]:
        keys = supported.clauses_at(self.words.system, self.moment, self.figure, self.after_a_hit)
        return [key for key in keys if getattr(self.holder, _NEEDS.get(key, ""), True)]

    def names(self) -> list[str]:
        """Of the numbers that an amount can mention."""
        others = [who for who in self.parties() if who is not Who.SELF]
        shared = {
            "stacks": self.holder.stacks,
            "amount": self.moment in _HAS_AN_AMOUNT,
            "distance": self.opponent() is not None,
            "round": self.moment not in (*BETWEEN_FIGHTS, Moment.FIGHT_STARTS),
            CHOSEN: self.has_chosen,
        }
        language = self.language
        of_now = (
            *self.holder.names,
            *(language.names_of_a_hit if self.after_a_hit else ()),
            *(name for name, at in language.named_at.items() if self.moment in at),
        )
        own = self.offered("names", language.names)
        found = [
            *own,
            *self.offered("names", of_now),
            *(name for name, means_something in shared.items() if means_something),
            *_COUNTS[: 1 if self.moment in BETWEEN_FIGHTS else 2],
            *(f"{who.value}.{name}" for who in others for name in own),
        ]
        return list(dict.fromkeys(found))

    def labelled_names(self) -> dict[str, str]:
        return numbered_names((capitalised(self.words.name(name)), name) for name in self.names())

    def unknown_names(self, amount: Amount) -> list[str]:
        """Those in it that stand for nothing here."""
        return sorted(name for name in formulas.names(amount) if not self._knows(name))

    def _knows(self, name: str) -> bool:
        """More than is offered: the numbers of an attack or a spell stay with it to its end."""
        whose, _, own = name.rpartition(".")
        language = self.language
        if own in language.names or COUNTED.fullmatch(own):
            return not whose or (whose in ONE_CREATURE and self.means_someone(Who(whose)))
        if name in self.names():
            return True
        if name in SHARED_NAMES:
            elsewhere = {"stacks": self.holder.borne, "amount": self.after_a_hit}
            return elsewhere.get(name, name not in ("round", "distance"))
        if name in language.happening_names and not self.offered("names", [name]):
            return True  # The form does not know where this one belongs.
        if at := language.named_at.get(name):
            now = language.opposed_figures.get(self.figure, self.moment)
            made = self.holder.names or self.after_a_hit or self.field == "miss"
            in_an_action = now in _OF_AN_ACTION or (now is Moment.USED and bool(made))
            return now in at or (in_an_action and not _OF_AN_ACTION.isdisjoint(at))
        return name in language.happening_names and self.figure in language.opposed_figures

    def read(self, text: str) -> Amount:
        """A typed amount, in which a number may be called by its label."""
        for label, name in sorted(self.labelled_names().items(), key=lambda e: -len(e[0])):
            text = re.sub(rf"(?i)(?<![\w.]){re.escape(label)}\b", name, text.replace("'", "’"))
        amount = formulas.read(text)
        for name in self.unknown_names(amount):
            close = difflib.get_close_matches(name, self.names(), 1, 0.5)
            advice = f"Did you mean “{close[0]}”?" if close else "Pick one with “Add figure”."
            raise Refusal(f"“{name}” is not a number that this rule knows. {advice}")
        formulas.likely(amount, lambda _: 1)  # Too many dice are refused now, and not in play.
        return amount

    def ask_amount(self, label: str, amount: Amount, signed: bool = False) -> AskAmount:
        """A rule that always holds throws no dice."""
        dice = self.moment is not Moment.ALWAYS
        return AskAmount(label, amount, self.labelled_names(), self.read, signed, dice)

    def ask_number(self, label: str, amount: Amount) -> AskAmount:
        return replace(self.ask_amount(label, amount), dice=False)

    def figures(self, switches: bool = False) -> dict[str, str]:
        """Those that are numbers, or else those that are only on or off."""
        building = self.language.building_figures if self.holder.borne else ()
        barred = {*building, *self.language.unread_figures(self.words.documents)}
        found = [
            (label, key)
            for label, key in self._figures().items()
            if key not in barred and self.offered("figures", [key])
        ]
        return {label: key for label, key in found if (key in self.language.switches) == switches}

    def _figures(self) -> dict[str, str]:
        """An attack's bonuses are of the figures that are worked out for it."""
        figures, opposed = self.words.system.figures.items(), self.language.opposed_figures
        return {
            label: str.__str__(key)
            for label, key in figures
            if self.field != "bonuses" or opposed.get(key) is Moment.ATTACKS
        }

    def usual_damage(self) -> Amount:
        return self.holder.damage if self.moment is Moment.USED else 2

    def conditions(self) -> dict[str, Id]:
        return distinct_names(self.words.system.conditions.all(self.words.documents))

    def damage_types(self) -> dict[str, str]:
        types = self.words.system.all_damage_types(self.words.documents)
        return {label: str.__str__(key) for label, key in types.items()}
