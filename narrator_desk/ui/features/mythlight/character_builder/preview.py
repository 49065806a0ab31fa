"""The character that the choices so far would make."""

from msgspec import Struct

from narrator_desk.campaign import document_edits
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.rules.mythlight.characters import (
    creation,
    equipment,
    levelling,
    unfinished_choices,
)
from narrator_desk.rules.mythlight.characters.budgets import Budget
from narrator_desk.rules.mythlight.characters.creation import CreationChoices
from narrator_desk.rules.mythlight.characters.levelling import LevelUpChoices
from narrator_desk.rules.mythlight.documents import Character


class CharacterPreview(Struct, frozen=True):
    choices: CreationChoices | LevelUpChoices
    before: Character | None
    """Nothing for a new character."""
    character: Character
    draft: Draft

    @classmethod
    def of(cls, documents: Documents, id: Id) -> "CharacterPreview":
        draft, choices = scratch(documents), unfinished_choices.choices_for(documents, id)
        return cls(choices, documents.find(id, Character), carry_out(draft, id), draft)

    def budgets(self) -> dict[str, Budget]:
        """By the sort of point."""
        choices, traits = self.choices, levelling.trait_points(self.character)
        if isinstance(choices, CreationChoices):
            bought = {"attribute": choices.attribute_points(), "feat": choices.feat_points()}
            caps = list(equipment.proficiency_caps(self.draft, self.character))
            trained = Budget(sum(min(n, cap) for _, n, cap in caps), sum(cap for *_, cap in caps))
            return {**bought, "trait": traits, "proficiency": trained}
        assert self.before
        due = levelling.feat_points_due(self.before)
        return {"feat": Budget(len(choices.feats), due), "trait": traits}


def carry_out(draft: Draft, id: Id) -> Character:
    """The choices for that character's next level or, with no `id`, for a new character."""
    choices = unfinished_choices.choices_for(draft, id)
    unfinished_choices.discard_choices(draft, id)
    if isinstance(choices, LevelUpChoices):
        return levelling.level_up(draft, id, choices)
    return document_edits.save(draft, creation.create(draft, choices))
