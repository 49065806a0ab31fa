"""Time between fights: what wears off, rest and sleep, and the Fatigue of going without."""

from collections.abc import Sequence

from narrator_desk.model.calendar import HOUR, MINUTE
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Adjustment, Moment
from narrator_desk.model.events import Did, who
from narrator_desk.model.wording import counted
from narrator_desk.rules import statuses, timers
from narrator_desk.rules.downtime import Downtime, Pursuit
from narrator_desk.rules.mythlight import counters, figures, outcomes
from narrator_desk.rules.mythlight.abilities import uses
from narrator_desk.rules.mythlight.building import equipment
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.documents import Character, Vehicle
from narrator_desk.rules.mythlight.downtime import garage, making, study
from narrator_desk.rules.mythlight.downtime import rest as resting
from narrator_desk.rules.mythlight.followers import hooks
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.mythlight.words import Counter, Feat, Refresh
from narrator_desk.rules.system import Chip, HouseRule, Trade

SCENE_LENGTH = HouseRule("scene length", "Seconds that a scene moves the clock", 0, 0, 600)
TIME_UNITS = {"scene": 1, "minute": 10, "hour": 600, "day": 14_400}
_SCENE = MINUTE // TIME_UNITS["minute"]
_BURDEN_SPELL = 10 * MINUTE
PURSUITS: dict[str, Pursuit] = {
    "Brew a potion": making.brew,
    "Craft an item": making.craft,
    "Learn a recipe": making.recipe,
    "Discover a potion": making.discovery,
    "Learn a spell": study.spell,
    "Learn a trait": study.trait,
    "Train with weapons": study.proficiency,
    "Study a language": study.language,
    "Repair a vehicle": garage.repair,
    "Modify a vehicle": garage.modify,
}
PROJECTS = (
    *(making.Making, making.RecipeStudy),
    *(study.SpellStudy, study.TraitStudy, study.Drill, study.LanguageStudy),
    garage.VehicleWork,
)


class BetweenFights(Downtime, Trade):
    def round_length(self, documents: Documents) -> int:
        return SCENE_LENGTH.of(documents)

    def pursuits(self) -> dict[str, Pursuit]:
        return PURSUITS

    def elapse(self, draft: Draft, id: Id, start: int, end: int) -> None:
        def play_scene() -> None:
            creature = figures.of(draft, id)
            if figures.is_out(draft, creature):
                return
            sources = figures.lingering(draft, creature) + CONDITIONS.sources(draft, creature)
            for moment in Moment:
                for cause, outcome in statuses.ticks(sources, moment):
                    outcomes.apply(draft, id, outcome, cause=cause)

        timers.rounds_pass(draft, CONDITIONS, id, end // _SCENE - start // _SCENE, play_scene)
        uses.refresh(draft, id, Refresh.SCENE)

    def exert(self, draft: Draft, id: Id, start: int, end: int) -> None:
        spells = end // _BURDEN_SPELL - start // _BURDEN_SPELL
        equipment.bear(draft, id, spells * _BURDEN_SPELL // MINUTE)

    def rest(self, draft: Draft, id: Id, length: int) -> None:
        if _is_alive(draft, id):
            resting.rest(draft, id, length // MINUTE)

    def sleep(self, draft: Draft, id: Id, length: int) -> bool:
        full = length >= resting.FULL_SLEEP_HOURS * HOUR
        if _is_alive(draft, id):
            resting.sleep(draft, id, length // MINUTE)
        elif full and draft.find(id, Vehicle):
            uses.refresh(draft, id, Refresh.SLEEP)
        return full

    def stay_awake(self, draft: Draft, id: Id, days: int) -> None:
        creature = figures.of(draft, id)
        if creature.dead:
            return
        draft.tell(Did(who(creature), f"has gone {counted(days, 'more day')} without sleep"))
        if fatigue := draft.ask.amount(f"fatigue {id}", f"Fatigue for {creature.name}", 0):
            counters.adjust(draft, id, Adjustment(Counter.FATIGUE, fatigue))

    def followers(self, documents: Documents, id: Id) -> Sequence[Id]:
        return [each.id for each in hooks.companions(documents, id)]

    def passes(self, draft: Draft, id: Id) -> bool:
        feat = draft.ask.pick("feat", "Feat", Feat, Feat.SCHOLARSHIP)
        return all(checks.check(draft, [id], feat, checks.challenge_score(draft, feat)))

    def haggle(self, draft: Draft, id: Id, keeper: Id | None) -> bool:
        return checks.persuade(draft, id, keeper)

    def burden(self, documents: Documents, id: Id) -> Chip | None:
        character = documents.find(id, Character)
        return equipment.burden(documents, character) if character else None


def _is_alive(documents: Documents, id: Id) -> bool:
    creature = figures.of(documents, id)
    return not (creature.dead or isinstance(creature, Vehicle))
