import pytest

from narrator_desk.campaign import fights
from narrator_desk.campaign.session import Session
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange import new_campaigns
from narrator_desk.model.encounters import current_encounter, running_fight
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.tactics.plans import Use, Walk
from narrator_desk.tactics.suggestions import carry_out, suggest
from tests.fixtures.games import FURNISHED


@pytest.mark.parametrize("rules", FURNISHED)
def test_the_samples_can_be_played_by_taking_every_suggestion(rules):
    session = Session(new_campaigns.sample(SYSTEMS[rules]), throw=seeded(3))
    documents, kinds = session.documents, set()
    if not running_fight(documents):
        session.apply("Start", fights.next_turn)
    for _ in range(12):
        before = list(documents)
        plan = suggest(documents, current_encounter(documents).active)
        assert list(documents) == before
        kinds |= {type(step) for step in plan.steps}
        draft = session.apply("Take", lambda draft, plan=plan: carry_out(draft, plan))
        assert not draft.flags
        assert len(plan.lines(documents)) == len({step.creature for step in plan.steps})
        session.apply("Next", fights.next_turn)
    assert {Walk, Use} <= kinds
