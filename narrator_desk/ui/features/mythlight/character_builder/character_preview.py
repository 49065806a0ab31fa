"""The character that the choices so far would make."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from narrator_desk.campaign import document_edits
from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.figures import Figure
from narrator_desk.model.wording import signed
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.characters import (
    choices_in_progress,
    creation,
    equipment,
    point_picks,
    points_and_levels,
)
from narrator_desk.rules.mythlight.characters.creation import CreationChoices
from narrator_desk.rules.mythlight.characters.npc_budgets import Budget
from narrator_desk.rules.mythlight.characters.points_and_levels import LevelUpChoices, on_foot
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Feat
from narrator_desk.ui.kit.text_card import CardSection


class CharacterPreview(Struct, frozen=True):
    choices: CreationChoices | LevelUpChoices
    before: Character | None
    """Nothing for a new character."""
    character: Character
    draft: Draft

    @classmethod
    def of(cls, documents: Documents, id: Id) -> "CharacterPreview":
        draft, choices = scratch(documents), choices_in_progress.choices_for(documents, id)
        return cls(choices, documents.find(id, Character), apply_choices(draft, id), draft)

    def most_in_one_feat(self) -> int:
        choices = self.choices
        return choices.most_in_one_feat(self.draft) if isinstance(choices, CreationChoices) else 1

    def budgets(self) -> dict[str, Budget]:
        """By the sort of point."""
        choices, draft = self.choices, self.draft
        traits = points_and_levels.trait_points(draft, self.character)
        if isinstance(choices, CreationChoices):
            bought = {"attribute": choices.attribute_points(draft)}
            if not edition_of(draft).has_feats:
                return {**bought, "trait": traits}
            inborn = point_picks.unchosen(choices.species_points(draft), choices.species_feats)
            bought |= {"feat": choices.feat_points(draft), "species": Budget(0, inborn)}
            caps = list(equipment.proficiency_caps(self.draft, self.character))
            trained = Budget(sum(min(n, cap) for _, n, cap in caps), sum(cap for *_, cap in caps))
            return {**bought, "trait": traits, "proficiency": trained}
        assert self.before
        due = points_and_levels.feat_points_due(draft, self.before)
        return {"feat": Budget(len(choices.feats), due), "trait": traits}


def apply_choices(draft: Draft, id: Id) -> Character:
    """The choices for that character's next level or, with no `id`, for a new character."""
    choices = choices_in_progress.choices_for(draft, id)
    choices_in_progress.discard_choices(draft, id)
    if isinstance(choices, LevelUpChoices):
        return points_and_levels.level_up(draft, id, choices)
    return document_edits.save(draft, creation.create(draft, choices))


def summary(preview: CharacterPreview) -> list[CardSection]:
    draft, before, after = preview.draft, preview.before, preview.character

    def figure(compute: Callable[[Documents, Character], Figure]) -> tuple[str, str]:
        now = compute(draft, on_foot(after))
        was = compute(draft.base, on_foot(before)).value if before else now.value
        return now.name, f"{was} → {now.value}" if was != now.value else str(now.value)

    def named(heading: str, things: Iterable[Document]) -> CardSection:
        names = ", ".join(filter(None, (each.name for each in things)))
        return CardSection(heading, [("", names)] if names else [])

    origin = " · ".join(filter(None, (after.species, after.path)))
    shown = [figures.max_health, figures.armor, figures.movement, figures.encumbrance_limit]
    totals = {total.name: total for total in (figures.feat(draft, after, each) for each in Feat)}
    feats = ", ".join(
        f"{e.name}\N{NO-BREAK SPACE}{signed(e.value)}" for e in totals.values() if e.value
    )
    if figures.has_mana(after):
        shown += figures.max_mana, _spell_level
    return [
        CardSection("", [(after.name, "")] if before else []),
        CardSection("", [("", f"Level {after.level} {origin}"), *map(figure, shown)]),
        CardSection(
            "Feats" if edition_of(draft).has_feats else "Attributes", [("", feats)] if feats else []
        ),
        named("Traits", after.traits),
        named("Spells", after.spells),
        named("Gear", (*after.weapons, *after.in_slots(), *after.gear)),
    ]


def _spell_level(documents: Documents, character: Character) -> Figure:
    return Figure("Spells up to level", figures.highest_spell_level(character), ())
