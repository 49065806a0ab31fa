"""What players get of the narrator's words and pictures."""

import random

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights
from narrator_desk.campaign.players.handouts import Handout, handout
from narrator_desk.campaign.tables import rolling, use_rolled_result
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal import Person
from narrator_desk.model.journal_links import link
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.tables.draws import Draw
from narrator_desk.model.tables.table import Row
from narrator_desk.model.tables.table import Table as RandomTable
from tests.fixtures.crypt import view
from tests.fixtures.mythlight_fight import MythlightFight, npc

SEAL, PLAN = (f"{digit * 64}.png" for digit in "12")


@pytest.fixture
def fight():
    return MythlightFight("Ann")


def shown(fight, text, selected=None):
    start = text.index(selected) if selected else 0
    return handout(fight.documents, text, selected and (start, start + len(selected))).markdown


def test_a_selection_is_all_that_is_shown(fight):
    assert shown(fight, "One line.\n\nThe other.", "The other.") == "The other."


def test_a_selection_that_cuts_through_bold_shows_no_stars(fight):
    assert shown(fight, "Come **alone at** dusk.", "at** dusk") == "**at** dusk"


def test_a_selection_inside_a_secret_is_still_secret(fight):
    assert shown(fight, "Hello. %%The mayor did it.%%", "mayor") == ""


def test_a_page_keeps_its_pictures_but_for_those_in_secrets(fight):
    text = f"Look:\n\n![](asset:{SEAL})\n\n%%![](asset:{PLAN})%%"
    assert handout(fight.documents, text).pictures == (SEAL,)


@pytest.mark.parametrize(
    "picture",
    [
        "![The vampire](vampire.png)",
        "![The [true] vampire](<the vampire (1).png> 'vampire')",
        "![a [b [vampire]]](vampire((1)).png)",
        "![[vampire.png]]",
        "![[vampire.png|200]]",
        '<IMG src="vampire.png" alt="vampire">',
    ],
)
def test_no_name_or_description_of_a_picture_is_shown(fight, picture):
    assert shown(fight, f"Look: {picture}") == "Look:"


def test_a_picture_of_the_campaign_loses_its_description(fight):
    assert shown(fight, f'![Vampire](asset:{SEAL} "Vampire")') == f"![](asset:{SEAL})"


@pytest.mark.parametrize(
    "written", ["[the mill](https://example.org/vampire)", "[[Vampire lair|the mill]]"]
)
def test_a_link_leaves_its_words_and_not_where_it_leads(fight, written):
    assert shown(fight, f"Go to {written}.") == "Go to the mill."


def test_a_link_shows_players_the_name_that_the_narrator_sees(fight):
    fight.do(fights.create, "the toll")
    (encounter,) = fight.documents.all(Encounter)
    targets = BattleMap.blank("the mill", 4, 4), encounter, npc("the miller"), Person(name="Ida")
    for each in targets:
        fight.do(document_edits.save, each)
    for each in targets:
        fight.do(document_edits.save, replace(fight.documents.lookup(each.id), name="Town Hall"))
        assert shown(fight, f"{link(each)}, {link(each, 'Past', 'there')}") == "Town Hall, there"


