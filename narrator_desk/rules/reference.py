"""The rules at hand: our own words, with the engine's figures, tables and conditions in them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from string import Template

from msgspec.structs import replace

from narrator_desk.model.document_filter import read_tags
from narrator_desk.model.documents import (
    Campaign,
    DocumentIndex,
    Documents,
    Id,
    TagsAndFlags,
    by_name,
)
from narrator_desk.model.effects import Condition
from narrator_desk.model.journal_links import address
from narrator_desk.model.markdown import escaped
from narrator_desk.model.name_search import name_key
from narrator_desk.model.rule_articles import Article
from narrator_desk.resource_paths import resource
from narrator_desk.rules.registry import SYSTEMS

_ONE_SHOT = "one-shot"
_WHOSE = "'s "
_CONDITIONS_ALONE = "# Rules\n## Conditions\n$conditions"
"""The reference of a game that has written none."""
_CHAPTER = re.compile(r"^# (.+)\n", re.MULTILINE)
_ARTICLE = re.compile(r"^## ([^|\n]+?)(?: \| (.+))?\n", re.MULTILINE)
_CROSS_REFERENCE = re.compile(r"\[\[(.+?)\]\]")


def articles_of(campaign: Campaign) -> tuple[Article, ...]:
    """Those of its game, as its edition and its house rules have them."""
    house_rules = tuple(campaign.house_rules.items())
    return articles(campaign.rules, campaign.edition, campaign.one_shot, house_rules)


@lru_cache(maxsize=8)
def articles(
    game: str,
    edition: str = "",
    one_shot: bool = False,
    house_rules: tuple[tuple[str, int], ...] = (),
) -> tuple[Article, ...]:
    """In a game's file, `$name` is one of its figures and `[[Name]]` is another article.

    The files of its folder, for an edition and then for One Shot mode, add and replace articles.
    """
    system = SYSTEMS[game]
    campaign = Campaign(name="", rules=game, edition=edition, one_shot=one_shot)
    documents = DocumentIndex([replace(campaign, house_rules=dict(house_rules))])
    conditions = by_name(system.conditions.of_edition(edition).values())
    listed = (f"- [[{each.name}]]: {escaped(each.text)}" for each in conditions)
    figures = {"conditions": "\n".join(listed), **system.reference(documents)}
    file = resource("reference", f"{game}.md")
    sources = [file.read_text(encoding="utf-8") if file.exists() else _CONDITIONS_ALONE]
    for name in filter(None, (edition, _ONE_SHOT if one_shot else "")):
        if (file := resource("reference", game, f"{name}.md")).exists():
            sources.append(file.read_text(encoding="utf-8"))
    text = _CROSS_REFERENCE.sub(_linked, Template("\n".join(sources)).substitute(figures))
    written = {each.id: each for each in _read(text)}.values()
    chapters = list(dict.fromkeys(each.chapter for each in written))
    in_order = sorted(written, key=lambda each: chapters.index(each.chapter))
    return (*in_order, *map(condition_article, conditions))


def condition_article(condition: Condition) -> Article:
    stacking = "It stacks." if condition.stacking else ""
    text = "\n\n".join(filter(None, (escaped(condition.text), stacking, "See [[Conditions]].")))
    name, text = condition.name, _CROSS_REFERENCE.sub(_linked, text)
    return Article(id=_id(name), name=name, text=text, chapter="Condition")


def all_articles(documents: Documents) -> list[Article]:
    """With the narrator's own conditions."""
    own = by_name(documents.all(Condition))
    return [*map(condition_article, own), *articles_of(documents.campaign)]


def article_for(documents: Documents, label: str) -> Article | None:
    """The article whose name or tag is the most of a label, such as `Attack bonus`."""
    every, wanted = all_articles(documents), name_key(label)
    # Whose figure it is says nothing of its rule, even if she is called Grace.
    figure = f" {wanted.rpartition(_WHOSE)[2]} "

    def fits(word: str) -> bool:
        return word == wanted or f" {word} " in figure

    names = ((each.name, each) for each in every)
    tags = ((tag, each) for each in every for tag in each.filing.tags)
    fitting = (pair for pair in (*names, *tags) if fits(name_key(pair[0])))
    return max(fitting, key=lambda pair: len(pair[0]), default=("", None))[1]


def _read(text: str) -> Iterator[Article]:
    _, *chapters = _CHAPTER.split(text)
    for chapter, body in zip(chapters[::2], chapters[1::2], strict=True):
        _, *parts = _ARTICLE.split(body)
        for name, tags, words in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            filing, prose = TagsAndFlags(read_tags(tags or "")), words.strip()
            yield Article(id=_id(name), name=name, filing=filing, text=prose, chapter=chapter)


def _id(name: str) -> Id:
    return f"rule-{name_key(name)}"


def _linked(reference: re.Match[str]) -> str:
    return f"[{reference[1]}]({address(_id(reference[1]))})"
