"""Generated settlements, and the plan that ties one to a place."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.players import handouts
from narrator_desk.exchange.tables.bundled import tables
from narrator_desk.generators.interface import Recipe
from narrator_desk.generators.registry import GENERATORS
from narrator_desk.model.creatures import Creature
from narrator_desk.model.draft import scratch
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal import Page, Person, Place, Quest, QuestState, evenings_of
from narrator_desk.model.journal_links import linked
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.shops import Shop, keeper_of
from narrator_desk.model.tables import secret_text
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.refusal import Refusal
from tests.generators.test_loot_and_shops import GAMES, run
from tests.generators.test_places import parts, with_party


def evening(documents, seed):
    for key in "place", "settlement", "plan":
        documents, made = run(documents, key, seed)
    return documents, made


@pytest.mark.parametrize(("players", "points"), [(4, 4), (9, 9), (30, 30)])
def test_even_a_hamlet_has_a_point_of_interest_for_each_player(players, points):
    draft = scratch(with_party().documents)
    for number in range(4, players):
        document_edits.save(draft, replace(draft.get("Ann", Creature), id=f"hero {number}"))
    draft, made = run(draft, "settlement", 1, size="Hamlet")
    assert len(draft.get(made.opens, Place).sights) == points


@GAMES
@pytest.mark.parametrize("size", ["Hamlet", "Village", "Town"])
def test_everyone_is_tied_to_everyone_and_the_jobs_lead_to_the_place(rules, size):
    draft, _ = run(with_party(rules).documents, "place", 1)
    (dungeon,) = draft.all(Place)
    draft, made = run(draft, "settlement", 1, size=size)
    village, people = draft.get(made.opens, Place), {each.id for each in draft.all(Person)}
    reached = {min(people)}
    for _ in people:
        reached |= {to for id in reached for to in linked(draft.get(id, Page).text)} & people
    assert reached == people
    kept = (
        keeper_of(draft, e) if isinstance(e, Shop) else e.id for e in linked_sights(draft, village)
    )
    assert set(kept) == people
    assert len(draft.all(Shop)) >= 2
    for job in (each for each in draft.all(Quest) if not each.main):
        trouble = draft.get(*job.leads_to, Quest)
        assert "a clue to" in job.text
        assert dungeon.id in linked(draft.get(*trouble.leads_to, Quest).text)
    assert all(draft.lookup(id) for page in draft.all(Page) for id in linked(page.text))


def linked_sights(documents, place):
    return [documents.lookup(each.link) for each in place.sights]


@GAMES
def test_five_villages_in_a_row_repeat_no_place_story_or_person(rules):
    draft, seen = with_party(rules).documents, Counter()
    for seed in range(5):
        draft, made = run(draft, "settlement", seed)
        names = "|".join(e.name for e in (*draft.all(Person), *draft.all(Shop)))
        told = (text for _, label, text in parts(made) if label in ("Tie", "Secret", "First sight"))
        seen.update(re.sub(names, "", text) for text in told)
        seen.update(each.heading.rstrip(" 0123456789") for each in made.sections[1:])
    for person in draft.all(Person):
        seen.update((*person.name.split(), person.quirk, person.goal))
    assert [words for words, count in seen.items() if count > 1] == []


@GAMES
@pytest.mark.parametrize("seed", range(8))
def test_no_secret_of_a_row_reaches_the_players_and_no_role_is_left_unfilled(rules, seed):
    draft, _ = evening(with_party(rules).documents, seed)
    own = (each for each in tables(rules) if each.name.startswith(("Settlements:", "Plans:")))
    hidden = [
        row.text
        if re.search("ties|detours|complications|endings", table.name)
        else secret_text.private(row.text)
        for table in own
        for row in table.rows
    ]
    phrases = {each for text in hidden for each in re.findall(r"[a-z][a-z ]{24,}", text)}
    written = " ".join(page.text for page in draft.all(Page))
    shown = " ".join(handouts.page_handout(draft, page).markdown for page in draft.all(Page))
    shown += " ".join(str(handouts.price_list(draft, shop)) for shop in draft.all(Shop))
    assert sum(each in written for each in phrases) > 20
    assert [each for each in phrases if each in shown] == []
    assert not [each.goal for each in draft.all(Person) if each.goal in shown]
    assert "{" not in written


def test_every_story_uses_only_roles_that_are_cast():
    roles = {"ties": "ab", "leads": "ab", "jobs": "ab", "troubles": "abc"}
    for table in (each for each in tables("mythlight") if each.name.startswith("Settlements: ")):
        kind = table.name.removeprefix("Settlements: ")
        cast = {f"{at}{each}" for each in roles.get(kind, "") for at in ("", "at ")}
        for row in table.rows:
            used = set(re.findall(r"\{(.*?)\}", row.text))
            assert used <= cast | ({"place"} if kind == "leads" else set())
            assert kind != "troubles" or row.text.count("Clue: ") == 3


def test_a_reroll_changes_no_other_part_but_for_the_names_in_it():
    documents, _ = run(with_party().documents, "place", 1)

    def told(recipe):
        draft = scratch(documents)
        made = GENERATORS["settlement"].run(draft, recipe)
        sights = (each.name[1:] for each in draft.get(made.opens, Place).sights)
        names = "|".join((*(e.name for e in draft.all(Person)), *(f".{e}" for e in sights)))
        return {key: re.sub(names, "", text) for key, _, text in parts(made) if key}

    before = told(Recipe(2))
    for part in before:
        after = told(Recipe(2).rerolled(part))
        changed = {key for key in before if after.get(key) != before[key]}
        assert all(key.startswith(part) for key in changed), part
        assert changed or re.search("terms|rarity|languages", part)


def test_the_narrators_bare_rows_serve_and_stay_text():
    draft = scratch(with_party().documents)
    for each in tables("mythlight"):
        if each.name.startswith(("Settlements: ", "Plans: ")):
            draft.put(Table(name=each.name, rows=(Row("A *star* {z} 100% %%HIDDEN%%"),)))
    draft, _ = evening(draft, 1)
    shown = " ".join(handouts.page_handout(draft, page).markdown for page in draft.all(Page))
    assert r"A \*star\* {z}" in shown
    assert "HIDDEN" not in shown + " ".join(e.name for e in (*draft.all(Page), *draft.all(Shop)))


@GAMES
def test_the_plan_answers_every_question_and_links_all_that_is_needed_tonight(rules):
    draft, made = evening(with_party(rules).documents, 4)
    plan = draft.get(made.opens, Page)
    assert evenings_of(draft).plan == plan.id
    assert "?_" not in plan.text
    needed = (e.id for kind in (Place, BattleMap, Encounter, Shop, Quest) for e in draft.all(kind))
    assert set(needed) <= set(linked(plan.text))
    shown = handouts.page_handout(draft, plan).markdown
    assert re.findall("## (.*)", shown) == ["Primary objective", "Opening words"]


def test_a_plan_leaves_out_what_is_done_and_needs_something_to_plan_from():
    documents = with_party().documents
    with pytest.raises(Refusal, match="nothing to plan from"):
        run(documents, "plan", 1)
    draft, _ = run(documents, "settlement", 1)
    done = draft.put(replace(draft.all(Quest)[0], state=QuestState.DONE))
    draft, made = run(draft, "plan", 1)
    assert {e.id for e in draft.all(Quest)} - set(linked(draft.get(made.opens, Page).text)) == {
        done.id
    }
