"""Harmful statuses turned about, for a creature that has the switch for it."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.documents import Documents
from narrator_desk.model.figures import Operation
from narrator_desk.model.rule_language import rules as r
from narrator_desk.rules.engine.interface import RuleSource
from narrator_desk.rules.registry import system_of

REVERSED = "reverses harm"
"""It is read as the rules are gathered, and so cannot have a `when`."""


def reversed_harm(documents: Documents, source: RuleSource) -> RuleSource:
    """Penalties become bonuses and damage heals. What has no opposite is lifted."""
    system = system_of(documents)
    if not source.status or system.conditions.nature(documents, source.status) != r.Nature.HARMFUL:
        return source

    def opposite(step: r.Step) -> Iterator[r.Step]:
        if isinstance(step, r.DealDamage):
            yield r.Heal(step.amount, to=step.to, when=step.when)
        elif not isinstance(step, r.Modify):
            yield step
        elif step.operation is Operation.ADD and step.figure not in system.language.switches:
            yield replace(step, amount=f"-({step.amount})")

    turned = (
        replace(e, do=tuple(s for step in e.do for s in opposite(step))) for e in source.rules
    )
    return replace(source, rules=tuple(turned))
