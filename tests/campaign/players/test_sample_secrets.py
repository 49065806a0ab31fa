"""The samples and the plan's template give nothing away when a whole page is shown."""

import re

import pytest

from narrator_desk.campaign.evenings_and_quests import add_plan
from narrator_desk.campaign.players.handouts import handout
from narrator_desk.exchange.new_campaigns import sample
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import scratch
from narrator_desk.model.journal import Note, Page
from narrator_desk.model.markdown_secrets import passages, without_secrets
from narrator_desk.rules.registry import SYSTEMS

SPOILERS = re.compile(r"clapper|confess|shade|The truth|Reward|CS \d|dead king|doses|hundred he")


@pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
def test_each_page_of_a_sample_has_words_to_read_aloud_and_spoils_nothing(rules):
    documents = DocumentIndex(sample(SYSTEMS[rules]))
    for page in documents.all(Page):
        assert not SPOILERS.search(handout(documents, page.text).markdown), page.name
        assert passages(page.text) or isinstance(page, Note), page.name


def test_a_new_plan_keeps_what_is_to_happen_secret():
    plan = add_plan(scratch(DocumentIndex(sample(SYSTEMS["mythlight"]))))
    headings = re.findall("## (.*)", without_secrets(plan.text))
    assert headings == ["Primary objective", "Opening words"]
