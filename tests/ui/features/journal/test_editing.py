"""Edits of Markdown whose marks are not seen. `‸` is the cursor, and `«»` a selection."""

import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk.model.markdown import parser
from narrator_desk.model.markdown_lines import InlineStyle, read_line
from narrator_desk.model.markdown_outline import LineContext
from narrator_desk.model.markdown_secrets import without_secrets
from narrator_desk.model.markdown_selection import public_selection
from narrator_desk.ui.features.journal import formatting, text_edits
from narrator_desk.ui.features.journal.cursor_positions import Selection, position_at
from narrator_desk.ui.features.journal.formatting import Shape

BACKSPACE, DELETE = (partial(text_edits.erased, forward=way) for way in (False, True))
ENTER, SECRET = text_edits.new_line, formatting.secret_toggled
BOLD, ITALIC = (
    partial(formatting.emphasised, style=s) for s in (InlineStyle.BOLD, InlineStyle.ITALIC)
)
TAB = partial(text_edits.tabbed, forward=True)
TABLE = "| a | b |\n| - | - |\n"


def key(text):
    return partial(text_edits.typed, text=text)


def paste(markdown):
    return partial(text_edits.pasted, markdown=markdown)


def shape(shape):
    return partial(formatting.reshaped, shape=shape)


def selection(marked):
    start, end = (found.start() for found in re.finditer("[«»]", marked.replace("‸", "«»")))
    return Selection(re.sub("[‸«»]", "", marked), start, end - 1)


def after(before, edit):
    text, start, end = text_edits.with_secrets_repaired(before.text, edit(before))
    return Selection(text_edits.normalised(text), start, end)


