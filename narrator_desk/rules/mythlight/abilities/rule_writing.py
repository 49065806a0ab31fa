"""What the rule form needs to know of Mythlight: its kinds of entry, and a dummy to try them on."""

from functools import partial

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import DealDamage, on
from narrator_desk.rules.engine.interface import Holder
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import (
    DamagePart,
    HeldEntry,
    Power,
    Spell,
    Weapon,
)
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.documents import BLANK_CAMPAIGN, Character, Npc
from narrator_desk.rules.mythlight.enums import Attribute, DamageType, Stat

_WEAPONS = (
    Weapon(name="Sword", serial="sword", damage=(DamagePart("4", DamageType.SLASH.value),)),
    Weapon(name="Bow", serial="bow", range=8, damage=(DamagePart("4", DamageType.SLASH.value),)),
)
_SPELLS = (Spell(name="Spark", rules=(on(Moment.USED, DealDamage("2 + spell_damage")),)),)
_ATTRIBUTES = dict.fromkeys(Attribute, 1)


def holder(entry: HeldEntry) -> Holder:
    held = Holder(partial(_give, entry), usable=isinstance(entry, Power))
    if not isinstance(entry, Power):
        return replace(held, wielded=True)
    held = replace(held, limited=bool(entry.uses))
    if not isinstance(entry, Spell):
        return held
    return replace(held, names=("upcast", "spell_level"), damage="2 + spell_damage + upcast")


def dummy(name: str, health: int, is_npc: bool) -> Creature:
    if is_npc:
        return Npc(name=name, health=health, pinned=True, weapons=_WEAPONS, spells=_SPELLS)
    made = Character(name=name, weapons=_WEAPONS, spells=_SPELLS, attributes=_ATTRIBUTES)
    more = health - figures.max_health(BLANK_CAMPAIGN, made).value
    return replace(made, caster=True, bonuses={Stat.HEALTH: more, Stat.MANA: 6})


def _give(entry: HeldEntry, draft: Draft, id: Id) -> None:
    """What has a slot is put on."""
    draft.put(equipment.equipped(draft.get(id, Character), entry))
