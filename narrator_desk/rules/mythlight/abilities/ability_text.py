"""A trait, a spell or a piece of gear in words, with its owner's own numbers."""

from narrator_desk.model.documents import Documents
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.model.wording import signed
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.mythlight.abilities import costs, powers, read_rules
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Power, Spell
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import ActionType
from narrator_desk.rules.system import AbilityText

_PERIODS = {Period.ROUND: "scene", Period.NEVER: ""}


def about(
    documents: Documents, owner: Combatant, power: Power, ritual: bool = False
) -> AbilityText:
    limit, mana = costs.use_limit(documents, owner, power), costs.mana(owner, power)
    level = power.level if isinstance(power, Spell) else None
    cost = (
        f"{mana} Mana" if mana else f"Level {level}" if level else "Cantrip" if level == 0 else ""
    )
    does = describe(documents, power.rules, owner.id, powers.source_of(power))
    description = " ".join(filter(None, (_figures(power), does, power.text)))
    uses = limit.text(owner, _PERIODS.get(limit.per, limit.per.label)) if limit else ""
    if ritual:
        return AbilityText(description, "Ritual", "No Mana", uses)
    return AbilityText(description, _action(power), cost, uses)


def _action(power: Power) -> str:
    """What is only had says nothing of it, and using it takes no time."""
    if power.use is not ActionType.PASSIVE:
        return power.use.label
    return ActionType.FREE.label if read_rules.is_usable(power) else ""


def _figures(power: Power) -> str:
    clauses: dict[str, object] = {f"range {power.range}": power.range, str(power.area): power.area}
    if isinstance(power, Gear):
        clauses |= {
            f"Armor {signed(power.armor)}": power.armor,
            f"needs Fortitude {power.fortitude}": power.fortitude,
            f"{signed(power.bonus)} to {power.aids}": power.aids,
            f"weight {power.weight}": power.weight,
        }
    said = ", ".join(clause for clause, holds in clauses.items() if holds)
    return f"{said[0].upper()}{said[1:]}." if said else ""