@pytest.mark.parametrize(
    ("before", "edit", "wanted"),
    [
        ("**warm‸**", key(" "), "**warm** ‸"),
        ("**wa‸rm**", key("x"), "**wax‸rm**"),
        ("a **b‸** c", BACKSPACE, "a ‸ c"),
        ("**a b‸**", BACKSPACE, "**a** ‸"),
        ("a «b **c» d**", BACKSPACE, "a ‸ **d**"),
        ("**wa‸rm**", ENTER, "**wa**\n‸**rm**"),
        ("See [Mill](doc:m)‸ now", BACKSPACE, "See ‸ now"),
        ("See «[Mi»ll](doc:m) now", key("x"), "See x‸ now"),
        ("Run‸[Mill](doc:m)", key("\\"), "Run\\\\‸[Mill](doc:m)"),
        ("2\\*‸3", BACKSPACE, "2‸3"),
        ("## ‸Inn", BACKSPACE, "‸Inn"),
        ("a‸\n- b", DELETE, "a‸b"),
        ("«## a\n- b»", BACKSPACE, "‸"),
        ("## Inn‸", ENTER, "## Inn\n‸"),
        ("> Hark‸", ENTER, "> Hark\n> ‸"),
        ("7. a‸\n8. b", ENTER, "7. a\n8. ‸\n9. b"),
        ("- a\n- ‸", ENTER, "- a\n\n‸"),
        ("a «warm» room", BOLD, "a «**warm»** room"),
        ("**a «b» c**", BOLD, "**a** «b» **c**"),
        ("un«told»", ITALIC, "un«*told»*"),
        ("«a\n- b»", BOLD, "«**a**\n- **b»**"),
        ("«a\nb»", shape(Shape.NUMBERS), "1. «a\n1. b»"),
        ("- a‸", shape(Shape.BULLETS), "a‸"),
        ("a‸b", paste("## c\nd"), "a\n## c\nd‸b"),
        ("**a‸b**", paste("c\nd"), "**a**c\nd‸**b**"),
        (TABLE + "| c‸ | d |", ENTER, TABLE + "| c | d |\n| ‸ |  |"),
        (TABLE + "| c | ‸d |", BACKSPACE, TABLE + "| c‸ | d |"),
        (TABLE + "| c‸ | d |", key("|"), TABLE + "| c\\|‸ | d |"),
        ("un‸", paste("_told_"), "un*told‸*"),
        ("a ‸", paste("*b* c"), "a *b* c‸"),
        (TABLE + "| c‸ | d |", SECRET, TABLE + "| %%c‸ | d%% |"),
        ("| a |\n| «- |\n| b |»", SECRET, "| a |\n| - |\n| «%%b%%» |"),
        ("‸", SECRET, "%%‸%%"),
        ("- He l‸ies", SECRET, "- %%He l‸ies%%"),
        ("%%He lies‸%%", SECRET, "%%He lies%%‸"),
        ("%%He l‸ies%%", SECRET, "He l‸ies"),
        ("a «b %%c%% d» e", SECRET, "a «%%b c d%%» e"),
        ("%%a «b» c%%", SECRET, "%%a «%%b%%» c%%"),
        ("**a «b»**", SECRET, "**a** «%%**b**%%»"),
        ("50%« or so»", SECRET, "50\\%«%% or so%%»"),
        ("%‸ a %%b%%", key("%"), "%%‸%% a %%b%%"),
        ("%%a%‸%%", key("%"), "%%a%%‸"),
        ("%%-‸%%", key(" "), "- %%‸%%"),
        ("%%‸a%%", BACKSPACE, "‸%%a%%"),
        ("%%‸%%", BACKSPACE, "‸"),
        ("a «b %%c» d%%", BACKSPACE, "a ‸%% d%%"),
        ("%%a‸%%", ENTER, "%%a\n‸%%"),
        ("%%a\n‸%%", ENTER, "%%a\n\n‸%%"),
        ("1. %%a\n2. ‸%%", ENTER, "1. %%a\n\n‸%%"),
        ("> %%‸%%", ENTER, "%%‸%%"),
        (TABLE + "| %%c | d‸%% |", ENTER, TABLE + "| %%c | d%% |\n| %%‸ | %% |"),
        (TABLE + "| %%c | d‸%% |", TAB, TABLE + "| %%c | d%% |\n| %%‸ | %% |"),
        (TABLE + "| c | %%d‸%% |", TAB, TABLE + "| c | %%d%% |\n| ‸ |  |"),
        (TABLE + "| %%‸ | %% |", ENTER, TABLE + "\n%%‸%%"),
        ("%%a --‸%%", key(">"), "%%a -->‸%%"),
        ("%%a\n‸%%", SECRET, "%%a%%\n‸"),
        ("%%a‸\n%%", SECRET, "%%a%%\n‸"),
        ("- %%a\n- ‸%%", SECRET, "- %%a%%\n- ‸"),
        ("%%\n" + TABLE + "‸%%", SECRET, "%%\n" + TABLE + "%%\n‸"),
        ("%%a‸%%", paste("b %%c%%"), "%%ab c‸%%"),
        ("‸ a %%b%%", paste("%%c"), "%%c%%‸ a %%b%%"),
        ("«%%a%%»", BACKSPACE, "%%‸%%"),
        ("%%‸a%%", ENTER, "\n‸%%a%%"),
        ("a <!-‸ b", key("-"), "a %%<!--‸%% b"),
        ("%%<!-- a --‸%% b", key(">"), "%%<!-- a -->%%‸ b"),
        ("a‸", paste("\n---\nb: c\n---\nd"), "a\n%%---\nb: c\n---%%\nd‸"),
        ("‸", paste("> [!secret]- a\n> b\n\nc"), "> %%[!secret]- a\n> b%%\n\nc‸"),
        ("«%%<!-- a -->%%»", SECRET, "«\\<!-- a -->»"),
        ("«a» b c", partial(text_edits.moved, target=3), " ba‸ c"),
    ],
)
def test_an_edit(before, edit, wanted):
    assert after(selection(before), edit) == selection(wanted)


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [("**a «b** c» d", "**b** c"), ("a %%b «c»%%", "%%c%%"), ("- a«b\n- c»d", "b\n- c")],
)
def test_what_is_copied_stands_by_itself(marked, wanted):
    assert text_edits.copied(selection(marked)) == wanted


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("**a «b** c» d", "**b** c"),
        ("a **«b»** c", "**b**"),
        ("a «**b »c**", "**b**"),
        ("**a**« b **»c**", "b"),
        ("%%**a «b**%% _c» d_", "_c_"),
    ],
)
def test_a_selection_for_the_players_has_no_stray_marks(marked, wanted):
    assert public_selection(*selection(marked)) == wanted


