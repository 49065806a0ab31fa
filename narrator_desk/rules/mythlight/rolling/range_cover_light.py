"""Range, cover and light, and what they do to an attack.

The map proposes them. It is read with numpy, which is imported only once a token is on one.
"""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box, king_distance, straight_distance
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Standing
from narrator_desk.model.figures import Term
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.props import CoverGrade
from narrator_desk.model.wording import pluralised, signed
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.dark_sight import sees_in_the_dark
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.conditions import BLINDED
from narrator_desk.rules.mythlight.documents import Combatant, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Brightness, Cover, Switch
from narrator_desk.rules.mythlight.fight import fear_and_charm
from narrator_desk.rules.mythlight.followers import hooks as followers

UNSEEING = (Brightness.DARK, Brightness.BLINDING)


class Circumstances(Struct, frozen=True):
    distance: int = 0
    """In tiles, or 0 when nobody has measured."""
    cover: Cover = Cover.NONE
    own_light: Brightness = Brightness.VISIBLE
    target_light: Brightness = Brightness.VISIBLE
    crowded: bool = False
    """Whether a conscious enemy is next to the attacker."""
    in_sight: bool | None = None
    """None when there is no map to say."""
    shelter: str = ""
    """What gives the cover."""
    elsewhere: bool = False
    """Whether the target is on another map, to which nothing can be measured."""

    def penalty(self, documents: Documents) -> Term:
        penalties = edition_of(documents).cover_penalties
        return Term("cover", self._cover_label(), penalties.get(self.cover, 0))

    def with_cover_of_at_least(self, cover: Cover, shelter: str = "") -> "Circumstances":
        better = tuple(Cover).index(cover) > tuple(Cover).index(self.cover)
        return replace(self, cover=cover, shelter=shelter) if better else self

    def with_cover_raised(self, grades: int) -> "Circumstances":
        """No cover stays none."""
        if self.cover is Cover.NONE or not grades:
            return self
        better = tuple(Cover)[tuple(Cover).index(self.cover) :]
        return replace(self, cover=better[min(grades, len(better) - 1)])

    def advantage(
        self, documents: Documents, attacker: Combatant, target: Combatant
    ) -> tuple[Term, ...]:
        """Standing in Dark or Blinding light is being Blinded, which counts only once."""
        blind_attacker = self._is_blind(documents, attacker, self.own_light)
        blind_target = self._is_blind(documents, target, self.target_light)
        unseeing = blind_attacker or attacker.status(BLINDED)
        dark = self.target_light is Brightness.DARK and not unseeing
        dark = dark and not sees_in_the_dark(documents, attacker, self.distance)
        half = self.cover is Cover.HALF and not self.penalty(documents).amount
        return (
            Term("cover", self._cover_label(), -half),
            Term("crowded", "Enemy adjacent", -self.crowded),
            Term("blind attacker", "Attacker cannot see", -blind_attacker),
            Term("dark", "Target in the Dark", -dark),
            Term("blind target", "Target cannot see", +blind_target),
        )

    def out_of_reach(self, reach: int) -> str | None:
        if self.elsewhere:
            return "The target is on another map."
        if self.distance > reach:
            return f"{self.distance} tiles is beyond its range of {reach}."
        return "There is no line of sight." if self.in_sight is False else None

    def obstacle(self, reach: int) -> str | None:
        """Why the attack fails whatever the dice say."""
        covered = "The target is behind Full cover." if self.cover is Cover.FULL else None
        return self.out_of_reach(reach) or covered

    def in_brief(self, documents: Documents) -> list[str]:
        words = [pluralised(self.distance, "tile")]
        if not self.in_sight:
            return [*words, "out of sight"]
        if penalty := self.penalty(documents).amount:
            words.append(f"cover {signed(penalty)}")
        elif self.cover is not Cover.NONE:
            words.append(f"{self.cover} cover")
        return [*words, self.target_light.label] if self.target_light in UNSEEING else words

    def _is_blind(self, documents: Documents, creature: Combatant, light: Brightness) -> bool:
        if light is Brightness.DARK and sees_in_the_dark(documents, creature, self.distance):
            return False
        return light in UNSEEING and not creature.status(BLINDED)

    def _cover_label(self) -> str:
        return f"{self.cover.label} cover" + (f": {self.shelter}" if self.shelter else "")


