import pytest

from narrator_desk.campaign import fights
from narrator_desk.campaign.session import Session
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange import new_campaigns
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import current_encounter, running_fight
from narrator_desk.model.questions import RecordedAnswers, Unanswered
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.tactics.plans import Use, Walk
from narrator_desk.tactics.suggestions import carry_out, suggest
from tests.fixtures.floor import Floor
from tests.fixtures.games import FURNISHED
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero, minion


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


@pytest.mark.parametrize("apart", [4, 20])
def test_nothing_more_is_suggested_once_a_simple_attack_turn_is_taken(apart):
    fight = SimpleAttackFight(hero("A")).start_battle(boss())
    floor = Floor(fight, A=(0, 0), Ogre=(apart, 0))
    fight.next()
    fight.do(carry_out, suggest(fight.documents, fight["Ogre"].id))
    assert floor.at("Ogre")[0] == max(apart - 12, 1)
    assert not suggest(fight.documents, fight["Ogre"].id).steps


def test_a_plan_waits_for_the_table_s_own_dice():
    fight = SimpleAttackFight(hero("A")).start_battle((minion(), 3))
    Floor(fight, A=(5, 5), **{f"Rat {n}": (8, 3 + n) for n in (1, 2, 3)})
    fight.next()
    plan = suggest(fight.documents, fight.encounter.active)
    with pytest.raises(Unanswered):
        carry_out(Draft(fight.documents, RecordedAnswers(seeded(0), {})), plan)
    fight.do(carry_out, plan, dice=[4])
    assert fight.wounds("A") == 1 + 3
