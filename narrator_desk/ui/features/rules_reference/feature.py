"""The Rules pane."""

from narrator_desk.model.rule_articles import Article
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.pane import RIGHT, RUN, PaneType

_PANES = [
    PaneType("rules", "Rules", "rules_reference.pane:RulesPane", 40,
        {RUN: RIGHT}, "encounters", (Article,)),
]  # fmt: skip
FEATURE = Feature(_PANES)
