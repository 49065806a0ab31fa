"""A random page of the journal, with secrets between, inside and around its open words."""

from PIL import Image

from narrator_desk.model.journal_links import IMAGE, link
from tests.secrets.dungeons import attach
from tests.secrets.luck import Secret

_OPEN = (
    "{words}.",
    "## {words}",
    "{words} meets {link}.{aside}",
    "{words}{aside} and **{more}**.",
    "> {words}, says {link}.{aside}\n{quote}> {more}.",
    "- {words}{aside}\n{item}- {link}",
    "1. {words}\n2. {more}{aside}",
    "| Who | What |\n|---|---|\n{row}| {link} | {words}{aside} |",
    "{words} {aside} asks for {wikilink}.",
    "{picture}",
    "> [!note] {words}{aside}\n> {more} ^block",
    "- [ ] {words}{aside}\n{item}- [x] =={more}==",
)
_SECRET = (
    "%%{words}%%",
    "%% {words} **{more}** {link} %%",
    "%%\n{words}\n\n{more}\n%%",
    "%%{words}\n\n## {more}\n\n- {link}%%",
    "%%{picture}%%",
    "## %%{words}%%",
    "> %%{words}%%",
    "%%\n> {words}\n\n{picture}\n%%",
    "%%\n| {words} |\n|---|\n| {more} |\n%%",
    "> [!gm] {words}\n> {more} {link}",
    "%%{words} is 100% `{more}` *sure%%",
)
_WITHIN = {
    "aside": ("%%{words}%%", "%%{link}%%", "%%*{words}* {picture}%%"),
    "quote": ("> %%{words}%%\n", "%%> {words}%%\n"),
    "item": ("- %%{words}%%\n", "  - %%{link}%%\n", "%%\n- {words}\n%%\n"),
    "row": ("| %%{words}%% | %%{more}%% |\n", "%%| {words} | {more} |%%\n"),
}
"""What may stand in each gap of an open paragraph."""
_ENDINGS = "", "%%{words}\n\n{more} was never closed"


def random_page(draft, luck, cast):
    """Its text, which links to some of `cast`, and a selection, which may start in a secret."""
    public, secret = luck.public, luck[Secret.PARAGRAPHS]
    text, spans = "", []
    for form in [*public.sample(_OPEN, 4), "> {words}.{aside}", "{words}."]:
        start = len(text)
        if secret.maybe():
            text += _filled(draft, secret, secret.choice(_SECRET), cast) + "\n\n"
        within = {
            gap: _filled(draft, secret, secret.choice(["", *forms]), cast)
            for gap, forms in _WITHIN.items()
        }
        start = secret.randint(start, len(text))
        text += _filled(draft, public, form, cast, **within) + "\n\n"
        spans.append((start, len(text)))
    first, last = sorted(public.sample(spans[1:], 2))
    return text + _filled(draft, secret, secret.choice(_ENDINGS), cast), (first[0], last[1])


def _filled(draft, chance, form, cast, **within):
    picture = f"![]({IMAGE}{sketch(draft, chance)})" if "{picture}" in form else ""
    named, someone = link(chance.choice(cast)), chance.choice(cast[:3])
    wikilink = link(someone) if set(someone.name) & set("%[]|") else f"[[{someone.name}]]"
    return form.format(
        words=chance.words(),
        more=chance.words(),
        link=named,
        picture=picture,
        wikilink=wikilink,
        **within,
    )


def sketch(draft, chance):
    return attach(draft, Image.new("RGB", (chance.randint(40, 90), 40), chance.colour()))
