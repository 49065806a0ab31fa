"""A whole rule system from a game's creature and its actions."""

from collections.abc import Iterable
from functools import partial

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Condition
from narrator_desk.rules import timers
from narrator_desk.rules.downtime_interface import ROUND, TIME_UNITS, Downtime
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.engine.dark_sight import SENSES
from narrator_desk.rules.plain.creatures import (
    HEALTH,
    Combatant,
    Creatures,
    figures_of,
    language_of,
)
from narrator_desk.rules.plain.maps import Maps
from narrator_desk.rules.plain.outcomes import HealthChanged, Outcomes
from narrator_desk.rules.plain.tactics import Tactics
from narrator_desk.rules.plain.turns import Fight, Turns
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.statuses import Conditions
from narrator_desk.rules.system import EXCHANGE_RATE, Actions, RuleSystem


class BetweenFights(Downtime):
    """Timers run down, and the game's one check settles the rest."""

    def pass_time(self, draft: Draft, id: Id, start: int, end: int) -> None:
        conditions, rounds = system_of(draft).conditions, end // ROUND - start // ROUND
        timers.rounds_pass(
            draft, conditions, id, rounds, partial(triggers.unplayed_round, draft, id)
        )

    def passes(self, draft: Draft, id: Id) -> bool:
        """The edit of the game's check returns whether it was passed."""
        return bool(system_of(draft).actions.check([id]).edit(draft))


def plain_system(
    key: str,
    name: str,
    kind: type[Combatant],
    actions: Actions,
    conditions: Iterable[Condition] = (),
) -> RuleSystem:
    """Use `dataclasses.replace` for each part that the game does in a way of its own."""
    return RuleSystem(
        key=key,
        name=name,
        round_word="Round",
        opening_word="Surprise round",
        time_units=TIME_UNITS,
        health_word=HEALTH,
        defence_word=None,
        documents=(kind, Fight),
        events=(HealthChanged,),
        conditions=Conditions(conditions),
        language=language_of(kind),
        figures={**figures_of(kind), **SENSES},
        counters=(),
        damage_types=(),
        damage_synonyms={},
        house_rules=(EXCHANGE_RATE,),
        creatures=Creatures(kind),
        outcomes=Outcomes(),
        turns=Turns(),
        actions=actions,
        reference=lambda _documents: {},
        maps=Maps(),
        downtime=BetweenFights(),
        tactics=Tactics(),
    )
