"""Range, cover and light, and what they do to an attack."""

from msgspec import Struct

from narrator_desk.model.draft import Draft
from narrator_desk.model.figures import Term
from narrator_desk.rules.mythlight.conditions import BLINDED
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.words import Cover, Light

_PARTIAL = {Cover.FLIMSY: -1, Cover.STURDY: -2, Cover.REINFORCED: -3}
UNSEEING = (Light.DARK, Light.BLINDING)


class Circumstances(Struct, frozen=True):
    distance: int = 0
    """In tiles, or 0 when nobody has measured."""
    cover: Cover = Cover.NONE
    attacker_light: Light = Light.VISIBLE
    target_light: Light = Light.VISIBLE
    crowded: bool = False
    """Whether a conscious enemy is next to the attacker."""

    def penalty(self) -> Term:
        return Term(f"{self.cover} cover", _PARTIAL.get(self.cover, 0))

    def advantage(self, attacker: Combatant, target: Combatant) -> tuple[Term, ...]:
        """Standing in Dark or Blinding light is being Blinded, which counts only once."""
        blind_attacker = self.attacker_light in UNSEEING and not attacker.status(BLINDED)
        blind_target = self.target_light in UNSEEING and not target.status(BLINDED)
        return (
            Term("Half cover", -(self.cover is Cover.HALF)),
            Term("Enemy adjacent", -self.crowded),
            Term("Attacker cannot see", -blind_attacker),
            Term("Target in the Dark", -(self.target_light is Light.DARK)),
            Term("Target cannot see", +blind_target),
        )

    def obstacle(self, reach: int) -> str | None:
        """Why the attack fails whatever the dice say."""
        if self.distance > reach:
            return f"{self.distance} tiles is beyond its range of {reach}."
        return "The target is behind Full cover." if self.cover is Cover.FULL else None


def ask(draft: Draft, ranged: bool) -> Circumstances:
    proposal = Circumstances()
    distance = draft.ask.amount("Distance", proposal.distance)
    cover = draft.ask.pick("Cover", tuple(Cover), proposal.cover) if ranged else Cover.NONE
    attacker_light = draft.ask.pick("Attacker’s light", tuple(Light), proposal.attacker_light)
    target_light = draft.ask.pick("Target’s light", tuple(Light), proposal.target_light)
    crowded = ranged and draft.ask.whether("Enemy adjacent", proposal.crowded)
    return Circumstances(distance, cover, attacker_light, target_light, crowded)
