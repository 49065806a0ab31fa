"""What a character wears and carries, and the limits that the rulebook sets on both."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.creature_chips import Chip, Tone
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.mythlight import catalogue_copies, figures, outcomes
from narrator_desk.rules.mythlight.catalogue_entries import CatalogueEntry, Gear
from narrator_desk.rules.mythlight.constants import WORN
from narrator_desk.rules.mythlight.documents import Character, Combatant, Vehicle
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Feat, Proficiency, Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import hooks as followers

_BURDENS = (
    ("", "Within the limit of Level + Might + Brawn."),
    ("Encumbered", "Movement is halved."),
    ("Overloaded", "Movement is halved, and Body and Skill checks have Disadvantage."),
    ("Crushed", "No Movement, Disadvantage on all checks, and 1 damage every 10 minutes."),
)
CRUSHED = 3


def load_text(documents: Documents, character: Character) -> Chip:
    """Such as `Load 9 of 6, Encumbered`."""
    limit = figures.encumbrance_limit(documents, character)
    over = figures.overload(documents, character)
    name, meaning = _BURDENS[over]
    text = f"Load {figures.load(character)} of {limit.value}" + f", {name}" * bool(name)
    return Chip(text, Tone.BAD if over else Tone.PLAIN, f"{meaning}\n{limit.explain()}")


def overloaded(documents: Documents, character: Character) -> list[str]:
    over = figures.overload(documents, character)
    return [f"{character.name}: {load_text(documents, character).text}."] if over else []


def cargo(documents: Documents, vehicle: Vehicle) -> Chip:
    """What it holds, with what its occupants carry."""
    weight = sum(map(figures.load, (vehicle, *followers.riders(documents, vehicle))))
    tone = Tone.BAD if weight > vehicle.capacity else Tone.PLAIN
    hint = "Its cargo, and its occupants’ loads."
    return Chip(f"Load {weight} of {vehicle.capacity}", tone, hint)


def suffer_overload(draft: Draft, id: Id, minutes: int) -> None:
    """Time spent under more than three times the limit."""
    if figures.overload(draft, draft.get(id, Combatant)) == CRUSHED and minutes >= 10:
        outcomes.hurt(draft, id, [Damage(minutes // 10)], cause="encumbrance")


def wear(draft: Draft, id: Id, gear: Gear) -> None:
    """Put on what was carried. Whatever was in that slot is carried instead, unless it stays on."""
    action_economy.spend(draft, id)
    character = draft.get(id, Character)
    draft.narrate(character, f"puts on {gear.name}")
    old: Gear = getattr(character, WORN[gear.sort])
    question = f"Keep {old.name or 'the other'} on as well"
    if (old.name or old.armor) and draft.ask.whether("keep", question):
        character = replace(character, worn_too=(*character.worn_too, gear.serial))
    else:
        carried = list(character.gear)
        carried.remove(gear)
        character = wearing(replace(character, gear=tuple(carried)), gear)
    draft.flag(*_armor_problems(draft, draft.put(character)))


def take_off(draft: Draft, id: Id, gear: Gear) -> None:
    """A second piece goes back to being carried."""
    action_economy.spend(draft, id)
    character = draft.get(id, Character)
    left = tuple(each for each in character.worn_too if each != gear.serial)
    draft.narrate(draft.put(replace(character, worn_too=left)), f"takes off {gear.name}")


def equipped(character: Character, entry: CatalogueEntry) -> Character:
    """With a copy of the entry, which is worn if it has a slot."""
    if isinstance(entry, Gear) and entry.sort in WORN:
        return wearing(character, catalogue_copies.copy_of(entry))
    return catalogue_copies.with_added(character, entry)


def wearing(character: Character, gear: Gear) -> Character:
    slot = WORN[gear.sort]
    old: Gear = getattr(character, slot)
    spare = (replace(old, sort=gear.sort),) if old.name or old.armor else ()
    character = replace(character, gear=character.gear + spare, **{slot: gear})
    return catalogue_copies.with_serials(character)


def problems(documents: Documents, character: Character) -> list[str]:
    """What is against the rules in its armor and its proficiencies."""
    trains = edition_of(documents).has_feats
    untrained = _proficiency_problems(documents, character) if trains else ()
    return [*_armor_problems(documents, character), *untrained]


def proficiency_caps(documents: Documents, character: Character) -> Iterator[tuple[Feat, int, int]]:
    """Each feat that caps proficiencies, the points under it, and its total."""
    rested, trained = replace(character, statuses=()), character.proficiencies
    melee = sum(points for kind, points in trained.items() if kind.endswith("melee"))
    for feat, points in (Feat.MIGHT, melee), (Feat.FINESSE, sum(trained.values()) - melee):
        yield feat, points, max(figures.feat(documents, rested, feat).value, 0)


def _armor_problems(documents: Documents, character: Character) -> Iterator[str]:
    fortitude = figures.feat(documents, character, Feat.FORTITUDE).value
    for gear in character.worn():
        if gear.fortitude > max(fortitude, 0):
            yield f"{gear.name or 'What is worn'} needs Fortitude {gear.fortitude}."
    edition = edition_of(documents, character)
    for sort, gear in zip(WORN, character.in_slots(), strict=True):
        if (gear.name or gear.armor) and sort not in edition.slots:
            yield f"The {edition.key} edition has no {sort} slot."
    barred = [each for each in (character.armor, character.artifact) if each.armor or each.rules]
    for term in modifiers.terms(documents, character, Switch.NO_ARMOR) if barred else ():
        yield f"{term.label} rules out {barred[0].name or 'armor'}."
    for gear in character.second_pieces():
        yield f"{gear.name} is a second piece in the {gear.sort} slot, which takes a trait."


def _proficiency_problems(documents: Documents, character: Character) -> Iterator[str]:
    for feat, points, cap in proficiency_caps(documents, character):
        if points > cap:
            yield f"{feat} allows {pluralised(cap, 'proficiency point')}, not {points}."
    trained = character.proficiencies
    for kind in filter(trained.get, Proficiency):
        if kind.lighter and not trained.get(kind.lighter):
            yield f"{kind} needs a point in {kind.lighter}."
