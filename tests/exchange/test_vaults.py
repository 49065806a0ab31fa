"""Notes and vaults: into the journal, in again, and out."""

import json

import pytest
from msgspec.structs import replace

from bench.rows.vault import generated, write
from narrator_desk import limits
from narrator_desk.campaign.document_edits import duplicate
from narrator_desk.campaign.players.handouts import page_handout
from narrator_desk.campaign.session import Session
from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.campaign.tables.rolling import TableRoller
from narrator_desk.cli import main
from narrator_desk.exchange import import_formats, new_campaigns
from narrator_desk.exchange.vault import export
from narrator_desk.model.documents import TagsAndFlags
from narrator_desk.model.draft import asset_name, scratch
from narrator_desk.model.journal import Note, Page, Person, Place, PointOfInterest, Quest
from narrator_desk.model.journal_links import link, linked
from narrator_desk.model.questions import RecordedAnswers
from narrator_desk.model.tables.secret_text import public
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.manor import PAINTING
from tests.fixtures.vaults import MARSH, table
from tests.spoiled import zipped

HERON = asset_name(PAINTING, "png")


class Journal:
    def __init__(self, *documents):
        self.session = Session([*new_campaigns.blank(SYSTEMS["mythlight"], "Test"), *documents])
        self.documents = self.session.documents

    def bring(self, source, **given):
        is_zip = isinstance(source, bytes)
        found = import_formats.read(source, "Zip") if is_zip else import_formats.read_file(source)
        answers = RecordedAnswers(self.session.throw, given, rolling=True)
        self.draft = self.session.apply("Import", found.edit, answers)
        self.asked, self.notices = answers.asked, found.notices
        return self

    def page(self, name):
        (page,) = (each for each in self.documents.all(Page) if each.name == name)
        return page

    def change(self, document, **fields):
        self.session.apply("Edit", lambda draft: draft.put(replace(document, **fields)))

    def table(self, name):
        return LinkResolver(self.documents, tuple).table_called(name)

    def draw(self, name):
        drawn = TableRoller(scratch(self.documents), tuple).draw(self.table(name).id)
        return (*drawn.results, *drawn.notices)

    def files(self):
        pages = self.documents.all(Page)
        return dict(export.vault_files(self.documents, pages, {HERON: PAINTING}.get))

    def contents(self):
        return {each.id: replace(each, origin=None) for each in self.documents.all(Page)}


@pytest.fixture
def marsh(tmp_path):
    return write(tmp_path / "Marsh", MARSH)


@pytest.mark.parametrize("top", [None, "", "Marsh/"])
def test_notes_become_pages_from_a_folder_or_a_zip(top, marsh):
    source = marsh if top is None else zipped({top + path: MARSH[path] for path in MARSH})
    journal = Journal().bring(source)
    vesna, house = journal.page("Vesna"), journal.page("Eel House")
    assert len(journal.documents.all(Page)) == 6
    assert (vesna.folder, vesna.filing.tags) == ("People", ("npc", "marsh/folk", "witch"))
    assert vesna.properties == "aliases: [The eel wife]\ntruth: SECRET1"
    assert link(house, label="the house") in vesna.text
    assert link(house, "SECRET5 cellar") in vesna.text
    assert link(house, label="the map") in vesna.text
    assert (linked(vesna.text), linked(house.text)) == ([house.id, vesna.id], [vesna.id])
    assert (vesna.assets(), journal.draft.assets) == ((HERON,), {HERON: PAINTING})
    assert "1 picture not found: SECRET6.png." in journal.notices


def test_players_get_the_words_and_none_of_the_marks_or_secrets(marsh):
    journal = Journal().bring(marsh)
    assert page_handout(journal.documents, journal.page("Vesna")).markdown == (
        f"# Vesna\n\nShe keeps the house and **never** sleeps.\n\n![](asset:{HERON})\n\n"
        "> **Bad footing**\n> The planks are rotten. 1d4 give way.\n\n"
        "- ☐ Pay her\n- ☑ Find the boat\n\n## Her past\nSee Eel House, Her past, the map, Nobody."
    )
    assert "SECRET6" not in page_handout(journal.documents, journal.page("Eel House")).markdown
    assert "Today:" in (voyage := page_handout(journal.documents, journal.page("Voyage")).markdown)
    assert "beast" not in voyage.lower()


