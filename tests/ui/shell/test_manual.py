"""The manual inside the desk."""

import re

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk.resource_paths import manual_folder
from narrator_desk.ui.shell import help_menu
from narrator_desk.ui.shell.manual import Manual, Page, bundled_pages

LONG = "\n\nMore words." * 200
PAGES = (
    Page("first", "# First\n\nAn owl. Add `<b>` or <i>this</i>."),
    Page("second", f"# Second\n\nAn owl, and another owl.{LONG}\n\n## The `far` end{LONG}"),
    Page("third", "# Third\n\nNo birds."),
)


@pytest.fixture
def manual(narrator):
    manual = Manual(narrator.window, PAGES)
    manual.show()
    assert QTest.qWaitForWindowActive(manual)
    return manual


def titles(manual):
    return [title for title, _, _ in manual.contents.rows]


def test_every_page_of_the_docs_is_in_it_and_the_desk_comes_first(narrator):
    narrator.order("manual")
    help_menu.manual(narrator.window)
    (manual,) = narrator.window.findChildren(Manual)
    assert titles(manual)[0] == "The desk"
    assert len(bundled_pages()) == len(titles(manual)) == len(list(manual_folder().glob("*.md")))


def test_every_menu_path_that_the_manual_gives_is_in_a_menu(open_desk):
    window = open_desk().window
    paths = {f"{each.menu}/{each.title}" for each in window.commands} | set(window.menus)
    text = " ".join(" ".join(page.text.split()) for page in bundled_pages())
    given = {bold.replace(" › ", "/") for bold in re.findall(r"\*\*([^*]+ › [^*]+)\*\*", text)}
    in_menus = {path for path in given if path.split("/")[0] in window.menus}
    assert len(in_menus) > 25
    assert in_menus <= paths


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading():
    pages = {path.name: path.read_text("utf-8") for path in manual_folder().glob("*.md")}
    for name, text in pages.items():
        for page, anchor in re.findall(r"\]\(([\w-]+\.md)?(?:#([\w-]+))?\)", text):
            headings = re.findall(r"^#+ (.*)", pages[page or name], re.MULTILINE)
            anchors = {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}
            assert anchor in {"", *anchors}, (name, page)


def test_the_manual_offers_the_shortcut_sheet(narrator):
    narrator.press("Shift+F1")
    narrator.click("Keyboard shortcuts", narrator.window.findChild(Manual))
    assert "Next turn" in narrator.reads(QApplication.activeWindow())


def test_a_search_lists_the_fullest_page_first_and_enter_finds_the_next(narrator, manual):
    narrator.type("OWL")
    assert titles(manual) == ["Second", "First"]
    first = manual.reader.textCursor().position()
    narrator.press("Return")
    assert manual.reader.textCursor().selectedText() == "owl"
    assert manual.reader.textCursor().position() > first


def test_a_link_goes_to_its_page_and_heading(manual):
    manual.reader.anchorClicked.emit(QUrl("second.md#the-far-end"))
    assert manual.contents.current().title == "Second"
    assert manual.reader.verticalScrollBar().value() > 1000


def test_a_link_to_the_web_is_shown_and_not_opened(narrator, manual):
    manual.reader.anchorClicked.emit(QUrl("https://example.invalid/second.md"))
    assert "https://example.invalid/second.md" in narrator.reads(manual)
    assert manual.contents.current().title == "First"


def test_markup_in_a_page_is_shown_as_written(manual):
    assert "Add <b> or <i>this</i>." in manual.reader.toPlainText()
