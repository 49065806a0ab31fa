"""What of the rule language Mythlight supports, and how its creatures are read."""

from collections.abc import Callable

from narrator_desk.grid.tiles import straight_distance
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.rule_language import moments
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import (
    AddToTrap,
    Adjust,
    Attack,
    Build,
    Check,
    DealDamage,
    Heal,
    LayTrap,
    Shift,
    Special,
)
from narrator_desk.rules.engine import interface, modifiers
from narrator_desk.rules.engine.dark_sight import sees_in_the_dark
from narrator_desk.rules.engine.interface import CreatureTest, Language
from narrator_desk.rules.mythlight import figures, grappling
from narrator_desk.rules.mythlight.abilities import (
    costs,
    counter_steps,
    forced_moves,
    forms,
    held_rules,
    rolled_steps,
    rule_writing,
    shared_traits,
    sizes,
    specials,
    traps,
)
from narrator_desk.rules.mythlight.conditions import BLINDED
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Brightness, Fact, Feat, PowerTag, Stat, Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import companions
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.item_enums import Aspect, Heft, WeaponKind
from narrator_desk.rules.mythlight.items import craft_specials, wielding
from narrator_desk.rules.mythlight.named_numbers import (
    NUMBERS,
)
from narrator_desk.rules.mythlight.rolling import range_cover_light


def _has_attacked(documents: Documents, creature: Creature) -> bool:
    fight = action_economy.fight_of(documents, creature.id)
    struck = bool(fight and fight.turn_states[creature.id].struck_with)
    return struck and not modifiers.is_on(documents, creature, Switch.FIRST_SCENE)


def _has_mana(_: Documents, creature: Creature) -> bool:
    return isinstance(creature, Character) and figures.has_mana(creature)


def _rides_companion(documents: Documents, creature: Creature) -> bool:
    mount = followers.moving_body(documents, creature.id)
    return mount.id != creature.id and _leader(documents, mount) == creature.id


def _is_unseeing(documents: Documents, creature: Creature) -> bool:
    light = range_cover_light.light_on(documents, creature.id)
    keen = light is Brightness.DARK and sees_in_the_dark(documents, creature)
    return bool(creature.status(BLINDED)) or (light in range_cover_light.UNSEEING and not keen)


def _resists_final_blows(_: Documents, creature: Creature) -> bool:
    return isinstance(creature, Combatant) and bool(figures.final_blows_resisted(creature))


def _is_past_its_turn(documents: Documents, creature: Creature) -> bool:
    fight = action_economy.fight_of(documents, creature.id)
    return bool(fight and any(each.creature == creature.id for each in fight.taken[:-1]))


def _leader(_: Documents, creature: Combatant) -> Id | None:
    bond = creature.companion if isinstance(creature, Npc) else None
    return bond.controller if bond else creature.summoner


def _is_unarmored(_: Documents, creature: Creature) -> bool:
    if isinstance(creature, Character):
        return not creature.armor.armor
    return isinstance(creature, Combatant) and not any(each.armor for each in creature.gear)


def _wears(heft: Heft) -> Callable[[Documents, Combatant], bool]:
    return lambda _, creature: wielding.armor_heft(creature) is heft


def _carries_light(documents: Documents, creature: Creature) -> bool:
    token = places.token_of(documents, creature.id)
    return bool(token and token.light)


def _scene(documents: Documents, creature: Combatant, scene: int) -> int:
    return 1 if modifiers.is_on(documents, creature, Switch.FIRST_SCENE) else scene


def _is_wet(documents: Documents, creature: Creature) -> bool:
    field = Battlefield.under(documents, creature.id)
    under = map(field.map.ground_at, field.creatures[creature.id].box.tiles()) if field else ()
    return bool(creature.status("tag:wet")) or not {Ground.WATER, Ground.DEEP_WATER}.isdisjoint(
        under
    )


def _attacked_last_scene(documents: Documents, creature: Creature) -> bool:
    fight = action_economy.fight_of(documents, creature.id)
    return bool(fight and fight.round - 1 in fight.turn_states[creature.id].attacked_in)


def _in_light(*lights: Brightness) -> Callable[[Documents, Creature], bool]:
    return lambda documents, creature: range_cover_light.light_on(documents, creature.id) in lights


def _settle(draft: Draft) -> None:
    forms.settle(draft)
    shared_traits.settle(draft)
    sizes.settle(draft)


