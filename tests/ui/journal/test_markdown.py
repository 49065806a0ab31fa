"""Whatever is on a page survives being stored as Markdown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor, QTextDocument

from narrator_desk.model.journal import Note
from narrator_desk.ui.journal.pasting import markdown_of
from narrator_desk.ui.journal.reading import dress, to_html
from narrator_desk.ui.journal.writing import to_markdown

pytestmark = pytest.mark.usefixtures("qapp")
WELL = Note(id="well", name="The [old] well")


def read(markdown):
    document = QTextDocument()
    dress(document)
    document.setHtml(to_html(markdown, {"well": WELL}.get))
    return document


def letters(document):
    """Each letter that can be seen, and whether it is bold and italic."""
    cursor, seen = QTextCursor(document), []
    for place in range(document.characterCount() - 1):
        cursor.setPosition(place + 1)
        look = cursor.charFormat()
        if not (letter := document.characterAt(place)).isspace():
            seen.append((letter, look.font().bold(), look.fontItalic()))
    return seen


def pasted(html):
    data = QMimeData()
    data.setHtml(html)
    return markdown_of(data, lambda name: None, str)


TEXT = st.text("ab1é地 *_\\`[]()<>&;#!-+.|~:=\u2028\n", max_size=8)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.tuples(TEXT, st.booleans(), st.booleans()), max_size=5))
def test_any_text_in_any_mix_of_bold_and_italic_comes_back(runs):
    document = QTextDocument()
    cursor = QTextCursor(document)
    for text, bold, italic in runs:
        look = QTextCharFormat()
        look.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
        look.setFontItalic(italic)
        cursor.insertText(text, look)
    assert letters(read(to_markdown(document))) == letters(document)


@pytest.mark.parametrize(
    "markdown",
    [
        "# Title\n\n## Heading\n\nSome **bold** and _slanted_ words\non two lines",
        "- one\n    - within\n- two\n\nBetween\n\n1. first\n    - within\n2. second",
        "> Read this aloud\n\nAfter",
        "Before\n\n| Roll | Result |\n| --- | --- |\n| 1 | a \\| b |\n\nAfter",
        "See [The \\[old\\] well](doc:well) and [a site](https://example.org/a?b=c).",
        f"![](asset:{'a' * 64}.png)",
    ],
)
def test_markdown_is_written_as_it_was_read(markdown):
    assert to_markdown(read(markdown)) == markdown


def test_a_link_shows_the_name_that_its_document_has_now():
    assert read("[Old name](doc:well), [Gone](doc:gone)").toPlainText() == "The [old] well, Gone"


def test_raw_html_stays_text_and_no_picture_is_fetched():
    html = to_html("<b>Orc</b> ![a cat](https://example.org/cat.png) ![](asset:../a.png)", {}.get)
    assert "<img" not in html
    assert "&lt;b&gt;Orc" in html


def test_a_paste_from_word_keeps_its_headings_and_lists():
    def item(level, mark, text):
        return (
            f"<p class=MsoListParagraph style='text-indent:-.25in;mso-list:l0 level{level} lfo1'>"
            f"<![if !supportLists]><span style='mso-list:Ignore'>{mark}<span>&nbsp;&nbsp; </span>"
            f"</span><![endif]>{text}<o:p></o:p></p>\n"
        )

    html = f"<h1>Inn</h1><p class=MsoNormal>A <b>warm</b>\nroom.</p>{item(1, '·', 'Ale')}"
    html += f"{item(2, 'o', 'Dark')}<p>Then</p>{item(1, '1.', 'Pay')}"
    assert pasted(html) == "# Inn\n\nA **warm** room.\n\n- Ale\n    - Dark\n\nThen\n\n1. Pay"


def test_a_paste_from_google_docs_keeps_its_shapes_and_loses_its_fonts():
    html = (
        '<b style="font-weight:normal;" id="docs-internal-guid-1"><h2><span style="font-size:16pt;'
        'font-weight:400">Inn</span></h2><ul><li><p><span style="color:#f00;font-weight:700">Ale'
        '</span></p></li><li><p><span style="font-weight:400">Bread</span></p></li></ul></b>'
    )
    assert pasted(html) == "## Inn\n\n- **Ale**\n- Bread"
