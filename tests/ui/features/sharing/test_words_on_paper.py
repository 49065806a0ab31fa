import re
from urllib.parse import unquote

import pytest
from msgspec.structs import replace
from PIL import Image

from narrator_desk.exchange import campaign_zip, import_formats
from narrator_desk.model.creatures import Role, characters, with_role
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import asset_name
from narrator_desk.model.encounters import Member
from narrator_desk.model.journal import Note, Person
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.contents import Contents
from narrator_desk.store.folder import read
from tests.fixtures.games import FURNISHED
from tests.fixtures.manor import PAINTING, SKETCH, manor


def manor_with(*documents):
    return Contents((*manor().documents, *documents))


@pytest.mark.parametrize(("paper", "size"), [("a4", "595 x 842"), ("letter", "612 x 792")])
def test_pages_are_a4_or_letter(export, poppler, paper, size):
    assert size in poppler("pdfinfo", export("party", "p.pdf", "--paper", paper)).decode()


@pytest.mark.parametrize("rules", FURNISHED)
def test_the_party_sheet_has_every_character_in_its_table_and_on_a_card(export, pages, rules):
    text = " ".join(pages(export("party", "p.pdf", contents=manor(rules))))
    assert all(
        text.count(each.name) >= 2 for each in characters(DocumentIndex(manor(rules).documents))
    )


def test_a_price_list_has_prices_and_nothing_that_the_narrator_keeps_back(export, pages):
    (page,) = pages(export("Chandler", "p.pdf"))
    assert "Rope & hook 2 3 40 gold" in page
    assert not re.search("17|23|30|smuggler|Cursed", page)


def test_a_table_has_its_totals_and_the_names_that_its_links_have_now(export, pages):
    (page,) = pages(export(["loot", "gems"], "p.pdf"))
    assert "Cellar <i>finds</i> Roll 2d6 2–6 2d6 rats 7–12 [roll 1d4 times on Gems]" in page
    assert "Roll 1d4 1–3 Garnet 4 Opal" in page


def test_a_session_pack_has_what_the_plan_links_to_and_what_that_needs(export, pages):
    printed = pages(export("Tonight", "p.pdf"))
    text = " ".join(printed)
    for words in "The bell rings", "Mayor <b>Orc</b> & co", "Garnet", "under the mat", "smuggler":
        assert words in text
    assert "Long ago" not in text
    (price_list,) = (page for page in printed if "Price list" in page)
    assert not re.search("smuggler|Garnet|bell", price_list)


def test_nothing_is_lost_where_a_column_ends(export, pages):
    table = Table(id="long", name="Long", rows=tuple(Row(f"row{n}.") for n in range(330)))
    note = Note(id="saga", name="Saga", text=" ".join(f"word{n}." for n in range(2000)))
    text = " ".join(pages(export(["long", "saga"], "p.pdf", contents=manor_with(table, note))))
    assert re.findall(r"row(\d+)\.", text) == [str(n) for n in range(330)]
    assert set(re.findall(r"word(\d+)\.", text)) == {str(n) for n in range(2000)}


def test_like_creatures_share_a_card_and_one_that_differs_has_its_own(export, pages):
    statblock = with_role(DocumentIndex(manor().documents), Role.STATBLOCK)[0]
    rats = [replace(statblock, id=f"r{n}", name=f"Rat {n}", role=Role.EXTRA) for n in (1, 2, 3)]
    rats[2] = replace(rats[2], notes="Limps")
    fight = SYSTEMS["mythlight"].turns.new_encounter("Nest")
    nest = replace(fight, roster=tuple(Member(rat.id) for rat in rats))
    text = " ".join(pages(export("Nest", "p.pdf", contents=manor_with(nest, *rats))))
    assert "Rat 1, Rat 2" in text
    assert text.count("Actions") == 2


