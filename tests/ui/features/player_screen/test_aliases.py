import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights
from narrator_desk.campaign.players.visible_creatures import public_creatures
from narrator_desk.campaign.tables import rolling, use_rolled_result
from narrator_desk.model.journal import Note, Person
from narrator_desk.model.journal_links import link, words_only
from narrator_desk.model.tables.draws import draws_of
from narrator_desk.model.tables.table import Row, Table
from tests.fixtures.crypt import view
from tests.fixtures.mythlight_fight import MythlightFight as Game
from tests.fixtures.mythlight_fight import npc
from tests.fixtures.simple_attack_fight import boss


@pytest.mark.parametrize(("rules", "make"), [("mythlight", npc), ("simple-attack", boss)])
def test_copies_of_a_statblock_come_under_the_alias_on_its_sheet(open_desk, rules, make):
    narrator, statblock = open_desk(rules), make("Vampire")
    desk = narrator.desk
    desk.do("Add", lambda draft: document_edits.save(draft, statblock))
    desk.open(statblock)
    narrator.settle()
    narrator.fill("Players know it as", "Stranger")
    desk.do("Fight", lambda draft: fights.add(draft, draft.lookup(statblock.id), 2))
    assert [face.name for face in public_creatures(desk.documents).values()] == [
        "Stranger 1",
        "Stranger 2",
    ]


def test_a_page_that_is_shown_calls_a_linked_npc_by_its_alias(narrator):
    desk, count = narrator.desk, replace(npc("Count Vladek"), alias="A stranger")
    desk.do("Add", lambda draft: document_edits.save(draft, count))
    desk.players.preview_page(Note(name="Inn", text=f"{link(count)} waves."))
    narrator.settle()
    narrator.press("Return", "Return")
    assert desk.players.state.card.markdown == "A stranger waves."
    desk.players.close()


def test_a_draw_that_is_shown_calls_an_npc_by_its_alias():
    game, count = Game("Ann"), replace(npc("Count Vladek"), alias="A stranger")
    table = Table(name="Inn", rows=(Row("[[npc: Count Vladek]] waves"),))
    for document in count, table:
        game.do(document_edits.save, document)
    game.do(lambda draft: use_rolled_result.reveal(draft, rolling.draw(draft, table.id, tuple)))
    assert view(game).rolls[0].outcome == "A stranger waves"


def test_a_draw_keeps_to_aliases_after_its_fight_has_begun_and_where_names_overlap():
    game = Game("Ann")
    table = Table(name="Crypt", rows=(Row("[[npc: Ghoul]] and [[npc: Ghoul King]]"),))
    ghoul, king = replace(npc("Ghoul"), alias="Shape"), replace(npc("Ghoul King"), alias="Beggar")
    for document in ghoul, king, table:
        game.do(document_edits.save, document)

    def draw_fight_and_show(draft):
        use_rolled_result.start_fight(draft, rolling.draw(draft, table.id, tuple), tuple)
        use_rolled_result.reveal(draft, draws_of(draft).latest[0])

    game.do(draw_fight_and_show)
    assert view(game).rolls[0].outcome == "Shape and Beggar"


def test_deleting_an_npc_leaves_its_alias_in_pages_rows_and_draws():
    game, count = Game("Ann"), replace(npc("Count Vladek"), alias="A *stranger*")
    page = Note(name="Inn", text=f"{link(count)} waves.")
    table = Table(name="Inn", rows=(Row(f"[[npc: Count Vladek|{count.id}]] waves"),))
    for document in count, page, table:
        game.do(document_edits.save, document)
    game.do(rolling.draw, table.id, tuple)
    game.do(document_edits.delete, count.id)
    game.do(rolling.draw, table.id, tuple)
    for draw in draws_of(game.documents).latest:
        game.do(use_rolled_result.reveal, draw)
    assert [roll.outcome for roll in view(game).rolls] == ["A *stranger* waves"] * 2
    text = game.documents.lookup(page.id).text
    assert words_only(text, game.documents.lookup) == r"A \*stranger\* waves."


@pytest.fixture
def facing(narrator):
    """The sheet of a Vampire that the players can see."""
    narrator.desk.do("Fight", lambda draft: fights.add(draft, npc("Vampire")))
    narrator.desk.open(narrator.named("Vampire"))
    narrator.settle()
    return narrator


def on_screen(narrator):
    (face,) = public_creatures(narrator.desk.documents).values()
    return face.name


@pytest.mark.parametrize("field", ["Players know it as", "Name"])
def test_a_name_reaches_the_players_only_once_it_is_finished(facing, field):
    facing.fill(field, "", facing.pane("Sheet"))
    for letter in "Guard":
        facing.type(letter)
        assert on_screen(facing) == "Vampire"
    facing.press("Return")
    assert on_screen(facing) == "Guard"
    facing.press("Ctrl+Z")
    assert on_screen(facing) == "Vampire"


def test_backspacing_over_an_alias_shows_neither_its_stumps_nor_the_true_name(facing):
    facing.fill("Players know it as", "Guard")
    for key in "Return", *["Backspace"] * 5, "Tab":
        facing.press(key)
        assert on_screen(facing) == "Guard"
    assert facing.find("Players know it as").text() == "Guard"


def test_the_true_name_is_revealed_and_hidden_by_mouse(facing):
    facing.fill("Players know it as", "Guard")
    facing.press("Return")
    facing.click("Reveal true name")
    assert on_screen(facing) == "Vampire"
    facing.desk.select([facing.named("Vampire").id])
    menu = {action.text(): action for action in facing.window.menus["Creature"].actions()}
    menu["Hide true name"].trigger()
    assert on_screen(facing) == "Guard"


def test_a_click_elsewhere_on_the_sheet_keeps_the_name_that_is_being_typed(facing):
    facing.fill("Name", "Guard", facing.pane("Sheet"))
    facing.click("+ Add attack", facing.pane("Sheet"))
    assert len(facing.named("Guard").weapons) == 2


def test_a_link_to_a_person_shows_the_alias_of_their_statblock(narrator):
    desk, vampire = narrator.desk, replace(npc("Vampire"), alias="A stranger")
    mayor = Person(name="Mayor Vladek", statblock=vampire.id)
    desk.do("Add", lambda draft: [document_edits.save(draft, each) for each in (vampire, mayor)])
    desk.players.preview_page(Note(name="Inn", text=f"{link(mayor)} waves."))
    narrator.settle()
    narrator.press("Return", "Return")
    assert desk.players.state.card.markdown == "A stranger waves."
    desk.players.close()


def test_a_figure_that_is_typed_waits_and_one_that_is_stepped_does_not(facing):
    desk, vampire = facing.desk, facing.named("Vampire").id
    desk.players.open(facing.window.screen(), False)
    facing.settle()
    facing.fill("Health", "", facing.pane("Sheet"))
    for digit in "150":
        facing.type(digit)
        assert desk.vitals(vampire).maximum == 20
    facing.press("Return")
    assert desk.vitals(vampire).maximum == 150
    facing.press("Up")
    assert desk.vitals(vampire).maximum == 151
    desk.players.close()