@pytest.mark.parametrize(
    "note",
    [
        "Write `%%` to hide. %%SECRET%% Open.",
        "```mermaid\n%% SECRET\n```\n%%SECRET%%\n```mermaid\n%% SECRET\n```\nOpen.",
        "Open. %% SECRET `code %%` more",
        "Open.\n%%\nSECRET, never closed",
        "---\r\nwho: SECRET\r\n---\r\nOpen.",
        "\ufeff---\nwho: [SECRET\ntags: {\n---\nOpen.",
        "\n---\nwho: SECRET\n---\nOpen.",
        "Open. [[Mill|%%SECRET%%]] <!-- [[SECRET]] -->",
        "Open. ![SECRET](SECRET.png) ![[SECRET.pdf]]\n\n#SECRET\n^SECRET",
        "Open.\n> [!info]- Title\n> [[SECRET]]",
    ],
)
def test_what_obsidian_hides_stays_hidden(note, tmp_path):
    journal = Journal().bring(write(tmp_path, {"Note.md": note}) / "Note.md")
    shown = page_handout(journal.documents, journal.page("Note")).markdown
    assert "Open." in shown
    assert "SECRET" not in shown


def test_a_link_to_a_missing_note_shows_the_alias_of_whoever_has_that_name(tmp_path):
    journal = Journal().bring(write(tmp_path, {"Note.md": "Ask [[Vlad]]."}) / "Note.md")
    journal.change(Person(name="Vlad", alias="the count"))
    assert page_handout(journal.documents, journal.page("Note")).markdown == "Ask the count."


@pytest.mark.parametrize(
    ("matter", "tags"),
    [
        ("tags: a, b", ("a", "b")),
        ("tags: #a #b", ("a", "b")),
        ("Tags:\n- no\n- '#b'", ("no", "b")),
        ("tag: 2024", ("2024",)),
        ("tags:", ()),
        ("title: a: b: [\ntags: [a]", ("a",)),
    ],
)
def test_tags_are_read_however_they_are_written(matter, tags, tmp_path):
    note = f"---\n{matter}\n---\nRoom #12, `#code`, [[#Here]] and a#b."
    journal = Journal().bring(write(tmp_path, {"Note.md": note}))
    assert journal.page("Note").filing.tags == tags


def test_rollers_find_the_note_that_they_name_among_namesakes(marsh):
    journal = Journal().bring(marsh)
    draws = [journal.draw(name) for name in ("Voyage", "Climb", "Temper")]
    assert draws == [("Seal; Seal",), ("Goat",), ("Glum",)]


@pytest.mark.parametrize("step", [1, -1])
def test_notes_that_come_one_at_a_time_are_linked_in_any_order(step, tmp_path):
    write(tmp_path, {path: text for path, text in MARSH.items() if path[0] != "."})
    journal = Journal()
    for path in sorted(tmp_path.rglob("*.md"))[::step]:
        journal.bring(path)
    draws = [journal.draw(name) for name in ("Voyage", "Climb", "Temper")]
    assert draws == [("Seal; Seal",), ("Goat",), ("Glum",)]
    assert journal.page("Eel House").id in linked(journal.page("Vesna").text)
    assert journal.page("Vesna").id in linked(journal.page("Eel House").text)


def test_a_single_note_finds_its_pictures_and_its_page(marsh):
    journal = Journal().bring(marsh / "People/Vesna.md")
    assert journal.page("Vesna").assets() == (HERON,)
    assert journal.bring(marsh).page("Vesna").folder == "People"
    assert not journal.bring(marsh / "People").draft.changed


def test_importing_again_changes_only_what_has_changed(marsh):
    journal = Journal().bring(marsh)
    assert not journal.bring(marsh).draft.changed
    journal.change(journal.page("Voyage"), filing=TagsAndFlags(pinned=True))
    coast = journal.table("Coast beast").id
    write(marsh, {"Coast/Beasts.md": table("Coast beast", "Crab", "beast"), "Nobody.md": "Hm."})
    (marsh / "Places/Eel House.md").rename(marsh / "Eel House.md")
    journal.bring(marsh)
    assert (journal.draw("Voyage"), journal.table("Coast beast").id) == (("Crab; Crab",), coast)
    assert journal.page("Nobody").id in linked(journal.page("Vesna").text)
    assert (journal.page("Eel House").folder, journal.page("Voyage").filing.pinned) == ("", True)
    assert (len(journal.documents.all(Page)), journal.asked) == (7, [])


