from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights
from narrator_desk.campaign.players.update_knowledge import Privacy, update_players_knowledge
from narrator_desk.campaign.session import Session
from narrator_desk.campaign.tables import editing, rolling, use_rolled_result
from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange import new_campaigns
from narrator_desk.exchange.tables.bundled import bundled_documents, tables
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Creature
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.events import Roll
from narrator_desk.model.questions import Answers, Faces, RecordedAnswers
from narrator_desk.model.tables.chances import Chances, range_warnings
from narrator_desk.model.tables.draws import draws_of
from narrator_desk.model.tables.roll_ranges import read_range, write_range
from narrator_desk.model.tables.table import Purpose, Row, Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.games import FURNISHED


def ranged(name, dice, rows, **more):
    made = tuple(Row(text, *read_range(span)) for span, text in rows.items())
    return Table(name=name, dice=dice, rows=made, **more)


def listed(name, *texts, **more):
    return Table(name=name, rows=tuple(map(Row, texts)), **more)


def campaign(*documents, rules="mythlight"):
    return Session([*new_campaigns.blank(SYSTEMS[rules], "Test"), *documents], throw=seeded(7))


def draw(session, table, times="1", modifier=0, faces=()):
    keys = [table.id, *(f"{table.id} #{n}" for n in range(2, 9))]
    answers = RecordedAnswers(session.throw, dict(zip(keys, map(Faces, faces), strict=False)), True)
    stock = bundled_documents(session.system)
    session.apply("Draw", lambda d: rolling.draw(d, table.id, stock, times, modifier), answers)
    return draws_of(session.documents).latest[0]


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("4", (4, 4)),
        ("01–60", (1, 60)),
        ("97-00", (97, 100)),
        ("00", (100, 100)),
        ("00-04", (0, 4)),
        ("10+", (10, None)),
        ("2 or less", (None, 2)),
        ("-7 - -1", (-7, -1)),
        ("<3", (None, 2)),
    ],
)
def test_a_span_is_read_as_people_write_it_and_as_the_desk_does(text, span):
    assert read_range(text) == read_range(write_range(*span)) == span


def test_a_row_for_minus_seven_to_minus_one_matches_minus_three():
    table = ranged("Luck", "1d4 - 4", {"-7 - -1": "Bad", "0": "Even"})
    assert draw(campaign(table), table, faces=[(1,)]).results == ("Bad",)


def test_a_gap_is_shown_and_a_seven_is_rolled_again_aloud():
    table = ranged("Gap", "2d6", {"2-6": "Low", "8-12": "High"})
    assert range_warnings(table) == ["Gap: no row for 7, which is rolled again."]
    drawn = draw(campaign(table), table, faces=[(3, 4), (6, 6)])
    assert drawn.results == ("High",)
    assert drawn.notices == ("Gap has no row for 7, so it was rolled again.",)


def test_an_overlap_is_shown_and_a_seven_gives_both_rows():
    table = ranged("Both", "2d6", {"2-7": "Low", "7-12": "High"})
    assert range_warnings(table) == ["Overlap: several rows for 7, and all of them apply."]
    assert draw(campaign(table), table, faces=[(3, 4)]).results == ("Low; High",)


def test_on_d66_fifteen_to_twenty_two_is_four_totals_and_seventeen_is_no_gap():
    table = ranged("Tens", "1d66", {"11-14": "A", "15-22": "B", "23-26": "C", "31-66": "D"})
    assert Chances(table).of_row(1) == Fraction(4, 36)
    assert range_warnings(table) == []


def test_chances_are_those_counted_from_every_throw():
    table = ranged("Three", "3d6kh2", {"4 or less": "A", "5-8": "B", "8-9": "C", "11+": "D"})
    totals = [sum(sorted(faces)[1:]) for faces in product(range(1, 7), repeat=3)]
    kept = [total for total in totals if total != 10]
    bounds = (2, 4), (5, 8), (8, 9), (11, 12)
    counted = [Fraction(sum(a <= total <= b for total in kept), len(kept)) for a, b in bounds]
    assert [Chances(table).of_row(n) for n in range(4)] == counted


