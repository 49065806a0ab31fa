import pytest

from narrator_desk.campaign import fights
from narrator_desk.campaign.map.tokens_after_map_change import take_tokens_off
from narrator_desk.campaign.session import Session
from narrator_desk.campaign.tables import rolling, use_rolled_result
from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange import new_campaigns
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.exchange.tables.bundled import tables
from narrator_desk.model.clock import clock_of
from narrator_desk.model.creatures import Size, party
from narrator_desk.model.documents import Document, DocumentIndex
from narrator_desk.model.encounters import Encounter, Side, running_fight
from narrator_desk.model.journal import Page, Place, SessionPlan, evenings_of
from narrator_desk.model.journal_links import linked
from narrator_desk.model.projects import projects_of
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import DealDamage, steps_on
from narrator_desk.model.tables import chances
from narrator_desk.model.tables.draws import draws_of
from narrator_desk.model.tables.table import Purpose, Table
from narrator_desk.rules.engine import supported
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.characters import npc_budgets
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import DamageType, Feat
from narrator_desk.rules.mythlight.system import MYTHLIGHT
from narrator_desk.rules.registry import SYSTEMS, system_of
from tests.fixtures.games import FURNISHED

SAMPLE = new_campaigns.sample(MYTHLIGHT)


def test_the_statblocks_of_every_size_keep_to_their_budgets():
    npcs, index = bestiary(MYTHLIGHT), DocumentIndex(SAMPLE)
    assert len({npc.id for npc in npcs}) == len({npc.name for npc in npcs}) == 64
    assert {npc.size for npc in npcs} == set(Size)
    for npc in npcs:
        spent = npc_budgets.attribute_points(npc), npc_budgets.trait_points(index, npc)
        assert all(each.used <= each.allowed for each in (*spent, npc_budgets.spells(index, npc)))


def test_statblocks_name_only_the_games_own_conditions_and_damage_types():
    for npc in bestiary(MYTHLIGHT):
        rules = [rule for held in (*npc.weapons, *npc.powers()) for rule in held.rules]
        harms = (step for step in steps_on(rules, *Moment) if isinstance(step, DealDamage))
        dealt = {part.type for part in (*harms, *(p for w in npc.weapons for p in w.damage))}
        assert {*dealt, *npc.weaknesses, *npc.resistances, *npc.immunities} <= set(DamageType)
        assert supported.problems(MYTHLIGHT, rules) == []


def test_the_sample_party_is_legal_at_level_three():
    index = DocumentIndex(SAMPLE)
    assert [each.name for each in party(index)] == ["Brannoch", "Isolde", "Yevna", "Odo"]
    for character in party(index):
        assert sum(character.feats.values()) == 4 + 1 + 2
        assert sum(trait.cost for trait in character.traits) == 2 + 2 + 2
        melee = sum(n for each, n in character.proficiencies.items() if "melee" in each)
        others = sum(character.proficiencies.values()) - melee
        assert melee <= figures.feat(index, character, Feat.MIGHT).value
        assert others <= figures.feat(index, character, Feat.FINESSE).value


def _survivors(seed):
    """Everyone strikes the weakest foe with their first weapon or spell."""
    session = Session(SAMPLE, throw=seeded(seed))
    index = session.documents
    session.apply("No map", lambda draft: take_tokens_off(draft, running_fight(index).map))

    def standing(side):
        ids = (each.creature for each in running_fight(index).roster if each.side is side)
        return [id for id in ids if not MYTHLIGHT.creatures.vitals(index, id).down]

    while (friends := standing(Side.PARTY)) and (enemies := standing(Side.ENEMY)):
        actor = running_fight(index).active
        foes = enemies if actor in friends else friends
        target = min(foes, key=lambda id: MYTHLIGHT.creatures.vitals(index, id).health)
        key = "spell 0" if index.get(actor, Combatant).name == "Yevna" else "weapon 0"
        actions = MYTHLIGHT.actions.offered(index, actor, [target])
        session.apply("Attack", next(action for action in actions if action.key == key).edit)
        session.apply("Next turn", fights.next_turn)
    return len(friends)


def test_the_sample_fight_can_be_won_against_ruthless_enemies_but_not_for_free():
    survivors = [_survivors(seed) for seed in range(10)]
    assert max(survivors) > 0
    assert min(survivors) < 4


@pytest.fixture(params=FURNISHED)
def adventure(request):
    return Session(new_campaigns.sample(SYSTEMS[request.param]), throw=seeded(1))


def _bundled(index):
    return lambda: [*bestiary(system_of(index)), *tables(system_of(index).key)]


def test_every_link_in_an_adventure_leads_somewhere(adventure):
    index = adventure.documents
    links = LinkResolver(index, _bundled(index))
    ids = [id for page in index.all(Page) for id in linked(page.text)]
    ids += [sight.link for place in index.all(Place) for sight in place.sights]
    assert [id for id in ids if not links.document(id, Document)] == []
    for table in index.all(Table):
        assert chances.range_warnings(table) == []
        assert [each for row in table.rows for each in links.missing(row.text)] == []


def test_tonights_plan_reaches_every_table_and_every_fight_that_no_table_starts(adventure):
    index = adventure.documents
    planned = set(linked(index.get(evenings_of(index).plan, SessionPlan).text))
    rows = " ".join(row.text for table in index.all(Table) for row in table.rows)
    fought = {each.id for each in index.all(Encounter) if each.id not in rows}
    assert fought | {table.id for table in index.all(Table)} <= planned


def test_the_lowest_roll_on_the_road_starts_a_prepared_fight(adventure):
    index = adventure.documents
    (road,) = (each for each in index.all(Table) if each.purpose is Purpose.EVENTS)
    bundled = _bundled(index)
    adventure.apply("Draw", lambda draft: rolling.draw(draft, road.id, bundled, modifier=-12))
    adventure.apply(
        "Fight",
        lambda draft: use_rolled_result.start_fight(draft, draws_of(draft).latest[0], bundled),
    )
    assert running_fight(index).name in ("Crows on the Wrack Line", "Wolves in the heather")
    assert {each.side for each in running_fight(index).roster} == {Side.PARTY, Side.ENEMY}


def test_everyone_has_a_lawful_project_and_the_reminders_lie_ahead(adventure):
    index = adventure.documents
    for character in party(index):
        (project,) = projects_of(index, character.id)
        assert project.problems(index) == []
    clock = clock_of(index)
    assert min(each.at for each in clock.appointments) > clock.now
