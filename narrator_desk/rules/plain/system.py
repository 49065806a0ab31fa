"""A whole rule system from a game's creature and its deeds."""

from collections.abc import Iterable

from narrator_desk.model.effects import Condition
from narrator_desk.rules.plain.between_fights import TIME_UNITS, Downtime, Trade
from narrator_desk.rules.plain.creatures import HEALTH, Combatant, Creatures, figures_of
from narrator_desk.rules.plain.foresight import Odds, Tactics
from narrator_desk.rules.plain.maps import Maps
from narrator_desk.rules.plain.outcomes import HealthChanged, Outcomes
from narrator_desk.rules.plain.turns import Fight, Turns
from narrator_desk.rules.statuses import Conditions
from narrator_desk.rules.system import Deeds, RuleSystem
from narrator_desk.rules.trade import EXCHANGE_RATE


def plain_system(
    key: str, name: str, kind: type[Combatant], deeds: Deeds, conditions: Iterable[Condition] = ()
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
        figures=tuple(figures_of(kind)),
        counters=(),
        damage_types=(),
        damage_synonyms={},
        house_rules=(EXCHANGE_RATE,),
        creatures=Creatures(kind),
        outcomes=Outcomes(),
        turns=Turns(),
        deeds=deeds,
        reference=dict,
        trade=Trade(),
        maps=Maps(),
        downtime=Downtime(),
        odds=Odds(),
        tactics=Tactics(),
    )
