"""Growing: levels, and magic learned and forgotten."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import catalogue, sources, spell_design
from narrator_desk.rules.simple_attack.abilities.power_types import ELEMENT, Maneuver, Spell
from narrator_desk.rules.simple_attack.characters import classes
from narrator_desk.rules.simple_attack.constants import MAX_LEVEL, tier
from narrator_desk.rules.simple_attack.documents import (
    Combatant,
    Defense,
    Known,
    Magic,
    Npc,
    Training,
    Weapon,
)
from narrator_desk.rules.simple_attack.enums import Class, Discipline, Element
from narrator_desk.rules.simple_attack.house_rules import MARTIAL_WORLD

DAYS_OF_TRAINING = 7


def choose_magic(draft: Draft, caster: Combatant, likely: str = "") -> Magic:
    """Ask for any listed magic within a caster's reach, or an idea of the player's own."""
    return choose_among(draft, lambda s: classes.circle(caster.levels, s.school, s.ritual), likely)


def choose_among(draft: Draft, reach: Callable[[Spell], int], likely: str = "") -> Magic:
    listed = {
        each.name: key for key, each in catalogue.SPELLS.items() if reach(each) >= each.lowest
    }
    key = draft.ask.choose("magic", "Magic", listed | {"An idea of their own": ""}, likely or None)
    if not (spell := catalogue.SPELLS.get(key)):
        return spell_design.ask_for_idea(draft)
    highest = min(reach(spell), spell.highest)
    circle = draft.ask.amount("circle", "Circle", highest, spell.lowest, highest)
    options = system_of(draft).all_damage_types(draft)
    element = draft.ask.choose("element", "Element", options) if ELEMENT in spell.name else ""
    return Magic(key, circle, element)


def likely_magic(creature: Combatant) -> Magic:
    """The first listed magic that it can cast and does not know."""
    for magic in magic_on_offer(creature):
        spell = catalogue.spell_of(magic)
        reach = classes.circle(creature.levels, spell.school, spell.ritual)
        if reach >= spell.lowest and not knows(creature, magic):
            return magic
    return Magic("cure")


def magic_on_offer(creature: Combatant) -> list[Magic]:
    """Each listed magic, at the highest circle within reach, or else at its lowest."""
    return [magic_for(creature, key) for key in catalogue.SPELLS]


def magic_for(creature: Combatant, key: str) -> Magic:
    spell = catalogue.SPELLS[key]
    reach = classes.circle(creature.levels, spell.school, spell.ritual)
    circle = min(max(reach, spell.lowest), spell.highest)
    return Magic(key, circle, Element.FIRE if ELEMENT in spell.name else "")


def maneuvers_on_offer(creature: Combatant) -> list[Training]:
    """The listed ones, from the lowest tier."""
    keys = sorted(catalogue.MANEUVERS, key=lambda key: catalogue.MANEUVERS[key].tier)
    return [training_for(creature, key) for key in keys]


def training_for(creature: Combatant, key: str) -> Training:
    """It is off-class unless a class teaches its discipline. A beast is born with it."""
    born = isinstance(creature, Npc) and not creature.levels
    taught = classes.TEACHES[catalogue.MANEUVERS[key].discipline] in creature.levels
    return Training(key, off_class=not (born or taught))


def why_out_of_reach(documents: Documents, creature: Combatant, known: Known) -> str:
    """Why it is out of a creature's reach, if it is. A beast with no class is born with it."""
    if isinstance(creature, Npc) and not creature.levels:
        return ""
    if isinstance(known, Training):
        needed = tier_needed(documents, catalogue.maneuver_of(known))
        reached = needed <= tier(sources.level_in(creature, known))
        return "" if reached else f"{catalogue.title(known)} needs tier {needed}."
    spell = catalogue.spell_of(known)
    if not spell.lowest <= known.circle <= spell.highest:
        return f"There is no {catalogue.title(known)} on the list."
    reach = classes.circle(creature.levels, spell.school, spell.ritual)
    if known.circle <= reach or known.dose or known.backstory:
        return ""
    kind = f"{spell.school} {'rituals' if spell.ritual else 'spells'}"
    return f"{creature.name} reaches only circle {reach} in {kind}."


def flag_reach(draft: Draft, creature: Combatant, known: Known) -> None:
    if reason := why_out_of_reach(draft, creature, known):
        draft.flag(reason)


def knows(creature: Combatant, magic: Magic) -> bool:
    return any(catalogue.title(each) == catalogue.title(magic) for each in creature.magic)


def learn(draft: Draft, id: Id, magic: Magic) -> None:
    """Learning lowers the maximum hp, but knocks nobody out."""
    before = draft.get(id, Combatant)
    if knows(before, magic):
        raise Refusal(f"{before.name} already knows {catalogue.title(magic)}.")
    after = replace(before, magic=(*before.magic, magic))
    if figures.hp(draft, before) and not figures.hp(draft, after):
        after = replace(after, wounds=after.wounds - 1)
    draft.put(after)
    draft.narrate(after, f"learns {catalogue.title(magic)}")


