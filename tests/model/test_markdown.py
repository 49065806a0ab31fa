"""The desk's Markdown, and what is left of it for the players."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk.model.markdown import escaped, parser
from narrator_desk.model.markdown_secrets import excerpt, passages, secret, without_secrets

AWKWARD = st.text("a1 %\\\n*_[]()>-#.|", max_size=12)
seeded = settings(max_examples=300, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    "text", ["1d6*10 and 1d4*5", "2*3 and 4*5", "(1d4+1)*2 or d%*3", "2*d6 and 3*(1d4)"]
)
def test_a_star_between_numbers_multiplies(text):
    assert parser().renderInline(text) == text


def test_line_ends_and_strikes_are_kept_and_html_is_text():
    assert parser().renderInline("~~a~~\n*b* <i>") == "<s>a</s><br />\n<em>b</em> &lt;i&gt;"


@pytest.mark.parametrize("before", ["> Aloud", "- Item", "| a |\n| - |\n| b |"])
def test_a_plain_line_is_no_part_of_what_is_above_it(before):
    assert parser().render(f"{before}\nPlain").endswith("<p>Plain</p>\n")


def test_a_list_straight_after_a_line_may_start_at_any_number():
    assert parser().render("Key\n7. Gate").startswith('<p>Key</p>\n<ol start="7">')


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("The mayor %%a vampire%% waves.", "The mayor waves."),
        ("He waves %%and lies%%.", "He waves."),
        ("%%Lies.%% He waves (%%no%%)", "He waves"),
        ("A **big %%fake%%** gem, _%%cursed%%_ too", "A **big** gem, too"),
        ("A\n\n%%\n## B\n\n![](asset:b.png)\n%%\n\nC", "A\n\nC"),
        ("A\n%%B%%\nC", "A\nC"),
        ("A\n\n%%never closed\n\nB", "A"),
        ("## %%Twist%%\n\n- a\n- %%b%%\n- c", "- a\n- c"),
        ("- a\n\n%%b%%\n\n- c", "- a\n- c"),
        ("1. %%a%%\n2. b\n%%3. c%%\n4. d", "1. b\n2. d"),
        ("1. a\n\nA\n\n%%\n2. b\n\nB\n%%\n\n3. c", "1. a\n\nA\n\n2. c"),
        ("%%a%%\n\n7. b\n8. c", "7. b\n8. c"),
        ("> a\n>\n> %%b%%\n>\n> c\n>\n> %%d%%", "> a\n>\n> c"),
        ("| a | b |\n| - | - |\n| %%c%% | %%d%% |", "| a | b |\n| - | - |"),
        ("See [%%the lair%%](doc:lair) now", "See now"),
        ("Roll %%d%%% now", "Roll now"),
        ("In %%C:\\%% now", "In now"),
        ("50\\%%%or less%%", "50\\%"),
    ],
)
def test_a_secret_leaves_no_trace(text, public):
    assert without_secrets(text) == without_secrets(public) == public


@seeded
@given(st.lists(st.tuples(AWKWARD.map(escaped), AWKWARD), max_size=4))
def test_secret_paragraphs_change_nothing_whatever_they_hold(pairs):
    public = [f"Word {words}" for words, _ in pairs]
    mixed = [f"{secret(f'x{pair[1]}')}\n\n{each}" for each, pair in zip(public, pairs, strict=True)]
    assert without_secrets("\n\n".join(mixed)) == without_secrets("\n\n".join(public))


@seeded
@given(AWKWARD, AWKWARD, AWKWARD)
def test_any_text_can_be_made_secret_beside_any_escaped_text(before, hidden, after):
    public = without_secrets(f"A{escaped(before)}{secret(f'{hidden}X{hidden}')}{escaped(after)}Z")
    assert public == without_secrets(f"A{escaped(before)}%%Y%%{escaped(after)}Z")
    assert public.endswith("Z")


def test_no_selection_holds_any_of_a_secret():
    text = "ab %%XX\n\nXX%% cd %%XX"
    cuts = {excerpt(text, a, b) for b in range(len(text) + 1) for a in range(b + 1)}
    assert not any("X" in cut or "%" in cut for cut in cuts)
    assert excerpt(text, 6, len(text)) == "cd"


def test_the_passages_to_read_aloud_are_the_quotes_that_are_not_secret():
    text = "A\n\n> One\n%%B%%\n> two\n\n%%\n> C\n%%\n\n> %%D%%\n\n> Three %%E%%\nF"
    assert [excerpt(text, *span) for span in passages(text)] == ["> One\n> two", "> Three"]
