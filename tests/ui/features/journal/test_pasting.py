"""What is pasted from other programs becomes Markdown that shows the same."""

import pytest
from PySide6.QtCore import QMimeData

from narrator_desk.ui.drawing.markdown import to_html
from narrator_desk.ui.features.journal.copy_and_paste import from_mime_data

pytestmark = pytest.mark.usefixtures("qapp")


def pasted(html, text=""):
    data = QMimeData()
    data.setHtml(html)
    data.setText(text)
    return from_mime_data(data, lambda name: None, str)


@pytest.mark.parametrize(
    "markdown",
    [
        "# Title\n\n## Heading\n\nSome **bold**, ~~struck~~ and _slanted_ words\non two lines",
        "- one\n    - within\n- two\n\nBetween\n\n1. first\n    - within\n2. second",
        "7. Gate\n8. Hall",
        "1. Gate\n\nA rusty gate.\n\n2. Hall\n\nA long hall.\n\n3. Well",
        "> Read this aloud\n\nAfter",
        "Before\n\n| Roll | Result |\n| --- | --- |\n| 1 | a \\| b |\n\nAfter",
        "See [The \\[old\\] well](doc:well) and [a site](https://example.org/a?b=c).",
        "Roll 1d6*10 and 1d4*5 for snake_case [sic], 5\xa0gp and -2 to hit",
        "\\*Not slanted\\*\n\n\\- no item\n\n1\\. no number",
        f"![](asset:{'a' * 64}.png)",
    ],
)
def test_rich_text_becomes_the_markdown_that_shows_it(markdown):
    assert pasted(to_html(markdown)) == markdown


@pytest.mark.parametrize(
    "html",
    [
        "<s>Gone</s>",
        "<del>Gone</del>",
        "<strike>Gone</strike>",
        '<span style="text-decoration: line-through">Gone</span>',
    ],
)
def test_struck_out_text_stays_struck(html):
    assert pasted(html, "Gone") == "~~Gone~~"


def test_percent_signs_in_rich_text_make_no_secret():
    assert pasted("<p>100%% <b>sure</b></p>") == "100\\%\\% **sure**"


def test_markdown_from_a_text_editor_goes_in_as_it_is():
    html = '<div style="color: #ccc;white-space: pre;"><b>## Inn</b> %%x%%</div>'
    assert pasted(html, "## Inn %%x%%") == "## Inn %%x%%"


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