@pytest.mark.parametrize("what", ["page", "table"])
def test_what_was_changed_here_is_replaced_only_when_the_narrator_says_so(what, marsh):
    journal = Journal().bring(marsh)
    if what == "page":
        journal.change(journal.page("Climb"), text="Mine.")
    else:
        journal.change(journal.table("Climb"), rows=(Row("Mine.", 1, 2),))
    mine = journal.page("Climb"), journal.table("Climb")
    assert not journal.bring(marsh).asked
    write(marsh, {"Hills/Climb.md": table("Climb", "Scree", "climb")})
    (question,) = journal.bring(marsh).asked
    assert (journal.page("Climb"), journal.table("Climb")) == mine
    assert journal.bring(marsh, **{question.key: True}).draw("Climb") == ("Scree",)


def test_a_namesake_from_another_vault_is_another_page_and_a_copy_is_not(tmp_path):
    journal = Journal().bring(write(tmp_path / "One", {"Index.md": "Bells, ropes and widows."}))
    journal.bring(write(tmp_path / "One (1)", {"Index.md": "Bells, ropes and two widows."}))
    assert journal.page("Index").text == "Bells, ropes and two widows."
    journal.bring(write(tmp_path / "Two", {"Index.md": "# Starships\nJump gates"}))
    assert len(journal.documents.all(Page)) == 2


def own_pages():
    gems, twin = Table(name="Gems"), Note(name="Who? Me/you", folder="A: b")
    who = Person(name="Who? Me/you", folder="A: b", goal="no", languages=("Eel",), revealed=True)
    text = (
        f"Run!{link(who)} {link(twin, 'Past', 'them')} {link(gems)} ![](asset:{HERON})\n\n"
        f"| A | B |\n| --- | --- |\n| {link(who, label='x')} | `a %%b` c%% |\n\n---\n#sign"
    )
    sights = (PointOfInterest("Well", "Dry: “very”", who.id),)
    filing = TagsAndFlags(("act one", "b"), pinned=True)
    place = Place(name="Gems", text=text, sights=sights, filing=filing, properties="a: 1")
    return gems, twin, who, place, Quest(name="con", main=True, leads_to=("x",), text=link(place))


@pytest.mark.parametrize("source", ["marsh", "own", "generated", "mythlight", "simple-attack"])
def test_the_journal_comes_back_from_its_vault_the_same(source, marsh, tmp_path):
    if source in SYSTEMS:
        sample = new_campaigns.sample(SYSTEMS[source])
        journal = Journal(*(each for each in sample if isinstance(each, Page)))
    elif source == "own":
        journal = Journal(*own_pages())
    else:
        journal = Journal().bring(marsh if source == "marsh" else zipped(generated()))
    files = journal.files()
    vault = export.zipped("Out", iter(files.items()))
    assert Journal().bring(vault).contents() == journal.contents()
    assert not [path for path in files if set(path) & set(':?*"<>|\\')]
    assert not [path for path, data in files.items() if b"](doc:" in data or b"asset:" in data]
    assert (journal.bring(vault).draft.changed, journal.asked) == ({}, [])


def test_an_export_is_written_as_obsidian_writes(marsh):
    files = Journal().bring(marsh).files()
    vesna, house = files["People/Vesna.md"].decode(), files["Places/Eel House.md"].decode()
    assert "[[Eel House|the house]]" in vesna
    assert f"![[attachments/{HERON}]]" in vesna
    assert all(each in house for each in ("[[Vesna\\|She]]", "![[Vesna]]", "[[Vesna#^looks]]"))
    assert b"`dice: 3[[Coast/Beasts#^beast]]`" in files["Voyage.md"]


def test_a_thousand_notes_are_one_step_with_every_link_joined():
    journal = Journal().bring(zipped(generated()))
    assert sum(page.text.count("](doc:") for page in journal.documents.all(Page)) == 5000
    assert journal.draw("Find 50") == ("Mud",)
    journal.session.undo()
    assert not journal.documents.all(Page) + journal.documents.all(Table)


