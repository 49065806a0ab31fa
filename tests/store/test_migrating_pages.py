"""A page of format 1 shows what it did, without the escapes that it does not need."""

import pytest

from narrator_desk.model.markdown import parser
from narrator_desk.model.markdown_secrets import secret_spans
from narrator_desk.store.migration import pages


def upgraded(text, kind="note"):
    rows = {"page": {"kind": kind, "text": text}}
    pages.upgrade(rows)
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


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            r"1d6\*10, snake\_case, \[sic\], \~5 and a \< b",
            "1d6*10, snake_case, [sic], ~5 and a < b",
        ),
        (r"\-2 to hit" "\n\n" r"\#1 fan", "-2 to hit\n\n#1 fan"),
        (r"\*not slanted\* \[sic\]", r"\*not slanted* [sic]"),
        (r"\- no item", r"\- no item"),
        (r"[The \[old\] well](doc:well) \[\[", r"[The \[old\] well](doc:well) \[\["),
    ],
)
def test_only_the_escapes_that_matter_stay(old, new):
    assert upgraded(old) == new
    assert parser().render(new) == parser().render(old)
