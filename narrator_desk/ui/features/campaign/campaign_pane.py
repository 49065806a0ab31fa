"""What holds for the whole campaign: its edition, house rules, damage types and conditions."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Campaign, by_name
from narrator_desk.model.effects import Condition
from narrator_desk.model.wording import split_commas
from narrator_desk.rules.system import HouseRule
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.form_autosave import autosave
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.change_edition import change_edition, edition_text
from narrator_desk.ui.kit.buttons import Button, ButtonPool
from narrator_desk.ui.kit.fields import Checkbox, Number, ParsedText, Text
from narrator_desk.ui.kit.form import Form, section
from narrator_desk.ui.kit.labels import Label, hint
from narrator_desk.ui.kit.layout import STRETCH, Flow, column, framed, row, scrolled
from narrator_desk.ui.kit.text_card import CardSection, TextCard


class CampaignPane(Pane):
    shows = (Campaign, Condition, Creature)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.form = form = autosave(desk, Form())
        self.conditions = ButtonPool(Flow())
        new = Button("+ New condition", partial(document_actions.condition, desk), "flat")
        examples = "Such as Holy, Sonic"
        types = ParsedText(lambda text: split_commas(text.title()), ", ".join, examples)
        reference = form.watch(TextCard(), self._show_conditions)
        form.with_column(
            form.field("Name", Text(), "name"),
            *([self._edition()] if desk.system.editions else []),
            section("House rules", *map(self._house_rule, desk.system.house_rules)),
            section("Your own damage types", form.bind(types, "damage_types")),
            section("Your own conditions", self.conditions.layout, row(new, STRETCH)),
            section(f"{desk.system.name}’s conditions", reference),
            STRETCH,
            gap=16,
        )
        self.setLayout(column(scrolled(column(form, margin=10))))

    def refresh(self) -> None:
        self.form.display(self.desk.documents.campaign)
        self.captioned.emit(self.desk.system.name)
        own = by_name(self.desk.documents.all(Condition))
        self.conditions.display((e.name, e.text, partial(self.desk.open, e)) for e in own)

    def _edition(self) -> QLayout:
        desk = self.desk
        now = self.form.live_label(Label(), lambda _: edition_text(desk.system, desk.documents))
        return section(
            "Edition", row(now, Button("Change…", partial(change_edition, desk)), STRETCH)
        )

    def _show_conditions(self, card: TextCard, campaign: Campaign) -> None:
        built_in = by_name(self.desk.system.conditions.of_edition(campaign.edition).values())
        card.display([CardSection("", [(each.name, each.text) for each in built_in])])

    def _house_rule(self, rule: HouseRule) -> QWidget:
        field = Checkbox("") if (rule.low, rule.high) == (0, 1) else Number(rule.low, rule.high)
        field.setAccessibleName(rule.label)

        def choose(value: int) -> None:
            campaign = self.desk.documents.campaign
            rules = {**campaign.house_rules, rule.key: int(value)}
            self.form.edited.emit(replace(campaign, house_rules=rules))

        field.edited.connect(choose)
        words, documents = column(Label(rule.label, wrap=True), gap=0), self.desk.documents
        self.form.watch(field, lambda *_: field.display(rule.value(documents)))
        if rule.feat and (checks := self.desk.system.checks):
            chances = partial(checks.party_chances, documents, rule.feat)
            words.addWidget(odds := hint())
            self.form.watch(odds, lambda *_: odds.set_or_hide(chances(rule.value(documents))))
        return framed(row(field, (words, 1)))
