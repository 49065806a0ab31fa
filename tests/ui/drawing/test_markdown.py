"""Markdown as it is read in handouts, rules and on paper."""

import pytest
from PySide6.QtGui import QFont, QImage

from narrator_desk.model.journal import Note
from narrator_desk.ui.drawing.markdown import render, to_html

pytestmark = pytest.mark.usefixtures("qapp")


def words(markdown, **options):
    return render(markdown, QFont(), **options).toPlainText()


def test_a_link_shows_the_name_that_its_document_has_now():
    lookup = {"well": Note(id="well", name="The [old] well")}.get
    assert words("[Old name](doc:well), [Gone](doc:gone)", lookup=lookup) == "The [old] well, Gone"


def test_raw_html_stays_text_and_no_picture_is_fetched():
    html = to_html("<b>Orc</b> ![a cat](https://example.org/cat.png) ![](asset:../a.png)")
    assert "<img" not in html
    assert "&lt;b&gt;Orc" in html


def test_pictures_come_from_the_caller():
    name, picture = f"{'a' * 64}.png", QImage(30, 200, QImage.Format.Format_RGB32)
    assert render(f"![](asset:{name})", QFont(), {name: picture}.get).size().height() >= 200
    assert render(f"![](asset:{name})", QFont()).size().height() < 50


def test_secrets_are_marked_in_words_and_keep_their_shapes():
    assert words("A %%_b_%% c\nd") == "A [Secret: b] c\nd"
    assert words("%%\n## Twist\n\n- a\n%%\n\nB") == "[Secret: Twist\na]\nB"
    assert "<table>" in to_html("%%\n| a |\n| - |\n| b |\n%%")
