"""What the rule form needs to know of Mythlight: its kinds of entry, and a dummy to try them on."""

from functools import partial

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import DealDamage, Motion, Shift, on
from narrator_desk.rules.engine.interface import Holder
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import (
    DamagePart,
    HeldEntry,
    Power,
    Spell,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.documents import Character, Npc
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Attribute, Proficiency, Stat

_WEAPONS = tuple(
    Weapon(name=name, serial=name, range=tiles, stated_attack=1, damage=(DamagePart("4", type),))
    for name, tiles, type in (("Sword", 1, "slash"), ("Bow", 8, "puncture"))
)
_SPELLS = (Spell(name="Spark", level=1, rules=(on(Moment.USED, DealDamage("2 + spell_damage")),)),)
_TRAITS = tuple(
    Trait(name=name, serial=name, range=5, uses=3, sure=True, rules=(on(Moment.USED, step),))
    for name, step in {
        "Shove": Shift(Motion.PUSH, 3),
        "Lunge": Shift(Motion.DASH, 2, to="self"),
    }.items()
)
_ATTRIBUTES, _TRAINED = dict.fromkeys(Attribute, 1), dict.fromkeys(Proficiency, 1)


def holder(entry: HeldEntry) -> Holder:
    held = Holder(partial(_give, entry), usable=isinstance(entry, Power))
    if not isinstance(entry, Power):
        return replace(held, wielded=True, reacts=False)
    held = replace(held, limited=bool(entry.uses), toggles=True, reacts=entry.reacts)
    if not isinstance(entry, Spell):
        return held
    return replace(held, names=("upcast", "spell_level"), damage="2 + spell_damage + upcast")


def dummy(documents: Documents, name: str, health: int, is_npc: bool) -> Creature:
    if is_npc:
        return Npc(
            name=name,
            health=health,
            pinned=True,
            armor=5,
            weapons=_WEAPONS,
            spells=_SPELLS,
            traits=_TRAITS,
        )
    made = Character(
        name=name, weapons=_WEAPONS, spells=_SPELLS, traits=_TRAITS, attributes=_ATTRIBUTES
    )
    made = replace(made, edition=edition_of(documents).key)
    more = health - figures.max_health(documents, made).value
    return replace(
        made, caster=True, proficiencies=_TRAINED, bonuses={Stat.HEALTH: more, Stat.MANA: 6}
    )


def _give(entry: HeldEntry, draft: Draft, id: Id) -> None:
    """What has a slot is put on."""
    draft.put(equipment.equipped(draft.get(id, Character), entry))
