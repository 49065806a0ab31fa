"""The form of a condition of the narrator's own."""

from narrator_desk.campaign.rule_writing.patterns import counts_stacks
from narrator_desk.model.effects import Condition, Expiry
from narrator_desk.model.rule_language.rules import Rule
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.rule_form.rule_list import RuleList
from narrator_desk.ui.kit.fields import Checkbox, Choice, MultilineText, Text
from narrator_desk.ui.kit.form import Form, labelled, section
from narrator_desk.ui.kit.layout import STRETCH, Flow


def condition_form(desk: Desk) -> Form:
    def set_rules(rules: tuple[Rule, ...]) -> None:
        """A first rule about its stacks makes it one that stacks."""
        before: Condition = form.value
        starts = counts_stacks(rules) and not counts_stacks(before.rules)
        form.change(rules=rules, stacking=before.stacking or starts)

    form = Form()
    return form.with_column(
        form.field("Name", Text(), "name"),
        form.field("What it does", MultilineText(lines=2), "text"),
        section("Rules", form.link(RuleList(desk), lambda condition: condition, set_rules)),
        Flow(
            form.field("Wears off", Choice(expiries(desk.system)), "expiry"),
            labelled("", form.bind(Checkbox("Stacks"), "stacking")),
            labelled("", form.bind(Checkbox("Helps its bearer"), "helpful")),
            gap=14,
        ),
        STRETCH,
        gap=12,
    )


def expiries(system: RuleSystem) -> dict[str, Expiry]:
    """Any other way of wearing off is a rule."""
    word = system.round_word.lower()
    ways = {
        "Only as its rules say": Expiry.NEVER,
        f"At the end of the {word}": Expiry.END_OF_ROUND,
        f"At the end of the next {word}": Expiry.NEXT_ROUND,
    }
    if any(each.expiry is Expiry.STACK_PER_ACTION for each in system.conditions.built_in.values()):
        ways["A stack for each Action lost"] = Expiry.STACK_PER_ACTION
    return ways
