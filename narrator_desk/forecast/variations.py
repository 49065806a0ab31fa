"""Single changes to a fight, which the forecast tries in order to say what matters most."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.campaign import roster
from narrator_desk.forecast.inputs import ForecastInputs
from narrator_desk.forecast.simulated_fight import Ending
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.walls import WallKind
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.encounters import Encounter, Side
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.temperaments import Temperament
from narrator_desk.model.wording import pluralised
from narrator_desk.tactics.edits import FARTHEST_APART, set_apart, set_temperament

_MOST_KINDS = 3
_BARRED = WallKind.LOCKED, WallKind.SECRET, WallKind.PORTCULLIS


class Variation(Struct, frozen=True):
    words: str
    """They begin a sentence, as `With one more Ghoul` does."""
    edit: Edit


def variations_of(inputs: ForecastInputs, stats: FightStatistics) -> list[Variation]:
    return [*_of_enemies(inputs, stats), *_of_place(inputs, stats)]


def _of_enemies(inputs: ForecastInputs, stats: FightStatistics) -> Iterator[Variation]:
    """Only the kinds that did the most harm."""
    index, encounter, kinds = inputs.index(), inputs.encounter, inputs.kinds(Side.ENEMY)
    has_room = len(index.get(encounter, Encounter).roster) < limits.CREATURES_IN_ENCOUNTER

    def harm(kind: str) -> int:
        return sum(stats.dealt[each.id] for each in kinds[kind])

    for place, kind in enumerate(sorted(kinds, key=harm, reverse=True)[:_MOST_KINDS]):
        *others, last = kinds[kind]
        creature, ids = index.get(last.id, Creature), [each.id for each in kinds[kind]]
        if others or len(kinds) > 1:
            remove = partial(roster.remove_from_roster, encounter=encounter, creatures=[last.id])
            yield Variation(f"With one {kind} fewer" if others else f"Without {last.name}", remove)
        if creature.role is Role.EXTRA and has_room and (others or len(kinds) == 1):
            add = partial(roster.add_to_roster, encounter=encounter, creature=creature)
            yield Variation(f"With one more {kind}", add)
        if place == 0 and creature.temperament is not Temperament.FLEES:
            flee = partial(set_temperament, creatures=ids, temperament=Temperament.FLEES)
            yield Variation(f"If {'each ' if others else ''}{kind} flees when hurt", flee)


def _of_place(inputs: ForecastInputs, stats: FightStatistics) -> Iterator[Variation]:
    map = inputs.index().get(inputs.map, BattleMap)

    def on(words: str, changed: BattleMap) -> Variation:
        return Variation(words, partial(_put, map=changed))

    if inputs.apart:
        for tiles in sorted({1, min(3 * inputs.apart, FARTHEST_APART)} - {inputs.apart}):
            start = partial(_start_apart, encounter=inputs.encounter, tiles=tiles)
            yield Variation(f"Starting {pluralised(tiles, 'tile')} apart", start)
    if map.ambient < LightLevel.VISIBLE:
        yield on("In good light", replace(map, ambient=LightLevel.VISIBLE))
    if map.hazards:
        yield on("Without the hazards", replace(map, hazards=()))
    barred = [replace(each, open=True) for each in map.walls if each.kind in _BARRED]
    if barred and stats.share(Ending.STALEMATE):
        yield on("With locked and secret doors open", replace(map, walls=map.walls.changed(barred)))


def _put(draft: Draft, map: BattleMap) -> None:
    draft.put(map)


def _start_apart(draft: Draft, encounter: Id, tiles: int) -> None:
    """Off the old field, everyone is laid out on a new one."""
    set_apart(draft, encounter, tiles)
    draft.put(replace(draft.get(encounter, Encounter), without_tokens=True))