def ask(
    draft: Draft, actor: Id, target: Id, area: Template | None, ranged: bool, aimed: bool = True
) -> Circumstances:
    seen = read(draft, actor, target, area)
    if seen.elsewhere and not draft.ask.whether("elsewhere", "In sight, on another map"):
        return seen
    distance = draft.ask.amount("distance", "Distance", seen.distance)
    cover = draft.ask.pick("cover", "Cover", Cover, seen.cover) if ranged else Cover.NONE
    own_light = draft.ask.pick("attacker light", "Attacker’s light", Brightness, seen.own_light)
    target_light = draft.ask.pick("target light", "Target’s light", Brightness, seen.target_light)
    crowded = ranged and aimed and draft.ask.whether("crowded", "Enemy adjacent", seen.crowded)
    blocked = seen.in_sight is False and not seen.elsewhere
    in_sight = not blocked or draft.ask.whether("in sight", "Line of sight")
    shelter = seen.shelter if cover is seen.cover else ""
    return Circumstances(distance, cover, own_light, target_light, crowded, in_sight, shelter)


def read(
    documents: Documents, actor: Id, target: Id, area: Template | None = None
) -> Circumstances:
    """What the map says, and the cover of any vehicle that the target alone is in."""
    found = _on_the_map(documents, actor, target, area)
    cover, shelter = followers.vehicle_cover(documents, actor, target)
    if cover is Cover.NONE:
        return found
    if cover is Cover.FULL and not area:
        found = replace(found, in_sight=False)
    return found.with_cover_of_at_least(cover, shelter)


def _on_the_map(
    documents: Documents, actor: Id, target: Id, area: Template | None
) -> Circumstances:
    """Range and sight run to an area's middle, not to each who is in it."""
    field = Battlefield.under(documents, actor)
    if not field or target not in field.creatures:
        elsewhere = field and places.token_of(documents, target)
        return Circumstances(in_sight=False, elsewhere=True) if elsewhere else Circumstances()
    from narrator_desk.grid.sight import sees
    from narrator_desk.model.map.line_of_fire import line_of_fire

    walls, own = field.map.sight_barriers(), field.creatures[actor].box
    cover_of = partial(_cover_of, documents, field.creatures[target])
    seen = line_of_fire(field, actor, target, cover_of)
    box_of = partial(followers.occupied_box, documents, field)
    held = box_of(actor)
    near = (box_of(each.id) for each in enemies(documents, field, actor, held.grown(1)))
    found = Circumstances(
        _apart(documents, field, actor, target),
        Cover(seen.cover.grade) if seen.cover else Cover.NONE,
        Brightness[seen.own_light.name],
        Brightness[seen.their_light.name],
        any(king_distance(held, box) <= 1 and sees(walls, held, box) for box in near),
        seen.in_sight,
        seen.cover.name if seen.cover else "",
    )
    if not area or (area.shape.is_aimed and area.origin == own):
        return replace(found, distance=0) if area else found
    distance, in_sight = straight_distance(own, area.origin), sees(walls, own, area.origin)
    return replace(found, distance=distance, in_sight=in_sight)


def distance(documents: Documents, actor: Id, target: Id) -> int:
    field = Battlefield.under(documents, actor)
    return _apart(documents, field, actor, target) if field and target in field.creatures else 0


def _apart(documents: Documents, field: Battlefield, *pair: Id) -> int:
    return straight_distance(*(followers.placed_body(documents, field, id).box for id in pair))


def light_on(documents: Documents, id: Id) -> Brightness:
    field = Battlefield.under(documents, id)
    if not field:
        return Brightness.VISIBLE
    from narrator_desk.model.map.illumination import illuminate

    return Brightness[illuminate(field).on(field.creatures[id].box).name]


def is_by_cover(documents: Documents, creature: Creature) -> bool:
    field = Battlefield.under(documents, creature.id)
    if not field:
        return False
    own = field.creatures[creature.id].box
    return any(king_distance(own, each.box) <= 1 for each in field.map.obstacles)


def enemies(
    documents: Documents, field: Battlefield, id: Id, area: Box | None = None
) -> list[PlacedCreature]:
    """Those who can act, are still fighting, and are not Charmed by its side.

    With an area, only those who are in it, or who ride.
    """
    own = field.creatures[id]
    return [
        placed
        for placed in field.creatures.values()
        if placed.member.side.opposes(own.member.side)
        and (not area or placed.token.link or placed.box.meets(area))
        and placed.member.standing is Standing.FIGHTING
        and not isinstance(placed.creature, Vehicle)
        and figures.can_act(documents, creature := documents.get(placed.id, Combatant))
        and not fear_and_charm.is_won_over(documents, creature, id)
    ]


def is_conscious(documents: Documents, placed: PlacedCreature) -> bool:
    return not figures.is_down(documents, documents.get(placed.id, Combatant))


def _cover_of(
    documents: Documents, target: PlacedCreature, placed: PlacedCreature
) -> CoverGrade | None:
    usual = CoverGrade.REINFORCED if is_conscious(documents, placed) else None
    if usual and modifiers.is_on(documents, placed.creature, Switch.HALF_COVER):
        usual = CoverGrade.HALF
    return followers.cover_given(documents, placed.id, target.id, usual)
