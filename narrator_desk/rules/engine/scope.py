"""What a rule can see while it acts: its owner, the happening, and the numbers that names mean."""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.creatures import Creature, Size
from narrator_desk.model.documents import Documents, Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import status_key
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.rule_language import formulas, moments, phrases
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import ONE_CREATURE, Group, Who
from narrator_desk.model.rule_language.rules import OF_CHOICE, OF_THE_BLOW
from narrator_desk.rules.engine.company import (
    company,
    distance,
    is_behind,
    is_walled_off,
    neighbours,
    side_of,
)
from narrator_desk.rules.engine.interface import Happening, Language, RuleSource, Use
from narrator_desk.rules.registry import system_of

SHARED_NAMES = {
    "stacks": "Its stacks",
    "amount": "The damage or healing",
    "round": "The round",
    "uses_left": "Its uses left",
    "distance": "Tiles to the target",
}
"""Those that every game has, with their labels."""
CHOSEN = "chosen"
"""The amount that a step has asked for."""
COUNTED = re.compile(
    r"(stacks_of|(?:allies|enemies|(?:much_)?larger_enemies|companions)_within)_(\w+)"
)
"""Such as `stacks_of_rage` and `enemies_within_5`."""
_SIZES = tuple(Size)
_LARGER_BY = {"larger": 1, "much": 2}
_CLOSE = 2
"""With no map to measure, nobody is taken to be this close unless the narrator says so."""


