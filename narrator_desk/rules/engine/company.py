"""Who is there for rules to reach: their sides, their distances, and whose rules reach out."""

from collections import defaultdict
from collections.abc import Mapping

from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.tiles import Box, straight_distance
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Condition
from narrator_desk.model.encounters import Encounter, Side, Standing, running_fight
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.rule_language import phrases
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.rules.engine.rule_index import Lasting, RuleIndex, Trigger, index_of
from narrator_desk.rules.registry import system_of


class Company:
    """Those in the running fight, or else the party. It is never changed, only replaced."""

    def __init__(
        self, roster: object, sides: Mapping[Id, Side], reaching: Mapping[Id, RuleIndex]
    ) -> None:
        self.roster, self.sides, self.reaching = roster, sides, reaching
        self.auras: dict[str, list[tuple[Id, Lasting]]] = defaultdict(list)
        self.watches: dict[Moment, list[tuple[Id, Trigger]]] = defaultdict(list)
        for id in (each for each in sides if each in reaching) if reaching else ():
            for subject, steps in reaching[id].auras.items():
                self.auras[subject] += [(id, each) for each in steps]
            for moment, triggers in reaching[id].watches.items():
                self.watches[moment] += [(id, each) for each in triggers]


def company(documents: Documents) -> Company:
    """Every figure asks, so only the creatures that have changed are looked at again."""
    known: Company | None = documents.derived.get(Company)
    if known and not documents.touched:
        return known
    if not known and isinstance(documents, Draft):
        known = company(documents.base)
        documents.derived = {**documents.base.derived}
        documents.derived[Battlefield] = dict(documents.derived[Battlefield])
    touched, documents.touched = documents.touched, set()
    found, fields = _updated(documents, known, touched), documents.derived.get(Battlefield)
    unmoved = (
        known and fields and found.sides is known.sides and _unmoved(documents, fields, touched)
    )
    kept: dict[type, object] = {
        kind: documents.derived[kind] for kind in (Battlefield, Box) if kind in documents.derived
    }
    documents.derived = {Company: found, Battlefield: {}, **(kept if unmoved else {})}
    return found


def is_too_far(documents: Documents, owner: Id, id: Id, reach: phrases.Group) -> bool:
    """A quick way to rule out most of a crowd. It can say no of one who is too far after all."""
    if not isinstance(reach.within, int) or reach.around is not Who.SELF:
        return False
    tiles = _corners(documents)
    if owner not in tiles or id not in tiles:
        return False
    (x, y, side), (u, v, other_side) = tiles[owner], tiles[id]
    return max(abs(x - u), abs(y - v)) >= reach.within + max(side, other_side)


def side_of(documents: Documents, id: Id) -> Side:
    if side := company(documents).sides.get(id):
        return side
    creature = documents.find(id, Creature)
    return places.side_of(documents, creature) if creature else Side.ENEMY


def distance(documents: Documents, one: Id, other: Id) -> int | None:
    """None when no map says."""
    if one == other:
        return 0
    field = _field_under(documents, one)
    if field and other in field.creatures:
        boxes = field.creatures[one].box, field.creatures[other].box
        return system_of(documents).language.distance(*boxes)
    return FAR if field and _field_under(documents, other) else None


FAR = 10_000
"""The distance to someone on another map."""


def is_walled_off(documents: Documents, one: Id, other: Id) -> bool:
    """Walls and shut doors stop an aura or a burst, as they stop any area."""
    field = _field_under(documents, one) if one != other else None
    if not field or other not in field.creatures:
        return False
    from narrator_desk.grid.sight import sees  # Keeps numpy out of loading.

    return not sees(
        field.map.sight_barriers(), field.creatures[one].box, field.creatures[other].box
    )


def is_behind(documents: Documents, one: Id, front: Id, other: Id) -> bool:
    """Whether the line from one through the creature in front goes on to meet the other."""
    field = _field_under(documents, one)
    if other in (one, front) or not (field and {front, other} <= field.creatures.keys()):
        return other not in (one, front) and not field
    own, near, far = (field.creatures[id].box for id in (one, front, other))
    apart = straight_distance(own, far)
    line = Template.aimed(Shape.LINE, own, apart + 1, near.centre).tiles()
    return apart > straight_distance(own, near) and not line.isdisjoint(far.tiles())


def neighbours(documents: Documents, id: Id) -> list[Id]:
    """Everyone on a creature's map, whether or not they are in the fight."""
    field = _field_under(documents, id)
    return list(field.creatures) if field else []


def _corners(documents: Documents) -> dict[Id, tuple[int, int, int]]:
    """Where each of the company stands, and its longer side."""
    sides = company(documents).sides
    if Box not in documents.derived:
        fields = ((id, _field_under(documents, id)) for id in sides)
        boxes = ((id, field.creatures[id].box) for id, field in fields if field)
        documents.derived[Box] = {id: (*box[:2], max(box[2:])) for id, box in boxes}
    corners: dict[Id, tuple[int, int, int]] = documents.derived[Box]
    return corners


def _unmoved(
    documents: Documents, fields: Mapping[Id, Battlefield | None], touched: set[Id]
) -> bool:
    """Whether only wounds and the like have changed, which is so of nearly every step of a turn."""
    for id in touched:
        now, field = documents.lookup(id), fields.get(id)
        if isinstance(now, Creature) and field:
            was = field.creatures[id].creature
            if (now.footprint, now.presence) != (was.footprint, was.presence):
                return False
        elif isinstance(now, Creature):
            if places.token_of(documents, id):
                return False
        elif isinstance(now, Encounter) and now is running_fight(documents):
            if now.is_off_the_map == any(fields.values()):
                return False
        else:
            return False
    return True


def _field_under(documents: Documents, id: Id) -> Battlefield | None:
    """Good only for where they stand: its creatures may be as they were some steps ago."""
    sides = company(documents).sides
    fields: dict[Id, Battlefield | None] = documents.derived[Battlefield]
    if not fields:
        fields.update(dict.fromkeys(sides.keys() - places.all_tokens(documents)))
    if id not in fields:
        field = fields[id] = Battlefield.under(documents, id)
        fields.update(dict.fromkeys(field.creatures if field else (), field))
    return fields[id]


def _updated(documents: Documents, known: Company | None, touched: set[Id]) -> Company:
    fight = running_fight(documents)
    roster = fight.roster if fight else [each.id for each in party(documents)]
    if known and known.roster == roster and not _rewrites_a_condition(documents, known, touched):
        sides, reaching, stale = known.sides, known.reaching, touched & known.sides.keys()
    else:
        members = (m for m in fight.roster if m.standing is Standing.FIGHTING) if fight else ()
        sides = {each.creature: each.side for each in members}
        sides = sides if fight else {each.id: Side.PARTY for each in party(documents)}
        known, reaching, stale = None, {}, set(sides)
    for id in stale:
        creature = documents.find(id, Creature)
        index = creature and index_of(documents, creature)
        if index and (index.auras or index.watches):
            if reaching.get(id) is not index:
                known, reaching = None, {**reaching, id: index}
        elif id in reaching:
            known, reaching = None, {other: each for other, each in reaching.items() if other != id}
    return known or Company(roster, sides, reaching)


def _rewrites_a_condition(documents: Documents, known: Company, touched: set[Id]) -> bool:
    others = touched - known.sides.keys()
    return any(isinstance(documents.lookup(id), Condition | None) for id in others)