@pytest.mark.parametrize(
    ("note", "kind"),
    [
        ("---\ntags: [log]\n---\n# Eve\n\n## Here\n\n- [[Ann]]\n- [[Bo]]\n\nThey fled.", "pages"),
        ("Go to [[Far Barn|the barn]].", "pages"),
        ("# To do\n- [ ] Maps\n- [ ] Snacks", "pages"),
        ("One line.\nAnd another.", "pages"),
        ("Roll:\n\n" + table("Fish", "Pike", "fish"), "tables"),
        ("1-3 Wolf\n4-6 Bear", "tables"),
    ],
)
def test_inspect_names_the_pages_and_any_tables(note, kind, tmp_path, capsys):
    assert main(["inspect", str(write(tmp_path, {"Eve.md": note}) / "Eve.md"), "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert (summary["kind"], [page["name"] for page in summary["pages"]]) == (kind, ["Eve"])


def test_what_is_left_out_is_named_and_the_limits_hold(tmp_path, monkeypatch):
    files = {"A.md": "![[a.png]]", "B.md": b"\0\1\2\0" * 9, "a.png": b"no", "c.pdf": b"%PDF"}
    files |= {"Long.md": "x" * (limits.NOTE_BYTES + 1), "Empty.md": ""}
    journal = Journal().bring(write(tmp_path, files))
    said = " ".join(journal.notices)
    assert all(each in said for each in ("B.md", "a.png", "c.pdf", "up to 2 MB"))
    assert sorted(page.name for page in journal.documents.all(Page)) == ["A", "Empty"]
    monkeypatch.setattr(limits, "NOTES", 3)
    with pytest.raises(Refusal, match="up to 3 notes"):
        import_formats.read_file(tmp_path)


def test_a_table_in_a_secret_callout_has_secret_rows(tmp_path):
    quoted = "".join(f"> {line}\n" for line in table("Truth", "Heron", "truth").splitlines())
    journal = Journal().bring(write(tmp_path, {"A.md": f"> [!gm]\n{quoted}"}))
    truth = journal.table("Truth")
    assert ([public(row.text) for row in truth.rows], truth.source) == (["", ""], "a^truth")


_TRUTHS = "|d2|Truth|\n|-|-|\n|1|Heron|\n|2|Eel|"
_LISTED = "1. Heron\n2. Eel\n^truth"


@pytest.mark.parametrize("alone", [True, False])
@pytest.mark.parametrize(
    ("note", "seen"),
    [
        *(
            (hiding.format(rows.replace("\n", "\n> ") if "[!" in hiding else rows), ["", ""])
            for rows in (_TRUTHS, _LISTED)
            for hiding in (
                "> [!gm]\n> {}",
                "> [!note]- Folded\n> {}",
                "> %%[!gm]\n> {}%%",
                "%%\n{}\n%%",
                "%%{}%%",
                "<!-- {} -->",
                "Type `%%` to hide.\n\n%%\n{}\n%%",
            )
        ),
        (f"> [!gm]\n> Hush.\n\n{_TRUTHS}", ["Heron", "Eel"]),
        ("|d2|Truth|\n|-|-|\n|1|Heron <!-- a -->|\n|2|Eel %%b <!-- c -->%%|", ["Heron", "Eel"]),
        ("# d2 Truth\n1. Heron\n   > [!gm]\n   > A spy\n\n2. Eel", ["Heron", "Eel"]),
    ],
)
def test_a_note_keeps_the_same_rows_secret_alone_as_in_its_vault(tmp_path, note, seen, alone):
    vault = write(tmp_path, {"A.md": note})
    (truth,) = Journal().bring(vault / "A.md" if alone else vault).documents.all(Table)
    assert [public(row.text) for row in truth.rows] == seen
    assert "Heron" in truth.rows[0].text


def test_copies_on_either_side_do_not_take_the_place_of_their_original(marsh, tmp_path):
    journal = Journal().bring(marsh)
    journal.session.apply("Copy", lambda draft: duplicate(draft, journal.page("Vesna")))
    assert journal.page("Vesna copy").origin is None
    files, vesna = journal.files(), journal.page("Vesna")
    journal.bring(write(tmp_path / "Out", files | {"People/Vesna 1.md": files["People/Vesna.md"]}))
    assert (journal.page("Vesna"), journal.page("Vesna 1").id != vesna.id) == (vesna, True)


def test_a_table_that_came_without_its_note_is_not_added_again(marsh):
    journal = Journal().bring(MARSH["Coast/Beasts.md"].encode()).bring(marsh)
    assert [each.name for each in journal.documents.all(Table)].count("Coast beast") == 1


def test_a_roller_that_leads_to_no_table_is_named(marsh):
    assert not [each for each in Journal().bring(marsh).notices if "Rows roll" in each]
    (marsh / "Coast/Beasts.md").write_text("Gone.")
    assert (
        "Rows roll on tables that are not in these notes: beast." in Journal().bring(marsh).notices
    )
