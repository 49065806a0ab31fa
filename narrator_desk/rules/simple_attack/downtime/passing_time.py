"""Time between fights, a night's rest, and the long gaps in which magic fades."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.calendar import DAY, HOUR
from narrator_desk.model.clock import NIGHT
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules import statuses, timers, uses
from narrator_desk.rules.downtime_interface import ROUND, Downtime, ProjectType
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import outcomes
from narrator_desk.rules.simple_attack.abilities import catalogue
from narrator_desk.rules.simple_attack.characters import level_and_learn
from narrator_desk.rules.simple_attack.documents import Character, Combatant, Magic
from narrator_desk.rules.simple_attack.downtime import training
from narrator_desk.rules.simple_attack.house_rules import LONG_GAP
from narrator_desk.rules.simple_attack.rolling import skills


class BetweenFights(Downtime):
    project_types = (
        ProjectType("magic", "Train magic", training.magic),
        ProjectType("maneuver", "Train a maneuver", training.maneuver),
    )

    def pass_time(self, draft: Draft, id: Id, start: int, end: int) -> None:
        """Hourly uses come back on the hour."""

        play_round = partial(triggers.unplayed_round, draft, id)
        rounds = end // ROUND - start // ROUND
        timers.rounds_pass(draft, c.CONDITIONS, id, rounds, play_round)
        if end // HOUR > start // HOUR:
            uses.refresh(draft, id, Period.HOUR)
        # After a whole night the hp rolled on waking would make no difference.
        if 0 < end - start < NIGHT:
            _wake_up(draft, id)

    def adventure(self, draft: Draft, id: Id, start: int, end: int) -> None:
        _wake_up(draft, id)

    def rest(self, draft: Draft, id: Id, length: int) -> None:
        """Nothing short of a night restores hp or daily uses."""
        _wake_up(draft, id)
        if length >= HOUR:
            uses.refresh(draft, id, Period.REST)
        triggers.fire_for(draft, id, Moment.RESTS)

    def sleep(self, draft: Draft, id: Id, length: int) -> bool:
        creature = draft.get(id, Combatant)
        if creature.dead or length < NIGHT:
            return False
        draft.put(replace(creature, wounds=0, knockouts=0, ritual=None))
        uses.refresh(draft, id, Period.DAY)
        statuses.remove(draft, id, c.KNOCKED_OUT)
        if isinstance(creature, Character) and (creature.wounds or creature.used):
            hp = f"{creature.wounds} hp and " if creature.wounds else ""
            draft.narrate(creature, f"recovers {hp}all daily uses")
        triggers.fire_for(draft, id, Moment.RESTS)
        triggers.fire_for(draft, id, Moment.SLEEPS)
        return True

    def wake_up(self, draft: Draft, sleepers: Sequence[Id]) -> None:
        mages = [each for id in sleepers if (each := draft.get(id, Combatant)).magic]
        if mages and draft.ask.whether("forget", "Someone forgets magic"):
            for mage in mages:
                _offer_to_forget(draft, mage, mage.magic, ())

    def stay_idle(self, draft: Draft, id: Id, before: int, after: int) -> None:
        _wake_up(draft, id)
        creature = draft.get(id, Combatant)
        learned = [magic for magic in creature.magic if not (magic.backstory or magic.dose)]
        kept = level_and_learn.magic_kept(creature)
        if len(learned) <= kept or not before < LONG_GAP.value(draft) * DAY <= after:
            return
        if len(learned) - _offer_to_forget(draft, creature, learned, learned[kept:]) > kept:
            draft.flag(f"{creature.name} keeps only {kept} learned magic after so long idle.")

    def passes(self, draft: Draft, id: Id) -> bool:
        return skills.check(draft, [id])

    def haggle(self, draft: Draft, id: Id, keeper: Id | None) -> bool:
        return skills.check(draft, [id], "Haggling")


def _wake_up(draft: Draft, id: Id) -> None:
    if outcomes.is_due_to_wake(draft, draft.get(id, Combatant)):
        outcomes.wake(draft, id)


def _offer_to_forget(
    draft: Draft, mage: Combatant, among: Iterable[Magic], likely: Sequence[Magic]
) -> int:
    def forgets(magic: Magic) -> bool:
        label = f"{mage.name} forgets {catalogue.title(magic)}"
        return draft.ask.whether(f"forget {mage.id} {magic.id}", label, magic in likely)

    forgotten = list(filter(forgets, among))
    level_and_learn.forget(draft, mage.id, forgotten)
    return len(forgotten)
