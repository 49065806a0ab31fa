"""Words of format 1 show as they did, whatever has since become a mark."""

import pytest

from narrator_desk.model.markdown import parser
from narrator_desk.model.markdown_secrets import secret_spans
from narrator_desk.model.tables.secret_text import for_narrator, private, public, unescape_marks
from narrator_desk.store.migration import escape_old_markdown, upgrade_events


def upgraded(text, kind="note"):
    rows = {"page": {"kind": kind, "text": text}}
    escape_old_markdown.upgrade(rows)
    return rows["page"]["text"]


@pytest.mark.parametrize("kind", ["note", "plan", "quest", "place", "person"])
@pytest.mark.parametrize("words", ["100%% sure", "%%a%% and %%%", "C:\\\\%%", "50% or 60%"])
def test_percent_signs_make_no_secret(kind, words):
    text = upgraded(words, kind)
    assert not secret_spans(text)
    assert parser().renderInline(text) == words.replace("\\\\", "\\")


@pytest.mark.parametrize("words", ["a `b` c", "~~a~~", "---", "* * *"])
def test_what_was_no_mark_is_still_none(words):
    assert parser().render(upgraded(words)) == f"<p>{words}</p>\n"


def test_a_page_keeps_its_escapes():
    text = r"1d6\*10, snake\_case, \[sic\], \<!-- a --\> and [The \[old\] well](doc:well)"
    assert upgraded(text) == text


@pytest.mark.parametrize("words", ["50%% off sale", "%%a%% | %%%", "[[item: 50%% ale]] 5%"])
def test_percent_signs_make_no_secret_of_a_row_a_draw_or_a_ware(words):
    row, draw, item = {"text": words}, {"results": [words]}, {"name": words}
    event = {"event": "drew", "table": "Sales", "roll": "1", "result": words}
    escape_old_markdown.upgrade(
        {
            "table": {"kind": "table", "rows": [row, {}]},
            "draws": {"kind": "draws", "latest": [draw]},
            "shop": {"kind": "shop", "stock": [{"item": item}]},
        }
    )
    upgrade_events([event])
    for text in row["text"], *draw["results"], item["name"], event["result"]:
        assert for_narrator(text) == unescape_marks(public(public(text))) == words
        assert not private(text)


def test_a_row_goes_on_naming_a_table_with_percent_signs_in_its_name():
    row = {"text": "[[50%% sale]]"}
    escape_old_markdown.upgrade({"table": {"kind": "table", "rows": [row]}})
    assert row == {"text": "[[50%% sale]]"}