class Scope(Struct, frozen=True):
    documents: Documents
    owner: Id
    source: RuleSource
    moment: Moment = Moment.ALWAYS
    happening: Happening | None = None
    targets: tuple[Id, ...] = ()
    """Whom `target` means. Only a use has several."""
    recipients: tuple[Id, ...] = ()
    """Whom a step befalls unless it says otherwise."""
    use: Use | None = None
    creature: Creature | None = None
    """The owner, if a figure is wanted of one that may differ from what is stored."""
    fire: Callable[[Draft, Happening, Moment], object] | None = None
    """Raises the moments that its own steps bring about."""

    @property
    def draft(self) -> Draft:
        """Only a rule that always holds is read without one."""
        assert isinstance(self.documents, Draft)
        return self.documents

    @property
    def language(self) -> Language:
        return system_of(self.documents).language

    @property
    def name(self) -> str:
        """Of the entry or the status, without its stacks."""
        return self.source.status.name if self.source.status else self.source.name

    def raises(self, happening: Happening, moment: Moment) -> Happening:
        if self.fire:
            self.fire(self.draft, happening, moment)
        return happening

    def damage_type(self, type: str) -> str:
        if type == OF_THE_BLOW:
            return self.happening.damage[0].type if self.happening and self.happening.damage else ""
        return self.source.chosen if type == OF_CHOICE else type

    def at(self, *targets: Id) -> "Scope":
        return replace(self, targets=targets, recipients=targets)

    def one(self, who: Who) -> Creature | None:
        if who is Who.SELF and self.creature:
            return self.creature
        id: Id | None = self.owner
        if who is Who.TARGET:
            id = self.targets[0] if self.targets else None
        elif who is Who.SOURCE:
            id = self.happening.source if self.happening else self.owner
        elif who is Who.RECIPIENT:
            id = self.recipients[0] if self.recipients else None
        elif who is Who.BONDED:
            id = self.source.chosen or None
        elif who is Who.HEALTHIEST:
            id = max(self.members(Who.SELF_AND_ALLIES), key=self._health, default=None)
        elif who is Who.GIVER:
            id = self.source.status.source if self.source.status else None
        return self.documents.find(id, Creature)

    def number(self, name: str) -> int:
        """One that means nothing here is 0."""
        if (own := self.source.numbers.get(name)) is not None:
            return own
        if name in SHARED_NAMES:
            return self._shared_number(name)
        if self.happening and name in self.happening.numbers:
            return self.happening.numbers[name]
        whose, _, name = name.rpartition(".")
        creature = self.one(Who(whose)) if whose in ONE_CREATURE else self.one(Who.SELF)
        if creature and (counted := COUNTED.fullmatch(name)):
            return self._count(creature, *counted.groups())
        language = self.language
        known = creature and name in language.names
        return language.number(self.documents, creature, name) if known else 0

    def value(self, amount: Amount, label: str = "") -> int:
        """Dice are rolled, except for a figure, which must stay the same when it is read again."""
        if isinstance(amount, int):
            return amount
        if self.moment is Moment.ALWAYS:
            return formulas.likely(amount, self.number)
        ask, label = self.draft.ask, label or f"{self.name} dice"
        return formulas.value(amount, self.number, lambda dice: ask.roll("dice", label, dice).total)

    def shown(self, amount: Amount) -> str:
        return formulas.shown(amount, self.number)

    def asks(self, question: str, proposal: bool = False) -> bool:
        """Put a question to the narrator, once for a happening. Without one, nobody is asked."""
        if not (self.happening and isinstance(self.documents, Draft)):
            return proposal
        answers = self.happening.answers
        if question not in answers:
            key = f"ask {self.owner} {self.source.key}"
            answers[question] = self.documents.ask.whether(key, question, proposal)
        return answers[question]

    def members(self, text: str) -> tuple[Id, ...]:
        """Those whom a phrase such as `enemies within 1` means."""
        group = phrases.group(text)
        if self.use and isinstance(group.within, int) and group.around is Who.SELF:
            group = replace(group, within=group.within + self.use.further)
        if group.who is Who.TARGET:
            return self.targets
        if group.who in ONE_CREATURE:
            return (creature.id,) if (creature := self.one(group.who)) else ()
        is_out, find = self.language.is_out, self.documents.find
        # Outside a fight the company is the party alone, so an enemy is chosen from the map.
        on_map = group.within is not None or (group.count > 0 and group.who is Who.ENEMIES)
        near = neighbours(self.documents, self.owner) if on_map else ()
        there = dict.fromkeys((*self._in_play(group.who), self.owner, *near))
        standing = (
            id for id in there if (c := find(id, Creature)) and not is_out(self.documents, c)
        )
        unmeasured = None if group.count else self._seems_near
        found = [id for id in standing if self.includes(group, id, unmeasured)]
        return self._chosen(found, group.count) if group.count else tuple(found)

    def includes(
        self, group: Group, id: Id, unmeasured: Callable[[Id, int], bool] | None = None
    ) -> bool:
        """Where no map says, everyone is near enough, unless `unmeasured` is there to decide."""
        if not self._is_among(group.who, id):
            return False
        if group.within is None:
            return True
        centre = self.one(group.around)
        if not centre:
            return False
        within, apart = self.value(group.within), distance(self.documents, centre.id, id)
        if apart is None:
            return unmeasured(id, within) if unmeasured else True
        return apart <= within and not is_walled_off(self.documents, centre.id, id)

    def _in_play(self, who: Who) -> Iterable[Id]:
        """Companions are not of the party, so outside a fight they are looked for."""
        if who is not Who.COMPANIONS or running_fight(self.documents):
            return company(self.documents).sides
        on_map = neighbours(self.documents, self.owner)
        return on_map or [each.id for each in self.documents.all(Creature)]

    def _is_among(self, who: Who, id: Id) -> bool:
        if who in ONE_CREATURE:
            return bool((creature := self.one(who)) and creature.id == id)
        if who is Who.BYSTANDERS:
            return id not in self.targets
        if who is Who.BEHIND:
            behind = self.targets and is_behind(self.documents, self.owner, self.targets[0], id)
            return bool(behind) and self._is_among(Who.ENEMIES, id)
        if id == self.owner:
            return who in (Who.SELF_AND_ALLIES, Who.EVERYONE)
        if who in (Who.OTHERS, Who.EVERYONE):
            return True
        if who is Who.COMPANIONS:
            leader, creature = self.language.leader, self.documents.get(id, Creature)
            return bool(leader and leader(self.documents, creature) == self.owner)
        own, theirs = side_of(self.documents, self.owner), side_of(self.documents, id)
        return own.opposes(theirs) if who is Who.ENEMIES else own is theirs

    def _health(self, id: Id) -> tuple[int, bool]:
        """A tie goes to the target."""
        creature = self.documents.get(id, Creature)
        return self.language.number(self.documents, creature, "health"), id in self.targets

    def _seems_near(self, id: Id, within: int) -> bool:
        involved = id in self.targets or bool(self.happening and id == self.happening.source)
        question = f"{self.name} reaches {self.documents.get(id, Creature).name}"
        return self.asks(question, involved or within > _CLOSE)

    def _chosen(self, ids: Sequence[Id], count: int) -> tuple[Id, ...]:
        """Those who are targeted are proposed first, and then the nearest."""

        def rank(id: Id) -> tuple[bool, int]:
            return id not in self.targets, distance(self.documents, self.owner, id) or 0

        left = [self.documents.get(id, Creature) for id in sorted(ids, key=rank)]
        chosen: list[Id] = []
        while left and len(chosen) < count:
            options = {**distinct_names(left), "Nobody": ""}
            if not (id := self.draft.ask.choose("whom", f"{self.name} on", options)):
                break
            chosen.append(id)
            left = [each for each in left if each.id != id]
        return tuple(chosen)

    def _count(self, creature: Creature, kind: str, which: str) -> int:
        if kind == "stacks_of":
            keys = which.replace("_", " "), f"tag:{which.replace('_', ' ')}"
            named = (each for each in creature.statuses if status_key(each) in keys)
            return sum([each.stacks for each in named if each.is_known_to(self.owner)])
        group = Group(Who(kind.split("_")[-2]), int(which) if which.isdecimal() else 0)
        around, can_act = replace(self, owner=creature.id, creature=creature), self.language.can_act
        near = (id for id in around._in_play(group.who) if around.includes(group, id))
        larger_by = _LARGER_BY.get(kind.partition("_")[0])
        least = _SIZES.index(creature.size) + larger_by if larger_by else 0
        sized = (
            c for id in near if _SIZES.index((c := self.documents.get(id, Creature)).size) >= least
        )
        return sum([can_act(self.documents, each) for each in sized])

    def _shared_number(self, name: str) -> int:
        happening = self.happening
        if name == "stacks":
            status = self.source.status
            return status.stacks if status else 1
        if name == "round":
            fight, own = running_fight(self.documents), self.one(Who.SELF)
            return self.language.round(self.documents, own, fight.round) if fight and own else 0
        if name == "uses_left" and (own := self.one(Who.SELF)):
            limits = self.language.limits(self.documents, own)
            return sum([each.left(own) for each in limits if each.key == self.source.key])
        if name == "distance":
            sides = (*self.targets, happening.source) if happening else self.targets
            other = next((id for id in sides if id and id != self.owner), self.owner)
            return distance(self.documents, self.owner, other) or 0
        if happening and happening.damage and self.moment not in moments.ROLL_ON_ITS_WAY:
            return sum(part.amount for part in happening.damage)
        return happening.amount if happening else 0
