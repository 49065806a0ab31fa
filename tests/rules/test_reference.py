"""The rules at hand agree with the rulebooks, and lead only to each other."""

import pytest

from narrator_desk.campaign.session import Session
from narrator_desk.exchange import new_campaigns
from narrator_desk.model.creatures import Creature
from narrator_desk.model.journal_links import linked
from narrator_desk.model.markdown import markdown_table
from narrator_desk.model.rule_articles import Article
from narrator_desk.resource_paths import resource
from narrator_desk.rules.reference import article_for, articles
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.games import FURNISHED


def text(game, name):
    return next(each.text for each in articles(game) if each.name == name)


@pytest.mark.parametrize("game", SYSTEMS)
def test_every_cross_reference_leads_to_one_article(game):
    ids = [each.id for each in articles(game)]
    assert len(ids) == len(set(ids))
    assert {id for each in articles(game) for id in linked(each.text)} <= set(ids)


@pytest.mark.parametrize("system", [SYSTEMS[key] for key in FURNISHED], ids=FURNISHED)
def test_every_figure_and_condition_has_a_rule(system):
    documents = Session(new_campaigns.sample(system)).documents
    creatures = documents.all(Creature)
    figures = {
        fact.name for c in creatures for fact in system.creatures.key_figures(documents, c.id)
    }
    assert [name for name in figures if not article_for(documents, name)] == []
    for condition in system.conditions.all(documents):
        assert condition.text in article_for(documents, condition.name).searchable_text()


@pytest.mark.parametrize(
    ("game", "name", "row"),
    [
        ("mythlight", "Challenge Score", "| Difficult | 10 |"),
        ("mythlight", "Levels", "| 9 | 2 | 1 | 12 |"),
        ("mythlight", "Species", "| Goblin (Small) | −1 | 2 | 0 | 1 |"),
        ("mythlight", "Vehicles", "| Big | 4 × 4 | 5 | 13 | 10 |"),
        ("mythlight", "Attacks", "| Main hand | Proficiency + the weapon’s modifier + Accuracy |"),
        ("mythlight", "Attacks", "| Off-hand, melee | Body |\n| Off-hand, ranged | Skill |"),
        ("mythlight", "Attacks", "| Improvised, melee | Might |\n| Improvised, ranged | Finesse |"),
        ("mythlight", "Attacks", "| Spell | Arcane + Focus + Accuracy |"),
        ("mythlight", "Cover", "| Reinforced | −3 |"),
        ("mythlight", "NPCs", "| Boss | 6 |"),
        ("mythlight", "NPCs", "| Easy | 50% |\n| Moderate | 100% |\n| Hard | 200% |"),
        ("mythlight", "Downtime", "| A spell | 4 hours a level |"),
        ("mythlight", "Downtime", "| A point of Proficiency | 7 days running, 4 hours a day |"),
        ("mythlight", "Downtime", "| A point of a language | 30 days, 3 hours a day"),
        ("simple-attack", "Levels", "| 9, 10 | 5 | 3 |"),
        ("simple-attack", "Circles", "| 3 | city | house | 1d6 minutes | 3d6 |"),
        ("simple-attack", "Circles", "| 4 | 13 | 18 |"),
    ],
)
def test_its_tables_have_the_rulebooks_figures(game, name, row):
    assert row in text(game, name)


@pytest.mark.parametrize(
    ("game", "label", "rule"),
    [
        ("mythlight", "Attack bonus", "Attacks"),
        ("mythlight", "Grace’s Might", "Checks"),
        ("mythlight", "Spell CS", "Magic"),
        ("simple-attack", "Miss chance against Bo", "Attacks"),
    ],
)
def test_a_figure_in_a_roll_is_known_by_the_words_in_its_label(game, label, rule):
    assert article_for(Session(new_campaigns.sample(SYSTEMS[game])).documents, label).name == rule


def test_no_table_is_written_by_hand():
    for page in resource("reference").rglob("*.md"):
        assert "\n|" not in page.read_text("utf-8"), page.name


def test_a_search_shows_a_row_of_a_table_without_its_pipes():
    text = markdown_table(["Name", "Body"], [["Goblin", -1], ["Fae", 0]])
    article = Article(name="Species", chapter="Characters", text=text)
    assert article.searchable_text().split("\n")[-2:] == ["Goblin · -1", "Fae · 0"]