def forget(draft: Draft, id: Id, forgotten: Sequence[Magic]) -> None:
    creature = draft.get(id, Combatant)
    draft.put(replace(creature, magic=tuple(m for m in creature.magic if m not in forgotten)))
    for magic in forgotten:
        draft.narrate(creature, f"forgets {catalogue.title(magic)}")


def magic_kept(creature: Combatant) -> int:
    """How much learned magic outlasts a long gap."""
    return figures.level(creature) * (2 if creature.spellbook else 1)


def design_magic(draft: Draft, id: Id) -> None:
    """Work out the circle of an idea, and offer to put it on the sheet."""
    magic, creature = spell_design.ask_for_idea(draft), draft.get(id, Combatant)
    flag_reach(draft, creature, magic)
    if draft.ask.whether("learn", f"{creature.name} learns it"):
        learn(draft, id, magic)


def tier_needed(documents: Documents, maneuver: Maneuver) -> int:
    return max(maneuver.tier - MARTIAL_WORLD.value(documents), 1)


def maneuvers_owed(creature: Combatant, discipline: Discipline) -> int:
    """How many more its class allows."""
    by_class = (catalogue.maneuver_of(each) for each in creature.maneuvers if not each.off_class)
    known = sum(each.discipline is discipline for each in by_class)
    return classes.maneuvers_due(creature.levels, discipline) - known


def level_up(draft: Draft, id: Id) -> None:
    """Add a class level, and ask for whatever it brings."""
    before = draft.get(id, Combatant)
    if figures.level(before) >= MAX_LEVEL:
        raise Refusal(f"{before.name} is at level {MAX_LEVEL}, the highest.")
    chosen = draft.ask.pick("class", "Class", Class, next(iter(before.levels), Class.SOLDIER))
    after = replace(before, levels={**before.levels, chosen: before.levels.get(chosen, 0) + 1})
    question = "Roll 1d6 + 6 for hp instead of taking 9"
    if not before.levels and draft.ask.whether("roll hp", question):
        after = replace(after, first_hp=6 + draft.ask.dice("first hp", "First hp", 1).values[0])
    after = draft.put(_with_maneuvers(draft, _with_defense(draft, _with_favored(draft, after))))
    hp = pluralised(figures.full_hp(draft, after), "hit point")
    draft.narrate(after, f"is now {classes.levels_text(after.levels)}, with {hp}")
    had = classes.abilities(before.levels)
    if gains := [each for each in classes.abilities(after.levels) if each not in had]:
        draft.narrate(after, f"now has {', '.join(gains)}")


def lacks_favored_weapon(creature: Combatant) -> bool:
    soldier = creature.levels.get(Class.SOLDIER)
    return bool(soldier) and not any(weapon.favored for weapon in creature.weapons)


def _with_favored(draft: Draft, creature: Combatant) -> Combatant:
    if not lacks_favored_weapon(creature):
        return creature
    held = numbered_names((each.name, each.id) for each in creature.weapons if each.damage)
    if held and (id := draft.ask.choose("favored", "Favored weapon", held | {"A new one": ""})):
        weapons = (replace(each, favored=each.id == id) for each in creature.weapons)
        return replace(creature, weapons=tuple(weapons))
    name = draft.ask.words("favored name", "Favored weapon", "Sword").strip() or "Sword"
    return replace(creature, weapons=(*creature.weapons, Weapon(name=name, favored=True)))


def _with_defense(draft: Draft, creature: Combatant) -> Combatant:
    if sum(not each.strong for each in creature.defenses) >= figures.weak_defenses_due(creature):
        return creature
    name = draft.ask.words("defense", "New Weak Defense against").strip()
    return replace(creature, defenses=(*creature.defenses, Defense(name))) if name else creature


def _with_maneuvers(draft: Draft, creature: Combatant) -> Combatant:
    for discipline, teacher in classes.TEACHES.items():
        if maneuvers_owed(creature, discipline) > 0:
            key = _choose_maneuver(draft, creature, discipline, tier(creature.levels[teacher]))
            learned = (Training(key, choice=_choose_for(draft, creature, key)),) if key else ()
            creature = replace(creature, maneuvers=creature.maneuvers + learned)
    return creature


def _choose_for(draft: Draft, creature: Combatant, key: str) -> str:
    what, skills = catalogue.MANEUVERS[key].choice, [each.name for each in creature.skills]
    return draft.ask.words("choice", f"Which {what}", "", skills) if what else ""


def _choose_maneuver(draft: Draft, creature: Combatant, discipline: Discipline, top: int) -> str:
    left = unlearned(creature, discipline).items()
    tiers = {key: needed for key, each in left if (needed := tier_needed(draft, each)) <= top}
    options = {f"{name} · tier {tiers[key]}": key for name, key in catalogue.options(tiers).items()}
    key = draft.ask.choose(discipline, f"New {discipline}", {"Choose later": "", **options})
    if maneuver := catalogue.MANEUVERS.get(key):
        draft.narrate(creature, f"learns {maneuver.name}. {maneuver.text}".rstrip(". "))
    return key


def unlearned(creature: Combatant, discipline: Discipline) -> dict[str, Maneuver]:
    known = [catalogue.maneuver_of(each) for each in creature.maneuvers]
    listed = catalogue.MANEUVERS.items()
    return {key: m for key, m in listed if m.discipline is discipline and m not in known}