def test_a_statblock_is_a_picture_of_dark_words_on_white(export):
    statblock = with_role(DocumentIndex(manor().documents), Role.STATBLOCK)[0]
    with Image.open(export(statblock.name, "card.png")) as card:
        shades = card.convert("L").histogram()
    assert shades[255] > 0.8 * sum(shades)
    assert sum(shades[:60]) > 0.01 * sum(shades)


def test_notes_as_markdown_have_names_for_links_and_their_pictures_beside_them(export):
    path = export(["Tonight", "mayor"], "Zoë notes.md")
    text = path.read_text("utf-8")
    assert text.startswith("# Tonight\n\n## Opening")
    assert "# Mayor \\<b>Orc\\</b> & co\n\n- **Goal:** To be left alone" in text
    assert "He has read Ancient history." in text
    assert (path.parent / unquote(re.search(r"!\[\]\((.*)\)", text)[1])).read_bytes() == SKETCH


def test_a_pack_brings_a_table_that_a_row_knows_only_by_name(export):
    hoard = Table(id="hoard", name="Hoard", rows=(Row("[[Cellar <i>finds</i>]]"),))
    path = export("hoard", "p.narratorpack", contents=manor_with(hoard))
    assert [each.id for each in import_formats.read_file(path).documents] == [
        "hoard",
        "loot",
        "gems",
    ]


def test_a_card_bears_its_creatures_portrait(export):
    statblock = with_role(DocumentIndex(manor().documents), Role.STATBLOCK)[0]
    pictured = replace(statblock, id="pictured", portrait=asset_name(PAINTING, "png"))
    with Image.open(export("pictured", "card.png", contents=manor_with(pictured))) as card:
        areas = {colour: count for count, colour in card.convert("RGB").getcolors(2**24)}
    assert areas[255, 0, 255] == pytest.approx(156 * 78, rel=0.1)


def test_a_campaign_opened_in_another_home_is_equal(export, monkeypatch, tmp_path):
    sent = manor()
    path = export("campaign", "all.narrator", contents=sent)
    monkeypatch.setenv("NARRATOR_DESK_HOME", str(tmp_path / "Zoë 地図"))
    folder = campaign_zip.unpack_campaign(path)
    assert folder.is_relative_to(tmp_path / "Zoë 地図")
    assert {e.id: e for e in read(folder).documents} == {e.id: e for e in sent.documents}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("Chandlr", "p.pdf"), "Is it “Chandler”?"),
        (("Chandler", "p.docx"), "ends in one of .pdf"),
        (("Chandler", "p.png"), "holds one creature or map"),
        (("Chandler", "p.pdf", "--paper", "a3"), "A4 or Letter"),
        (("Chandler", "gone/p.pdf"), "cannot be written"),
        (("Tonight", "p.pdf", "--players"), "have a players’ copy"),
        (("hall", "p.uvtt", "--players"), "have a players’ copy"),
        (("hall", "p.pdf", "--seen"), "have seen nothing"),
    ],
)
def test_what_cannot_be_exported_is_refused_in_a_line(export, capsys, words, message):
    assert export(*words) is None
    assert message in capsys.readouterr().err


def test_a_page_for_the_players_has_no_secret_name_or_field(export, pages):
    letter = Note(name="The forged letter", text="Come at dusk.\n\n%%It is a trap.%%\n\nA friend")
    path = export("The forged letter", "p.pdf", "--players", contents=manor_with(letter))
    assert pages(path) == ["Come at dusk. A friend 1 of 1"]
    assert "left alone" not in " ".join(pages(export("mayor", "p.pdf", "--players")))


@pytest.mark.parametrize("name", ["party", "mayor", "hall", "loot", "plan"])
def test_every_page_that_is_not_for_players_says_so(export, pages, name):
    own = [page for page in pages(export(name, "p.pdf")) if "Price list" not in page]
    assert own
    assert all("Narrator’s copy" in page for page in own)


def test_a_price_list_names_a_keeper_by_the_alias(export, pages):
    keeper = Person(name="Þórr", alias="Old Tom")
    (page,) = pages(export("Chandler", "p.pdf", contents=manor_with(keeper)))
    assert "Price list · Old Tom" in page
