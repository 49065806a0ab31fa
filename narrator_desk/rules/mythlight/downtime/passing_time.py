"""Time between fights: what wears off, rest and sleep, and the Fatigue of going without."""

from collections.abc import Sequence
from functools import partial

from narrator_desk.model.calendar import HOUR, MINUTE
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.model.wording import pluralised
from narrator_desk.rules import timers, uses
from narrator_desk.rules.creature_chips import Chip
from narrator_desk.rules.downtime_interface import Attempt, Downtime, ProjectType
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.mythlight import counters, figures
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.conditions import CONDITIONS
from narrator_desk.rules.mythlight.documents import Character, Combatant, Vehicle
from narrator_desk.rules.mythlight.downtime import crafting, study, vehicle_work
from narrator_desk.rules.mythlight.downtime import rest as resting
from narrator_desk.rules.mythlight.enums import Counter, Feat, Stat
from narrator_desk.rules.mythlight.followers import hooks
from narrator_desk.rules.mythlight.items import brewing, workshop
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.system import HouseRule

SCENE_LENGTH = HouseRule("scene length", "Seconds that a scene moves the clock", 0, 0, 600)
TIME_UNITS = {"scene": 1, "minute": 10, "hour": 600, "day": 14_400}
_SCENE = MINUTE // TIME_UNITS["minute"]
_OVERLOAD_INTERVAL = 10 * MINUTE
_HOURS_PLAYED = 200
PROJECTS = (
    *(crafting.Crafting, crafting.RecipeStudy),
    *(study.SpellStudy, study.TraitStudy, study.WeaponTraining, study.LanguageStudy),
    vehicle_work.VehicleWork,
)


class BetweenFights(Downtime):
    project_types = (
        ProjectType("brew", "Brew a potion", crafting.brew),
        ProjectType("craft", "Craft an item", crafting.craft),
        ProjectType("recipe", "Learn a recipe", crafting.recipe),
        ProjectType("discovery", "Discover a potion", crafting.discovery),
        ProjectType("spell", "Learn a spell", study.spell),
        ProjectType("trait", "Learn a trait", study.trait),
        ProjectType("proficiency", "Train with weapons", study.proficiency),
        ProjectType("language", "Study a language", study.language),
        ProjectType("repair", "Repair a vehicle", vehicle_work.repair),
        ProjectType("modify", "Modify a vehicle", vehicle_work.modify),
    )
    attempts = (
        Attempt("brew", "Brew by a roll", brewing.brew),
        Attempt("craft", "Craft by a roll", workshop.craft),
    )

    def round_length(self, documents: Documents) -> int:
        return SCENE_LENGTH.value(documents)

    def pass_time(self, draft: Draft, id: Id, start: int, end: int) -> None:
        scene = partial(triggers.unplayed_round, draft, id)
        timers.rounds_pass(draft, CONDITIONS, id, end // _SCENE - start // _SCENE, scene)
        on_the_hour = end // HOUR > start // HOUR
        uses.refresh(draft, id, Period.HOUR if on_the_hour else Period.ROUND)
        for _ in range(min(end // HOUR - start // HOUR, _HOURS_PLAYED)):
            triggers.fire_for(draft, id, Moment.HOUR_PASSES)

    def adventure(self, draft: Draft, id: Id, start: int, end: int) -> None:
        intervals = end // _OVERLOAD_INTERVAL - start // _OVERLOAD_INTERVAL
        equipment.suffer_overload(draft, id, intervals * _OVERLOAD_INTERVAL // MINUTE)

    def rest(self, draft: Draft, id: Id, length: int) -> None:
        if _is_alive(draft, id):
            resting.rest(draft, id, length // MINUTE)

    def sleep(self, draft: Draft, id: Id, length: int) -> bool:
        full = length >= resting.FULL_SLEEP_HOURS * HOUR
        if _is_alive(draft, id):
            return resting.sleep(draft, id, length // MINUTE)
        if full and draft.find(id, Vehicle):
            uses.refresh(draft, id, Period.DAY)
        return full

    def stay_awake(self, draft: Draft, id: Id, days: int) -> None:
        creature = draft.get(id, Combatant)
        if creature.dead:
            return
        draft.narrate(creature, f"has gone {pluralised(days, 'more day')} without sleep")
        if fatigue := draft.ask.amount(f"fatigue {id}", f"Fatigue for {creature.name}", 0):
            counters.adjust(draft, id, ChangeCounter(Counter.FATIGUE, fatigue))

    def followers(self, documents: Documents, id: Id) -> Sequence[Id]:
        return [each.id for each in hooks.companions(documents, id)]

    def passes(self, draft: Draft, id: Id) -> bool:
        feat = checks.ask_feat(draft, Feat.SCHOLARSHIP)
        return checks.passes(draft, id, feat)

    def haggle(self, draft: Draft, id: Id, keeper: Id | None) -> bool:
        return checks.persuade(draft, id, keeper)

    def bargain(self, documents: Documents, id: Id) -> int:
        trader = documents.find(id, Combatant)
        return figures.changed(documents, trader, Stat.BARGAIN, 0, None) if trader else 0

    def carried_load(self, documents: Documents, id: Id) -> Chip | None:
        character = documents.find(id, Character)
        return equipment.load_text(documents, character) if character else None


def _is_alive(documents: Documents, id: Id) -> bool:
    creature = documents.get(id, Combatant)
    return not (creature.dead or isinstance(creature, Vehicle))
