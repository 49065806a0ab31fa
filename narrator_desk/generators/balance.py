"""A quick guess at how much Health makes some foes the wanted fight, for a forecast to settle."""

from collections.abc import Sequence
from math import sqrt

from narrator_desk.forecast.difficulty_tuning import Preset
from narrator_desk.generators.interface import Fit, Option, Part
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import scratch
from narrator_desk.model.npc_ranks import USUAL_PARTY
from narrator_desk.model.wording import percent, pluralised
from narrator_desk.rules.registry import system_of

_SHARE_OF_PARTY = {Preset.EASY: 0.75, Preset.FAIR: 0.95, Preset.DEADLY: 1.15}
"""The strength of foes whom forecasts beat about as often as each preset says."""
_USUAL_HEALTH = 8
DIFFICULTY = Option(
    "difficulty", "Difficulty", Preset.FAIR.value, {e.label: e.value for e in Preset}, buttons=True
)


class Balance:
    """Weighs creatures against the party, or against a usual one if there is none yet."""

    def __init__(self, documents: Documents) -> None:
        self._system, self._trial = system_of(documents), scratch(documents)
        stand_ins = (
            self._system.new_character(documents, "", _USUAL_HEALTH) for _ in range(USUAL_PARTY)
        )
        self.party = party(documents) or list(stand_ins)

    def health(self, creature: Creature) -> int:
        return max(self._system.creatures.vitals(self._trial, self._put(creature)).maximum, 1)

    def strength(self, creature: Creature) -> float:
        if statblocks := self._system.statblocks:
            return statblocks.strength(self._trial, self._put(creature))
        return sqrt(self.health(creature))

    def wanted(self, preset: Preset) -> float:
        return _SHARE_OF_PARTY[preset] * together([self.strength(each) for each in self.party])

    def _put(self, creature: Creature) -> str:
        return self._trial.put(creature).id


def together(strengths: Sequence[float]) -> float:
    """Less than their sum, since a group deals less with each of it that falls."""
    return sum(strengths) * sqrt((len(strengths) + 1) / (2 * len(strengths)))


def health_factor(strengths: Sequence[float], wanted: float) -> float:
    """What to multiply the Health of each by."""
    return (wanted / together(strengths)) ** 2


def forecast_line(documents: Documents, fit: Fit | None, lead: str = "The") -> Part:
    system = system_of(documents)
    if fit:
        rounds = pluralised(fit.rounds, system.round_word.lower())
        wins = percent(round(fit.win * 20) / 20)
        return Part("Forecast", f"{lead} party wins about {wins} of the time, in {rounds}.")
    whom = "this party" if party(documents) else "a usual party, since nobody is present"
    return Part("Forecast", f"{system.health_word} is an estimate for {whom}.")
