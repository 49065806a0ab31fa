"""A creature's weapons, magic and maneuvers, as options for its tactics."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules import statuses
from narrator_desk.rules.engine.interface import UseLimit
from narrator_desk.rules.simple_attack import actions, figures
from narrator_desk.rules.simple_attack.abilities import (
    cast_or_maneuver,
    catalogue,
    circles,
    limits,
    sources,
    use_on_targets,
)
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver, Power
from narrator_desk.rules.simple_attack.conditions import PRONE
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic, Weapon
from narrator_desk.rules.simple_attack.enums import Aim, Discipline, Stat, Wielding
from narrator_desk.rules.simple_attack.house_rules import FEET_PER_TILE
from narrator_desk.rules.tactics import Option, Timing

MOVE = 30
_SIGHT = 300
_RANGES = MOVE, _SIGHT
_RADII = 5, 10, 20, 50, 150
"""All in feet, and those two by the circle."""


def tiles(documents: Documents, feet: int) -> int:
    return max(feet // FEET_PER_TILE.value(documents), 1)


def options(documents: Documents, id: Id) -> list[Option]:
    user = documents.get(id, Combatant)
    found: list[Option] = []
    for weapon in figures.worth_wielding(documents, user):
        found += _of_weapon(documents, user, weapon)
    for known in user.known:
        power = catalogue.power_of(known)
        if power.steps and not (isinstance(power, Maneuver) and power.hours):
            found += _of_known(documents, user, known, power)
    return [*found, _STAND, _ESCAPE]


def abilities(documents: Documents, id: Id) -> list[str]:
    """What works just by being had is not among them."""
    user = documents.get(id, Combatant)

    def is_chosen(power: Power) -> bool:
        return not power.rules or any(e.on is Moment.USED or e.may for e in power.rules)

    chosen = (catalogue.title(e) for e in user.known if is_chosen(catalogue.power_of(e)))
    improvising = limits.improvising(user)
    return [*dict.fromkeys(chosen), *[improvising.name] * improvising.size]


def _of_weapon(documents: Documents, user: Combatant, weapon: Weapon) -> Iterator[Option]:
    """With and without each of the things that a class can spend on an attack."""

    def attack(draft: Draft, id: Id, targets: Sequence[Id], _: Template | None) -> None:
        use_on_targets.attack(draft, id, targets, weapon)

    def is_ready(spent: Sequence[UseLimit], _: Documents, user: Combatant) -> bool:
        return not user.ritual and all(each.left(user) for each in spent)

    extra, blitz = limits.extra_attacks(user), limits.blitz(user)
    for choice in product(*((None, each) if each.size else (None,) for each in (extra, blitz))):
        spent = [each for each in choice if each]
        yield Option(
            key=" ".join((weapon.id, *(each.key for each in spent))),
            name=weapon.name,
            use=attack,
            given={each.key: each in spent for each in (extra, blitz) if each.size},
            detail=f"with {' and '.join(each.name for each in spent)}" if spent else "",
            ready=partial(is_ready, spent),
            harms=True,
            reach=tiles(documents, _SIGHT) if weapon.ranged else 1,
            ranged=weapon.ranged,
            attacks=1 + tier(extra.size) if extra in spent else 1,
            price=len(spent),
            gang="attackers" if figures.is_minion(user) else "",
        )


def _of_known(
    documents: Documents, user: Combatant, known: Known, power: Power
) -> Iterator[Option]:
    limit, rounds = limits.of_known(user, known), catalogue.rounds_of(known)

    def use(draft: Draft, id: Id, targets: Sequence[Id], area: Template | None) -> None:
        draft.area = area
        if draft.get(id, Combatant).ritual:
            cast_or_maneuver.complete(draft, id, targets)
        elif isinstance(known, Magic):
            cast_or_maneuver.cast(draft, id, known, targets)
        else:
            cast_or_maneuver.maneuver(draft, id, known, targets)

    def is_ready(_: Documents, user: Combatant) -> bool:
        return user.ritual.known == known if user.ritual else not limit or limit.left(user) > 0

    reach, wide = _reach(documents, user, known, power), power.aim in (Aim.AREA, Aim.EITHER)
    several = sources.likely(power.targets, user, known) if power.aim is Aim.SEVERAL else 1
    option = Option(
        key=known.id,
        name=catalogue.title(known),
        use=use,
        given={"attackers": 1, "shape": Aim.ONE} if wide or figures.is_minion(user) else {},
        ready=is_ready,
        rules=sources.of_known(user, known).rules,
        harms=use_on_targets.harms(documents, power),
        reach=reach,
        ranged=reach > 1,
        targets=max(several, 1),
        rounds=rounds,
        price=int(bool(limit) or isinstance(known, Magic)),
        reads_statuses=power.helpless,
    )
    if power.aim is not Aim.AREA:
        yield option
    if wide:
        radius = tiles(documents, circles.row(_RADII, sources.likely(power.area, user, known)))
        given = {**option.given, "shape": Aim.AREA}
        yield replace(option, key=f"{known.id} area", given=given, area=(Shape.RADIUS, radius))


def _reach(documents: Documents, user: Combatant, known: Known, power: Power) -> int:
    if power.aim is Aim.SELF:
        return 0
    kinds = {step.weapon for step in power.steps if isinstance(step, r.Attack) and step.weapon}
    if kinds:
        art = isinstance(power, Maneuver) and power.discipline is Discipline.ART
        shoots = Wielding.ANY in kinds and not art and figures.weapons(documents, user)[0].ranged
        return tiles(documents, _SIGHT) if shoots or Wielding.RANGED in kinds else 1
    circle = sources.likely(power.range, user, known)
    return 1 if power.touch else tiles(documents, circles.row(_RANGES, circle))


_STAND = Option(
    key="stand",
    name="Stand up",
    use=lambda draft, id, *_: statuses.remove(draft, id, PRONE),
    ready=lambda _, user: user.status(PRONE),
    timing=Timing.FIRST,
    actions=0,
)
_ESCAPE = Option(
    key="escape",
    name="Escape",
    use=lambda draft, id, *_: actions.escape(draft, id),
    ready=lambda documents, user: figures.statuses_with(documents, user, Stat.ESCAPABLE),
    timing=Timing.SPARE,
)
