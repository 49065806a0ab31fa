"""What each kind of creature can do, worked out once for all its copies and all its fights.

A profile depends on nothing but the rested creature and the campaign's rules. That is what lets
it be kept, and a seed give one result whichever process has played which fights.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import count

from msgspec.structs import replace

from narrator_desk.campaign.roster import base_name
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Document, DocumentIndex, Documents, Id
from narrator_desk.model.draft import scratch
from narrator_desk.model.effects import Condition, Status
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.temperaments import Temperament
from narrator_desk.rules.engine.rule_index import index_of
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.tactics import Option, Timing
from narrator_desk.tactics.trials import NOTHING, Trial, TrialStage, summonable

_MOST_PROFILES = 2000
_MOST_BRANCHES = 4
_STURDY = 100
"""The Health of the target that options are first tried on."""
_serials = count()


class Profile:
    def __init__(self, kinds: "Profiles", rested: Creature, documents: Documents) -> None:
        self.rested, self._kinds = rested, kinds
        id = f"trial {next(_serials)}"
        self._user, self._twin = replace(rested, id=id), replace(rested, id=f"{id} twin")
        alone = DocumentIndex((*kinds.lore, self._user))
        tactics = system_of(alone).tactics
        branches = (each for option in tactics.options(alone, id) for each in _branches(option))
        self.options = {each.key: each for each in branches}
        self.one_move = tactics.one_move(alone, id)
        self.by_timing: dict[Timing, list[Option]] = {timing: [] for timing in Timing}
        for option in self.options.values():
            self.by_timing[option.timing].append(option)
        index = index_of(alone, self._user)
        # With a ward that stops one blow still up, no attack on it would seem worth making.
        wards = (
            each for listed in index.triggers.values() for each in listed if _cancels(each.rule)
        )
        spent = {each.key: each.rule.once for each in wards if each.rule.once}
        self._twin = replace(self._twin, fired=spent)
        held = [rule for source in index.sources for rule in source.rules]
        self._rules = [*held, *(rule for each in self.options.values() for rule in each.rules)]
        self.statblocks = tuple(summonable(documents, self._rules))
        self._reading = {key for key, each in self.options.items() if _reads_statuses(each)}
        self._trials: dict[Hashable, Trial] = {}
        self._stages: dict[Hashable, TrialStage] = {}

    def trial(
        self, option: Option, target: "Profile | None", foe: bool, statuses: Sequence[Status] = ()
    ) -> Trial:
        """With no target, on itself."""
        borne: tuple[Status, ...] = ()
        key: tuple[Hashable, ...] = option, target, foe
        if statuses and option.key in self._reading:
            borne = tuple([_bare(each) for each in statuses])
            key += tuple([(each.key, each.stacks) for each in borne])
        if key not in self._trials:
            self._trials[key] = Trial(self._stage(option, target, foe, borne), option)
        return self._trials[key]

    @cached_property
    def against_foes(self) -> list[Option]:
        """With what only marks a foe, and so was never declared to harm."""
        worthy = self.by_timing[Timing.BY_WORTH]
        return [each for each in worthy if each.harms or (each.reach and self._on_dummy(each) < 0)]

    @cached_property
    def for_allies(self) -> list[Option]:
        rest = (e for e in self.by_timing[Timing.BY_WORTH] if e not in self.against_foes)
        return [e for e in rest if e.key in self._reading or self._does_anything(e)]

    @cached_property
    def useful(self) -> list[Option]:
        return [*self.against_foes, *self.for_allies]

    @cached_property
    def main_attacks(self) -> list[tuple[float, Option]]:
        """What its first few deal to anyone, the most first. What is scarce counts for less."""
        harms = [each for each in self.by_timing[Timing.BY_WORTH] if each.harms and each.actions]
        few = [e for e in harms if not e.price][:4] + [e for e in harms if e.price][:2]
        dealt = ((self.trial(each, self._kinds.dummy, True).damage, each) for each in few)
        rated = [(damage / each.rounds / (1 + each.price / 2), each) for damage, each in dealt]
        return sorted(rated, key=lambda each: -each[0])

    @cached_property
    def threat(self) -> float:
        """The damage that one of its turns is worth."""
        return max(self.main_attacks[0][0] if self.main_attacks else 0, 0.5)

    @cached_property
    def unaided(self) -> float:
        """The same without spending anything."""
        return max([0.5, *(damage for damage, each in self.main_attacks if not each.price)])

    @cached_property
    def shoots(self) -> bool:
        """Whether it does best from afar."""
        return bool(self.main_attacks) and self.main_attacks[0][1].reach > 2

    @cached_property
    def temperament(self) -> Temperament:
        """From its role: one who shoots keeps away, and one who takes blows for others guards."""
        if self.shoots:
            return Temperament.KEEPS_DISTANCE
        steps = (step for rule in self._rules for step in r.walk(rule.do))
        shields = any(isinstance(step, r.Redirect) for step in steps)
        return Temperament.GUARDS if shields else Temperament.CHARGES

    def _on_dummy(self, option: Option) -> float:
        effects = self.trial(option, self._kinds.dummy, True).effects
        return sum(sum(m.turns + m.health for m in each.marks) - each.sapped for each in effects)

    def _does_anything(self, option: Option) -> bool:
        targets = (None, self._kinds.dummy) if option.reach or option.area else (None,)
        return any(
            e != NOTHING for each in targets for e in self.trial(option, each, False).effects
        )

    def _stage(
        self, option: Option, target: "Profile | None", foe: bool, statuses: tuple[Status, ...]
    ) -> TrialStage:
        """An ally has a wound, for there to be something to heal."""
        apart = 2 if option.ranged and option.reach > 1 else 1
        key = target, foe, apart, *((each.key, each.stacks) for each in statuses)
        if key not in self._stages:
            other = target._twin if target else self._user
            borne = tuple(replace(each, source=self._user.id) for each in statuses)
            other = replace(other, wounds=int(not foe), statuses=borne or other.statuses)
            lore = *self._kinds.lore, *self.statblocks
            self._stages[key] = TrialStage(lore, self._user if target else other, other, foe, apart)
        return self._stages[key]


class Profiles:
    """Those of every creature that has been met under one set of rules."""

    def __init__(self, lore: tuple[Document, ...]) -> None:
        self.lore = lore
        """The campaign, and then its own conditions."""
        self._by_name: dict[str, list[Profile]] = defaultdict(list)
        self._latest: dict[Id, tuple[Creature, Profile]] = {}
        self.count = 0

    def of(self, documents: Documents, creature: Creature) -> Profile:
        rested = system_of(documents).tactics.rested(documents, creature)
        if (latest := self._latest.get(creature.id)) and latest[0] == rested:
            return latest[1]
        name = base_name(rested)
        kind = replace(rested, id="", name=name, owner=None, summoner=None, revealed=False)
        if not (profile := next((e for e in self._by_name[name] if e.rested == kind), None)):
            self._by_name[name].append(profile := Profile(self, kind, documents))
            self.count += 1
        self._latest[creature.id] = rested, profile
        return profile

    def forget_stale(self, documents: Documents) -> None:
        """Drop those whose summons the narrator has rewritten."""
        for profiles in self._by_name.values():
            profiles[:] = [
                p for p in profiles if all((documents.lookup(s.id) or s) == s for s in p.statblocks)
            ]
        kept = {each for profiles in self._by_name.values() for each in profiles}
        self._latest = {id: pair for id, pair in self._latest.items() if pair[1] in kept}

    @cached_property
    def dummy(self) -> Profile:
        draft = scratch(DocumentIndex(self.lore))
        system = system_of(draft)
        id = draft.put(replace(system.creatures.new_npc("Target"), role=Role.INDIVIDUAL)).id
        system.tactics.set_health(draft, id, _STURDY)
        return self.of(draft, draft.get(id, Creature))


_kept: list[Profiles] = []


def profiles_for(documents: Documents) -> Profiles:
    campaign = replace(documents.campaign, name="", encounter=None, map=None, party_order=())
    lore = campaign, *sorted(documents.all(Condition), key=lambda each: each.id)
    if not _kept or _kept[0].lore != lore or _kept[0].count > _MOST_PROFILES:
        _kept[:] = [Profiles(lore)]
    _kept[0].forget_stale(documents)
    return _kept[0]


def temperament_of(documents: Documents, id: Id) -> Temperament:
    """The one that the narrator has given it, or else that of its role."""
    creature = documents.get(id, Creature)
    return creature.temperament or profiles_for(documents).of(documents, creature).temperament


def _branches(option: Option) -> Iterator[Option]:
    """One for each answer, if using it begins with a choice."""
    yield option
    used = (step for rule in option.rules if rule.on is Moment.USED for step in rule.do)
    choice = next((each for each in used if isinstance(each, r.Choose)), None)
    if choice and not (choice.rolled or choice.first or any(e.when for e in choice.options)):
        for number, other in enumerate(choice.options[1:_MOST_BRANCHES], 1):
            key, given = f"{option.key} option {number}", {**option.given, "option": number}
            yield replace(
                option, key=key, given=given, detail=f"({other.name}) {option.detail}".strip()
            )


def _cancels(rule: r.Rule) -> bool:
    return any(isinstance(step, r.Cancel) for step in r.walk(rule.do))


def _reads_statuses(option: Option) -> bool:
    """Whether what it does depends on those of its target."""
    steps = r.steps_on(option.rules, Moment.USED)
    whens = (text for each in (*option.rules, *steps) for text in each.when)
    ends = any(isinstance(step, r.End | r.Transfer) for step in steps)
    return (
        option.reads_statuses or ends or any("has:" in text or "target." in text for text in whens)
    )


def _bare(status: Status) -> Status:
    """Without what differs from one bearer, or one round, to the next."""
    rules = () if status.condition else status.rules
    return Status(
        status.name, status.condition, min(status.stacks, 3), rules=rules, nature=status.nature
    )