@pytest.mark.parametrize(
    ("table", "modifier"),
    [
        (ranged("Bell", "2d6", {"2-4": "A", "5-6": "B", "8-9": "C", "9-12": "D"}), 0),
        (ranged("Moved", "2d6", {"2-4": "A", "5-7": "B", "8-9": "C", "10-12": "D"}), 2),
        (ranged("Tens", "1d66", {"11-14": "A", "15-22": "B", "23-66": "C"}), 0),
        (ranged("Sparse", "1d100", {"1": "A", "50-52": "B"}), 0),
        (Table(name="Weights", rows=(Row("A", weight=60), Row("B", weight=5), Row("C"))), 0),
    ],
    ids=lambda each: getattr(each, "name", each),
)
def test_drawn_frequencies_hold_to_the_shown_chances(table, modifier):
    times = 4000
    draft = Draft(campaign(table).documents, Answers(seeded(1)))
    results = rolling.TableRoller(draft, tuple).draw(table.id, times, modifier).results
    seen = Counter(text for result in results for text in result.split("; "))
    for number, row in enumerate(table.rows):
        chance = Chances(table, modifier).of_row(number)
        spread = (times * chance * (1 - chance)) ** 0.5
        assert abs(seen[row.text] - times * chance) < 4 * spread


def test_a_modifier_past_the_end_gives_the_last_row():
    table = ranged("Mood", "1d6", {"1-5": "Calm", "6": "Wild"})
    drawn = draw(campaign(table), table, modifier=3, faces=[(5,)])
    assert (drawn.rolls, drawn.results) == (("1d6 + 3 = 8",), ("Wild",))


def test_drawing_3d4_different_items_from_two_gives_both_and_a_notice():
    table = listed("Pair", "Cup", "Ball", repeats=False)
    drawn = draw(campaign(table), table, "3d4")
    assert sorted(drawn.results) == ["Ball", "Cup"]
    assert "nothing left" in drawn.notices[0]


def test_rows_stay_used_until_the_table_is_refreshed():
    table = listed("Many", *map(str, range(300)), repeats=False)
    session = campaign(table)
    drawn = [*draw(session, table, "299").results, *draw(session, table).results]
    assert len(set(drawn)) == 300
    with pytest.raises(Refusal, match="Refresh"):
        draw(session, table)
    session.apply("Refresh", lambda d: d.put(editing.with_rows_unused(d.get(table.id, Table))))
    assert len(draw(session, table).results) == 1


def test_two_tables_that_always_roll_on_each_other_are_named():
    one, other = listed("A", "[[B]]"), listed("B", "[[A]]")
    with pytest.raises(Refusal, match="A → B → A"):
        draw(campaign(one, other), one)


def test_a_row_may_name_ten_other_tables():
    parts = [listed(f"Part {n}", str(n)) for n in range(10)]
    whole = listed("Whole", "".join(f"[[Part {n}]]" for n in range(10)))
    assert draw(campaign(whole, *parts), whole).results == ("0123456789",)


def test_a_roll_that_leads_to_too_many_is_refused():
    one, other = listed("A", "[[200 x B]]"), listed("B", "[[200 x Weather]]")
    with pytest.raises(Refusal, match="10,000"):
        draw(campaign(one, other), one)


def test_renaming_breaks_no_link_even_one_written_before_the_table_was():
    chest, gems = listed("Chest", "[[Stones]]"), listed("Stones", "Opal")
    session = campaign(chest, gems)
    session.apply("Rename", lambda d: editing.save(d, replace(gems, name="Jewels"), tuple))
    assert draw(session, chest).results == ("Opal",)
    text = session.documents.get(chest.id, Table).rows[0].text
    assert LinkResolver(session.documents, tuple).for_display(text) == "[[Jewels]]"
    assert [each.name for each in document_edits.referrers(session.documents, gems.id)] == ["Chest"]


