"""Doses in containers, and what comes of mixing them."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.rules import Period, Runs
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import catalogue_copies
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import ActionType
from narrator_desk.rules.mythlight.item_enums import Container, GearType
from narrator_desk.rules.mythlight.items import goods

MYSTERY_BREW = Gear(
    name="Mystery Brew",
    sort=GearType.POTION,
    text="The narrator says what it does. No roll can tell beforehand.",
    runs=Runs.STORY,
    range=5,
    use=ActionType.ACTION,
    uses=1,
    refresh=Period.NEVER,
)


def held(creature: Combatant) -> list[Gear]:
    return [each for each in creature.gear if each.sort is GearType.POTION and each.uses]


def doses_left(creature: Combatant, potion: Gear) -> int:
    left = goods.as_it_is(creature, potion)
    return left.uses if isinstance(left, Gear) and isinstance(left.uses, int) else 1


def bottle(draft: Draft, id: Id, potion: Gear, doses: int) -> None:
    """A batch goes into as many of one kind of container as it takes."""
    fitting = next((each for each in Container if each.doses >= doses), Container.JUG)
    kinds = {f"{each} of {pluralised(each.doses, 'dose')}": each for each in Container}
    container, creature = (
        draft.ask.choose("container", "Into", kinds, fitting),
        draft.get(id, Combatant),
    )
    for filled in range(0, doses, container.doses):
        creature = catalogue_copies.with_added(creature, _in(container, potion, doses - filled))
    draft.narrate(draft.put(creature), f"gains {pluralised(doses, 'dose')} of {potion.name}")


def pour(draft: Draft, actor: Id) -> None:
    """From one container into another. Two different potions make a Mystery Brew."""
    creature = draft.get(actor, Combatant)
    if len(potions := held(creature)) < 2:
        raise Refusal(f"{creature.name} has no two potions to pour together.")
    source = _choose(draft, creature, "pour", "Pour", potions)
    target = _choose(
        draft, creature, "into", "Into", [each for each in potions if each is not source]
    )
    had, offered = doses_left(creature, target), doses_left(creature, source)
    fitting = next((each for each in Container if each.doses >= had + offered), Container.JUG)
    roomy = target.container and target.container.doses > had
    kinds = [each for each in Container if each.doses > had]
    if not kinds:
        raise Refusal("That jug is full.")
    usual = target.container if target.container and roomy else fitting
    container = draft.ask.pick("container", "In a", kinds, usual)
    poured = min(offered, container.doses - had)
    mixed = target if source.name == target.name else MYSTERY_BREW
    creature = goods.without(goods.without(creature, source), target)
    creature = catalogue_copies.with_added(creature, _in(container, mixed, had + poured))
    if offered > poured:
        creature = catalogue_copies.with_added(creature, replace(source, uses=offered - poured))
    result = f"{pluralised(had + poured, 'dose')} of {mixed.name}"
    draft.narrate(draft.put(creature), f"pours {source.name} into {target.name}, for {result}")


def _in(container: Container, potion: Gear, doses: int) -> Gear:
    """A vial is what a potion comes in, unless it says."""
    kept = None if container is Container.VIAL else container
    return replace(potion, uses=min(doses, container.doses), refresh=Period.NEVER, container=kept)


def _choose(draft: Draft, creature: Combatant, key: str, label: str, potions: list[Gear]) -> Gear:
    names = (f"{e.name}, {pluralised(doses_left(creature, e), 'dose')}" for e in potions)
    options = numbered_names(zip(names, range(len(potions)), strict=True))
    return potions[draft.ask.choose(key, label, options)]