_OF_AN_ATTACK = moments.ATTACK | moments.DAMAGE | moments.ROLL
_OF_A_POWER = _OF_AN_ATTACK | moments.CASTING | moments.HEALING | {Moment.WOULD_SPEND_USE}
_OF_A_POWER |= {Moment.WOULD_PAY_MANA, Moment.WOULD_SPEND_ACTION}
_OF_A_POWER |= {Moment.HAS_TARGETED, Moment.HAS_USED}
_FACT_MOMENTS = {
    **dict.fromkeys((Fact.SPELL, Fact.CANTRIP), _OF_A_POWER - {Moment.WOULD_SPEND_USE}),
    Fact.REST: moments.HEALING & moments.PASSIVE,
    Fact.TRAIT: _OF_A_POWER,
    Fact.ATTACK: _OF_AN_ATTACK | {Moment.HAS_TARGETED, Moment.HAS_USED},
    Fact.POTION: _OF_A_POWER,
    Fact.DRUNK: {Moment.WOULD_SPEND_ACTION},
    Fact.TRANSFORMATION: {Moment.TRANSFORMS},
    **dict.fromkeys((Fact.RANGED, Fact.WEAPON), _OF_AN_ATTACK | {Moment.HAS_TARGETED}),
    Fact.SECOND_LOADED: {Moment.HAS_TARGETED},
    Fact.INDIRECT: moments.DAMAGE,
    Fact.FREE_CAST: moments.CASTING,
    Fact.TAMING: moments.ROLL,
    Fact.DAMAGING: moments.CASTING,
    Fact.ARMOR_LOSS: {Moment.SPENDS_COUNTER},
    Fact.TRAP: {Moment.LAYS_TRAP},
    Fact.RETREAT: {Moment.MOVES},
    Fact.TRAIL: {Moment.MOVES},
    Fact.TO_BONDED: {Moment.MOVES},
    Fact.ARMOR_GAIN: {Moment.WOULD_GAIN_COUNTER},
    Fact.MIDNIGHT: moments.DAMAGE
    | {Moment.WOULD_BE_HIT, Moment.HITS, Moment.IS_HIT, Moment.WOULD_PASS, Moment.PASSES},
    Fact.CHECK: moments.ROLL,
    Fact.OWN_SCHOOL: moments.ROLL,
    **dict.fromkeys((Fact.BREWING, Fact.CRAFTING, Fact.WOODEN), moments.ROLL),
    **dict.fromkeys((Fact.RESISTING, Fact.AGAINST_A_CONDITION), moments.ROLL),
    Fact.FIREARM: _OF_AN_ATTACK | {Moment.RELOADS},
    Fact.FEAR: moments.ROLL,
}
_THROWN = *moments.ROLL, Moment.WOULD_BE_HIT, Moment.HITS, Moment.IS_HIT
_OF_ATTACKS = (
    Stat.ACCURACY,
    Stat.DAMAGE,
    Stat.ATTACK_ADVANTAGE,
    Stat.RANGE,
    Stat.MIDNIGHT,
    Switch.IGNORES_COVER,
    Switch.SURE_HIT,
    Switch.PLAIN_MIDNIGHT,
    Switch.ADDS_TRAIT_COSTS,
    Switch.UNLIMITED_ATTACKS,
    Switch.NO_ATTACKS,
    Switch.NO_WEAPON_ATTACKS,
    Stat.ACTION_COST,
    Stat.IMPROVISED_ACCURACY,
    Stat.MORE_TARGETS,
    Stat.MIDNIGHT_DAMAGE,
    Switch.FULL_OFF_HAND,
)
_OF_CHECKS = Stat.CHECKS, Stat.CHECK_ADVANTAGE, Switch.KNOWS_RECIPE, Switch.SURE_CRAFTING, *Feat
_OF_CASTING = (
    Stat.MANA_COST,
    Stat.FREE_UPCAST,
    Stat.CHAIN,
    Switch.NO_SPELLS,
    Switch.NO_UPCAST,
    Switch.AS_CANTRIP,
)
_UNKNOWN_TO = dict.fromkeys(
    (Fact.ATTACK, Fact.MELEE, Fact.RANGED, Fact.WEAPON, Fact.UNARMED, Fact.OPPORTUNITY), _OF_CHECKS
)