def test_a_missing_table_is_named_and_the_rest_is_drawn():
    table = listed("Chest", "[[2d1]] of [[Lost things]]")
    drawn = draw(campaign(table), table)
    assert drawn.results == ("2 of %%Lost things%%",)
    assert drawn.notices == ("The campaign has no table called Lost things.",)


def test_rows_yield_items_and_coins():
    table = listed("Chest", "[[item: 2 x Torch; worth 3 copper; weight 0.5]] [[coins: 2d1 x 5 sp]]")
    drawn = draw(campaign(table), table, "2")
    assert drawn.items == (Item("Torch", 0.5, quantity=4, worth=Coins(copper=3)),)
    assert drawn.coins == Coins(silver=20)


def test_a_lethal_row_is_flagged_only_outside_a_dangerous_region():
    table = Table(name="Road", purpose=Purpose.EVENTS, rows=(Row("Dragon", lethal=True),))
    assert "lethal" in draw(campaign(table), table).notices[0]
    assert draw(campaign(replace(table, dangerous=True)), table).notices == ()


@pytest.mark.parametrize("rules", FURNISHED)
def test_an_event_starts_its_encounter_with_its_npcs(rules):
    table = listed("Road", "[[encounter: Ambush]] and [[npc: 2 x Wolf]]")
    session = campaign(table, rules=rules)
    session.apply("Prepare", lambda draft: fights.create(draft, "Ambush"))
    drawn = draw(session, table)
    session.apply(
        "Fight",
        lambda draft: use_rolled_result.start_fight(
            draft, drawn, bundled_documents(session.system)
        ),
    )
    fight = running_fight(session.documents)
    names = [session.documents.get(each.creature, Creature).name for each in fight.roster]
    assert fight.name == "Ambush"
    assert [name[-6:] for name in names] == ["Wolf 1", "Wolf 2"]


def test_a_draw_is_secret_until_it_is_shown_even_when_the_next_roll_is_public():
    table = listed("Secret", "A trap")
    draft = Draft(campaign(table).documents, Answers(seeded(1)))
    drawn = rolling.draw(draft, table.id, tuple)
    update_players_knowledge(draft, Privacy.SHOW_NEXT)
    assert not any(isinstance(event, Roll) for event in draft.events)
    use_rolled_result.reveal(draft, drawn)
    assert draft.events[-1].seen
    assert "Secret" not in str(draft.events[-1].public_roll())


def test_changing_between_ranges_and_weights_keeps_the_chances():
    table = ranged("Bell", "2d6", {"2": "A", "3-7": "B", "8-12": "C"})
    weighted = editing.by_weight(table)
    assert [row.weight for row in weighted.rows] == [1, 20, 15]
    assert Chances(editing.by_range(weighted)).of_row(1) == Fraction(20, 36)


def test_weights_that_add_up_to_66_do_not_become_a_d66():
    table = editing.by_range(Table(name="", rows=(Row("A", weight=10), Row("B", weight=56))))
    assert Chances(table).of_row(0) == Fraction(10, 66)


@pytest.mark.parametrize("rules", FURNISHED)
def test_the_bundled_tables_fit_their_dice_and_mention_only_what_exists(rules):
    session = campaign(rules=rules)
    links = LinkResolver(session.documents, bundled_documents(session.system))
    assert len(tables(rules)) == {"mythlight": 86, "simple-attack": 83}[rules]
    for table in tables(rules):
        assert range_warnings(table) == []
        assert not any(links.missing(row.text) or table.is_too_deadly(row) for row in table.rows)
        draft = Draft(session.documents, Answers(session.throw))
        drawn = rolling.TableRoller(draft, links.bundled).draw(table.id, len(table.rows))
        assert drawn.notices == ()
        assert "[" not in "".join(drawn.results)
