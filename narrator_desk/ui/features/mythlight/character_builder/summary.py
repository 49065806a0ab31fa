"""The character in prospect, in a few lines."""

from collections.abc import Callable, Iterable

from narrator_desk.model.documents import Document, Documents
from narrator_desk.model.figures import Figure
from narrator_desk.model.wording import signed
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.characters.levelling import on_foot
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import Feat
from narrator_desk.ui.features.mythlight.character_builder.preview import CharacterPreview
from narrator_desk.ui.kit.text_card import CardSection

_FIGURES = figures.max_health, figures.armor, figures.movement, figures.encumbrance_limit


def summary(prospect: CharacterPreview) -> list[CardSection]:
    draft, before, after = prospect.draft, prospect.before, prospect.character

    def figure(reckon: Callable[[Documents, Character], Figure]) -> tuple[str, str]:
        now = reckon(draft, on_foot(after))
        was = reckon(draft.base, on_foot(before)).value if before else now.value
        return now.name, f"{was} → {now.value}" if was != now.value else str(now.value)

    def named(heading: str, things: Iterable[Document]) -> CardSection:
        names = ", ".join(filter(None, (each.name for each in things)))
        return CardSection(heading, [("", names)] if names else [])

    origin = " · ".join(filter(None, (after.species, after.path)))
    shown = list(_FIGURES)
    totals = (figures.feat(draft, after, each) for each in Feat)
    feats = ", ".join(f"{e.name}\N{NO-BREAK SPACE}{signed(e.value)}" for e in totals if e.value)
    if figures.has_mana(after):
        shown += figures.max_mana, _spell_level
    return [
        CardSection("", [(after.name, "")] if before else []),
        CardSection("", [("", f"Level {after.level} {origin}"), *map(figure, shown)]),
        CardSection("Feats", [("", feats)] if feats else []),
        named("Traits", after.traits),
        named("Spells", after.spells),
        named("Gear", (*after.weapons, after.armor, after.shield, after.cloak, *after.gear)),
    ]


def _spell_level(documents: Documents, character: Character) -> Figure:
    return Figure("Spells up to level", figures.highest_spell_level(character), ())