_OF_FEATS = Stat.FEAT_POINTS, Stat.IMPROVISED_ACCURACY
LANGUAGE = Language(
    moments=set(Moment) - {Moment.WOULD_TAKE_CRITICAL},
    state=held_rules.state,
    sources=held_rules.sources,
    names={name: label for name, (label, _) in NUMBERS.items()},
    number=lambda documents, creature, name: NUMBERS[name][1](documents, creature),
    can_act=figures.can_act,
    is_out=figures.is_out,
    limits=costs.limits,
    opposed_figures={
        **dict.fromkeys(_OF_ATTACKS, Moment.ATTACKS),
        **dict.fromkeys((Stat.ARMOR, Stat.EXPOSURE, Switch.UNTARGETABLE), Moment.IS_ATTACKED),
        **dict.fromkeys(_OF_CASTING, Moment.CASTS),
        **dict.fromkeys((Stat.MORE_RESULTS, Switch.PICKS_RESULTS), Moment.TRANSFORMS),
        **dict.fromkeys(_OF_CHECKS, Moment.WOULD_FAIL),
        Stat.DURABILITY: Moment.LAYS_TRAP,
        Switch.IN_HALF_COVER: Moment.IS_ATTACKED,
        Stat.FREE_RELOADS: Moment.RELOADS,
    },
    switches=tuple(Switch),
    unread_figures=lambda documents: () if edition_of(documents).has_feats else _OF_FEATS,
    building_figures=(Stat.TRAIT_POINTS, Stat.FEAT_POINTS),
    happening_names=rolled_steps.NUMBERS,
    named_at={
        **dict.fromkeys((*rolled_steps.OF_A_CAST, "spell_harm"), moments.CASTING),
        **dict.fromkeys(("margin", "total", "best_two", "grace_spent"), _THROWN),
        "guard_lost": (Moment.DEALS_DAMAGE, Moment.TAKES_DAMAGE),
        "health_lost": (Moment.DEALS_DAMAGE, Moment.TAKES_DAMAGE, Moment.LOSES_HEALTH),
        **dict.fromkeys(("attack_bonus", "base_damage"), (Moment.HITS, Moment.WOULD_DEAL_DAMAGE)),
        "multiplier": moments.DAMAGE_ON_ITS_WAY,
        "spell_level": {*moments.CASTING, Moment.WOULD_PAY_MANA},
        "accuracy_given": moments.CONDITION,
        "stride": (Moment.MOVES,),
        "minutes": (Moment.RESTS, Moment.SLEEPS),
        **dict.fromkeys(("tier", "aspects", *(f"{e.value}_parts" for e in Aspect)), moments.ROLL),
        "entry_range": (Moment.HAS_TARGETED,),
        "excess": (Moment.HEALS, Moment.IS_HEALED),
    },
    facts={
        **{
            e: interface.Fact(e.label, _FACT_MOMENTS.get(e, _OF_AN_ATTACK), _UNKNOWN_TO.get(e, ()))
            for e in Fact
        },
        **{each: interface.Fact(each.label, _OF_A_POWER) for each in PowerTag},
        **{each: interface.Fact(f"a check of {each}", moments.ROLL) for each in Feat},
    },
    tests={
        "unarmored": CreatureTest("unarmored", _is_unarmored),
        "dead": CreatureTest("dead", figures.is_out),
        "hardy": CreatureTest("one who withstands Final Blows", _resists_final_blows),
        "machine": CreatureTest("a machine", lambda _, own: craft_specials.is_machine(own)),
        "shield": CreatureTest("carrying a shield", wielding.has_shield),
        "single weapon": CreatureTest(
            "wielding a single one-handed weapon", wielding.has_single_weapon
        ),
        "dual wielding": CreatureTest("dual wielding", wielding.is_dual_wielding),
        **{f"{e.value} armor": CreatureTest(f"in {e} armor", _wears(e)) for e in Heft},
        "carrying light": CreatureTest("carrying a light", _carries_light),
        "dim light": CreatureTest(
            "in dim light or the dark", _in_light(Brightness.DIM, Brightness.DARK)
        ),
        "unseeing": CreatureTest("unable to see", _is_unseeing),
        "by cover": CreatureTest("next to a cover object", range_cover_light.is_by_cover),
        "grappling": CreatureTest("holding someone in a grapple", grappling.is_holding),
        "grappled": CreatureTest("on either side of a grapple", grappling.is_locked),
        "caster": CreatureTest("one who has Mana", _has_mana),
        "riding": CreatureTest("riding a companion", _rides_companion),
        "has attacked": CreatureTest("past the first attack of this fight", _has_attacked),
        "past its turn": CreatureTest("past the turn of this scene", _is_past_its_turn),
        "wet": CreatureTest("Wet or standing in water", _is_wet),
        "attacked last scene": CreatureTest("one who attacked last scene", _attacked_last_scene),
        "dark": CreatureTest("in the dark", _in_light(Brightness.DARK)),
    },
    steps={
        Attack: rolled_steps.attack,
        Adjust: counter_steps.adjust,
        Check: rolled_steps.check,
        DealDamage: rolled_steps.deal_damage,
        Heal: rolled_steps.heal,
        Shift: forced_moves.shift,
        LayTrap: traps.lay,
        Build: companions.build,
        AddToTrap: traps.add_to,
        Special: specials.play,
    },
    specials=specials.WORDS,
    feats={each: each.label for each in Feat},
    weapons={each: each.label for each in WeaponKind},
    holder=rule_writing.holder,
    dummy=rule_writing.dummy,
    leader=_leader,
    settle=_settle,
    round=_scene,
    distance=straight_distance,
)
