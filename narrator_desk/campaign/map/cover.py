"""Wearing down an object that gives cover."""

from narrator_desk.campaign.map import editing
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Narrated, Noted, ref
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of


def damage(draft: Draft, map: Id, obstacle: Id, actor: Id | None = None) -> None:
    """By a creature's attack or, with no actor, by an amount that the narrator gives."""
    found = (each for each in draft.get(map, BattleMap).obstacles if each.id == obstacle)
    cover = next(found, None)
    if not cover or cover.durability is None:
        raise Refusal("That cover has no durability to lose.")
    if actor:
        amount = system_of(draft).maps.attack_cover(draft, actor)
        draft.tell(Narrated(ref(draft.get(actor, Creature)), f"strikes {cover.name}"))
    else:
        amount = draft.ask.amount("damage", "Damage", 1)
    left = cover.durability - amount
    editing.damage_cover(draft, map, obstacle, amount)
    fate = f": Durability {cover.durability} → {left}" if left > 0 else ", and is destroyed"
    draft.tell(Noted(f"{cover.name} takes {amount} damage{fate}."))
