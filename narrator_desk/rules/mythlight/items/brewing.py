"""Brewing a potion during a rest, by a roll."""

from collections.abc import Sequence

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.figures import Term
from narrator_desk.model.wording import joined
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.item_enums import Aspect, Quality
from narrator_desk.rules.mythlight.items import materials, potions, recipes
from narrator_desk.rules.mythlight.items.lookup import Lookup
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.mythlight.rolling.core_roll import Verdict

_MATCHED_BONUS = 2


def brew(draft: Draft, actor: Id) -> None:
    """The ingredients are gone whatever comes of it."""
    potion = _choose(draft, actor)
    known = recipes.ask_if_known(draft, actor, potion)
    _flag_problems(draft, draft.get(actor, Combatant), potion)
    used = _use_ingredients(draft, actor, materials.aspects_of(potion))
    qualities = [each.quality for each in used]
    matched = len(used) > 1 and len(set(qualities)) == 1
    bonus = Term("ingredients", "Ingredients of one quality", _MATCHED_BONUS * matched)
    draft.narrate(actor, f"brews {potion.name} from {joined([each.name for each in used])}")
    verdict = checks.to_make(draft, recipes.making(actor, potion), potion.cs, bonus).verdict
    if verdict is Verdict.SNAKE_EYES or (verdict is Verdict.SUCCESS and not known):
        potions.bottle(draft, actor, potions.MYSTERY_BREW, materials.doses_from(qualities))
    elif verdict.succeeds:
        potions.bottle(draft, actor, potion, materials.doses_from(qualities))
    else:
        draft.narrate(actor, "gains nothing from the brew")


def _choose(draft: Draft, id: Id) -> Gear:
    """Those for which it has the ingredients come first."""
    brewer = draft.get(id, Combatant)
    listed = [each for each in Lookup(draft, brewer).all() if isinstance(each, Gear)]
    stock, named = materials.carried(draft, brewer), {}
    for each in (each for each in listed if recipes.is_potion(each)):
        if aspects := materials.aspects_of(each):
            lacks = not materials.can_fill(aspects, stock)
            label = f"{each.name}: {' + '.join(aspect.label for aspect in aspects)}"
            named[lacks, not recipes.knows(draft, brewer, each), each.cs, label] = each
    by_name = {each.name: each for each in named.values()}
    options = {key[-1]: named[key].name for key in sorted(named)}
    return by_name[draft.ask.choose("potion", "Potion", options)]


def _flag_problems(draft: Draft, brewer: Combatant, potion: Gear) -> None:
    if action_economy.fight_of(draft, brewer.id):
        draft.flag("Brewing is done during a rest.")
    if recipes.tier(potion) > 1 and not modifiers.is_on(draft, brewer, Switch.BREWER):
        draft.flag(f"A {recipes.tier_name(potion)} potion takes the Brewer trait.")
    has_kit = materials.has_kit(brewer, "brewing")
    has_kit = has_kit or modifiers.is_on(draft, brewer, Switch.BREWING_SETUP)
    if not (has_kit or draft.ask.whether("setup", "Has the use of a brewing setup")):
        draft.flag(f"{brewer.name} has no brewing kit.")


def _use_ingredients(draft: Draft, id: Id, aspects: Sequence[Aspect]) -> list[Gear]:
    """One that is not carried can be had for the asking, as from a friend's pack."""
    used, planned = (
        [],
        materials.for_aspects(aspects, materials.carried(draft, draft.get(id, Combatant))),
    )
    for slot, aspect in enumerate(aspects):
        stock = materials.carried(draft, draft.get(id, Combatant))
        proposal = planned[slot]
        own = {f"{e.name}, {e.quality}": e for e in stock if aspect in e.aspects}
        others = {
            f"Not carried, {each}": Gear(name=f"{each} {aspect}", quality=each) for each in Quality
        }
        usual = (
            f"{proposal.name}, {proposal.quality}"
            if proposal
            else f"Not carried, {Quality.ADEQUATE}"
        )
        labels = {each: each for each in (*own, *others)}
        label = draft.ask.choose(f"ingredient {slot}", aspect.label, labels, usual)
        if label in own:
            materials.use_up(draft, id, own[label])
        else:
            draft.flag(f"{draft.get(id, Combatant).name} carries no such {aspect} ingredient.")
        used.append((own | others)[label])
    return used