def letters(markdown):
    """Each letter that the renderer shows, with its style."""
    style, seen = InlineStyle.PLAIN, []
    for token in parser().parseInline(markdown)[0].children:
        style ^= {
            "strong": InlineStyle.BOLD,
            "em": InlineStyle.ITALIC,
            "s": InlineStyle.STRIKE,
        }.get(token.tag, InlineStyle.PLAIN)
        seen += [(letter, style) for letter in token.content if not letter.isspace()]
    return seen


@settings(max_examples=200)
@given(
    st.lists(
        st.tuples(st.text("ab1é地🐉 \xa0.,!(-&#", min_size=1, max_size=4), st.integers(0, 7)),
        max_size=5,
    )
)
def test_words_typed_in_any_mix_of_styles_are_read_in_those_styles(runs):
    now, wanted = selection("A‸"), [("A", InlineStyle.PLAIN)]
    for words, number in runs:
        for letter in words:
            now = text_edits.typed(now, letter, InlineStyle(number))
            wanted += [] if letter.isspace() else [(letter, InlineStyle(number))]
    assert letters(now.text) == wanted
    assert read_line(now.text, LineContext()).shown == "A" + "".join(words for words, _ in runs)


EDITS = st.sampled_from(
    [
        *(BACKSPACE, DELETE, ENTER, BOLD, ITALIC),
        *map(key, "a %\\*_`[]|>-"),
        *map(shape, Shape),
        *map(paste, ("%%", "%", "a %%X%%", "## a\n%%X", "```\n", TABLE)),
        *map(paste, ("<!-- X -->", "<!--X", "\n> [!secret]\n> X\n\n", "[[a#X]]")),
        *(partial(text_edits.moved, target=target) for target in (0, 12, 30)),
        partial(formatting.with_secrecy, secret=True),
    ]
)


@settings(max_examples=400)
@given(st.lists(st.tuples(EDITS, st.integers(0, 70), st.sampled_from([0, 0, 1, 3, 9])), max_size=6))
def test_no_edit_but_the_one_that_says_so_makes_a_secret_public(edits):
    text = "a **b %%X** X%% 5% c%\n- %%X [X](doc:x)\n\nX%%\n| a |\n| - |\n| %%X%% |"
    for edit, start, length in edits:
        if getattr(edit, "keywords", {}).get("target", 0) <= len(text):
            ends = (position_at(text, min(at, len(text))).offset for at in (start, start + length))
            text = after(Selection(text, *ends), edit).text
            assert "X" not in without_secrets(text)


SECRETS = [
    *("%%‸%%", "a %%X‸%% b", "%%‸X%% b", "## %%X‸%%", "> - %%X‸%%\n> - b", "%%\nX‸\n%%\nb"),
    *(TABLE + "| c | %%X‸%% |", "| %%X‸%% | b |\n| - | - |", "%%\n" + TABLE + "| X‸ | X |\n%%"),
]
TYPING = ["X", "\n", "\n\n", "- ", "1. ", "> ", "# ", "-->", "---", "```", "| X |", "5% ", *" *_\\"]


@settings(max_examples=400)
@given(st.sampled_from(SECRETS), st.lists(st.sampled_from(TYPING), max_size=8))
def test_no_typing_or_enter_leads_out_of_a_secret(marked, typing):
    now = selection(marked)
    for letter in "".join(typing) + "X":
        now = after(text_edits.into_secret(now), ENTER if letter == "\n" else key(letter))
        assert letter == "\n" or now.first.secret
        assert "X" not in without_secrets(now.text)
