"""A menu of things that creatures can do, which says what each ability costs and does."""

from collections.abc import Callable, Sequence

from narrator_desk.rules.system import Action
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.described_popup import DescribedItem, DescribedPopup

ActionItem = tuple[str, Action, Callable[[], object]]
"""Its line in the menu, the action, and what a click does."""


def pop_up_actions(under: Button, items: Sequence[ActionItem]) -> None:
    if not any(action.about for _, action, _ in items):
        under.pop((label, run) for label, _, run in items)
        return
    texts = ((label, action.text(), run) for label, action, run in items)
    described = [DescribedItem(label, t.terms, t.description, run) for label, t, run in texts]
    DescribedPopup(under, described).open_at(under.corner())