@pytest.mark.parametrize(
    "written",
    [
        "---\ntags: [villain]\naliases:\n  - Vampire\n---\nGo to the mill.",
        "Go <!-- he is\n\ndead --> to the mill.",
        "Go to the mill. <!-- 50%% %%a%% never closed\n\nVampire",
        "> [!secret]- GM only\n> He lies\nand bites\n\nGo to the mill.",
        "Go to the mill.\n\n> [!note]- Folded\n>\n> He lies",
        "Go to [[the mill#Crimes]].",
        "Go to [[Lair#^crimes|the mill]].",
    ],
)
def test_what_obsidian_hides_is_secret(fight, written):
    assert shown(fight, written) == "Go to the mill."
    for end in range(len(written)):
        words = handout(fight.documents, written, (end // 2, end)).markdown
        assert words in "Go to the mill."


@pytest.mark.parametrize(
    "written",
    [
        "Wow![sic] the rest",
        "Say `[[a]]   [b](c)` twice",
        "```\n  A   B  \n\n\n  |   | [[x]] [a](b) ![c](d)\n- a\n\n- b\n```",
        "---\n\nA letter\n\n---",
        "| Name | Signed |\n|---|---|\n| Tam | |",
    ],
)
def test_public_words_are_not_altered(fight, written):
    assert shown(fight, written) == written


def test_a_selection_in_a_block_of_code_is_still_code(fight):
    assert shown(fight, "```\na\n  b   [[c]]\nd\n```", "  b   [[c]]") == "```\n  b   [[c]]"


@pytest.mark.parametrize("head", ["Truth", "%%Truth%%"])
def test_a_secret_column_leaves_no_column(fight, head):
    text = f"| Who | {head} | Job |\n|---|---|---|\n| Tam | %%spy%% | cook |\n| %%Bob | x%% | ox |"
    assert shown(fight, text) == "| Who | Job |\n|---|---|\n| Tam | cook |\n| | ox |"


def test_a_person_goes_by_the_alias_of_their_statblock(fight):
    vampire = replace(npc("Vampire"), alias="A stranger")
    count = Person(name="Count Vladek", statblock=vampire.id)
    for each in vampire, count:
        fight.do(document_edits.save, each)
    assert shown(fight, f"{link(count)} waves.") == "A stranger waves."


@pytest.mark.parametrize(
    "written", ["Count Vladek", "count vladek", "People/Count Vladek#Past", "Count Vladek|Vladek"]
)
def test_a_link_by_name_shows_the_alias_too(fight, written):
    fight.do(document_edits.save, Person(name="Count Vladek", alias="A stranger"))
    assert shown(fight, f"[[{written}]] waves to [[Ann]].") == "A stranger waves to Ann."


def test_a_true_name_that_holds_the_mark_of_a_secret_is_drawn_as_its_alias(fight):
    count = replace(npc("Vladek %%the vampire%%"), alias="A stranger")
    omens = RandomTable(name="Omens", rows=(Row(f"[[npc: Someone|{count.id}]] waves"),))
    for each in count, omens:
        fight.do(document_edits.save, each)
    fight.do(lambda draft: use_rolled_result.reveal(draft, rolling.draw(draft, omens.id, tuple)))
    assert view(fight).rolls[0].outcome == "A stranger waves"


def test_a_draw_that_is_shown_passes_the_same_filter(fight):
    row = "A [crow](omens.md) %%spy%% lands, 50% grey ![The vampire](vampire.png)"
    fight.do(use_rolled_result.reveal, Draw(table="Omens", results=(row,)))
    assert view(fight).rolls[0].outcome == "A crow lands, 50% grey"


def test_a_title_has_secrets_too(fight):
    assert handout(fight.documents, "", title="A letter %%forged%%") == Handout("A letter", "")


def test_no_selection_of_any_page_holds_a_secret_a_true_name_or_an_address(fight):
    count = replace(npc("QQ QQ"), alias="a stranger")
    fight.do(document_edits.save, count)
    pieces = [
        *("words ", "\n", "\n\n", "> aloud ", "- item ", "**bold** ", "## Head\n", link(count)),
        *("%%QQ%% ", "\n%%\nQQ\n\nQQ\n%%\n", f"%%![](asset:{PLAN})%% ", f"![QQ](asset:{SEAL})"),
        *("![QQ](QQ.png)", "[here](QQ)", "[[QQ|there]]", f"%%{link(count)}%% ", "[a %%QQ%%](QQ)"),
    ]
    chance = random.Random(1)
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=8))
        start, end = sorted(chance.choices(range(len(text) + 1), k=2))
        public = handout(fight.documents, text, (start, end)).markdown
        assert not any(part in public for part in ("Q", "22", "doc:")), (text, start, end)
