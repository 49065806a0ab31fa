"""What is chosen on taking a trait: a bonded ally, an element or a spell."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Documents, Id, by_name, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.rules.engine.company import company, side_of
from narrator_desk.rules.mythlight.catalogue_entries import Power, Trait
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import Choosing, PowerTag
from narrator_desk.rules.mythlight.followers import hooks as followers

ELEMENTS = (
    *(PowerTag.FIRE, PowerTag.ICE, PowerTag.LIGHTNING, PowerTag.EARTH),
    *(PowerTag.WATER, PowerTag.WIND, PowerTag.NATURE, PowerTag.POISON),
)


def options(documents: Documents, owner: Combatant, kind: Choosing) -> Mapping[str, str]:
    """Their keys, by their labels."""
    match kind:
        case Choosing.ELEMENT:
            return {each.value.title(): each.value for each in ELEMENTS}
        case Choosing.SPELL:
            return {each.name: each.name for each in by_name(owner.spells)}
    side = side_of(documents, owner.id)
    ids = [id for id, theirs in company(documents).sides.items() if theirs is side]
    if isinstance(owner, Character):
        ids += [each.id for each in party(documents)]
    ids += [each.id for each in followers.companions(documents, owner.id)]
    ids += [chosen(owner, each) for each in owner.traits if each.chooses is kind]
    allies = (documents.find(id, Combatant) for id in dict.fromkeys(ids) if id != owner.id)
    return distinct_names(by_name(each for each in allies if each))


def chosen(owner: Combatant, power: Power) -> str:
    """With none of its own it follows others of its kind, or the element of a trait it needs."""
    if not (isinstance(power, Trait) and power.chooses):
        return ""
    if power.chosen or power.chooses not in (Choosing.ALLY, Choosing.ELEMENT):
        return power.chosen
    made = [each.chosen for each in owner.traits if each.chooses is power.chooses and each.chosen]
    if power.chooses is Choosing.ELEMENT:
        needed = (each for each in owner.traits if each.family and each.family in power.needs)
        made += [tag.value for each in needed for tag in each.tags if tag in ELEMENTS]
    return next(iter(made), "")


def waiting(documents: Documents, owner: Combatant) -> Iterator[Trait]:
    """The traits that do nothing until their choice is made."""
    for trait in owner.traits:
        kind = trait.chooses
        if kind and chosen(owner, trait) not in options(documents, owner, kind).values():
            yield trait


def label(documents: Documents, owner: Combatant, power: Power) -> str:
    """Such as `Element: Fire`."""
    if not (isinstance(power, Trait) and power.chooses):
        return ""
    named, key = options(documents, owner, power.chooses), chosen(owner, power)
    name = next((name for name, each in named.items() if each == key), "not chosen yet")
    return f"{power.chooses.label}: {name}"


def choose(draft: Draft, id: Id, trait: Trait, targets: Sequence[Id] = ()) -> Trait:
    """Ask, and keep the answer on the trait."""
    owner = draft.get(id, Combatant)
    if not (trait.chooses and (named := options(draft, owner, trait.chooses))):
        draft.flag(f"There is nothing to choose for {trait.name} yet.")
        return trait
    answer = draft.ask.choose("choice", trait.chooses.label, named, next(iter(targets), None))
    made = replace(trait, chosen=answer)
    owner = replace(owner, traits=tuple(made if e == trait else e for e in owner.traits))
    draft.narrate(draft.put(owner), f"chooses for {trait.name}. {label(draft, owner, made)}")
    return made


def for_a_use(draft: Draft, id: Id, power: Power, targets: Sequence[Id]) -> Power:
    """With its choice in it, which is made now if it has not been."""
    if not (isinstance(power, Trait) and power.chooses):
        return power
    known = chosen(draft.get(id, Combatant), power)
    return replace(power, chosen=known) if known else choose(draft, id, power, targets)
