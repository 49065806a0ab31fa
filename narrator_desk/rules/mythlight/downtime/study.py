"""Learning spells, traits, weapons and languages."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.projects import Pace, Project, Requirement
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import catalogue_copies, figures
from narrator_desk.rules.mythlight.catalogue_entries import Spell, Trait
from narrator_desk.rules.mythlight.characters import equipment, prerequisites
from narrator_desk.rules.mythlight.constants import (
    CHALLENGE_SCORES,
    FLUENT,
    HIGHEST_SPELL_LEVEL,
    LANGUAGES,
)
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.downtime.ask_project_subject import ask_subject, is_among
from narrator_desk.rules.mythlight.enums import CheckTier, Feat, Proficiency
from narrator_desk.rules.mythlight.rolling import checks

HOURS_A_SPELL_LEVEL, HOURS_FOR_A_CANTRIP, DAYS_A_TRAIT_POINT = 4, 2, 10


class SpellStudy(Project, frozen=True, kw_only=True, tag="mythlight spell study"):
    type_label = "Spell"

    spell: Spell

    def problems(self, documents: Documents) -> list[str]:
        pupil, level = documents.get(self.owner, Character), self.spell.level
        mana = figures.max_mana(documents, pupil).value if figures.has_mana(pupil) else 0
        found = {
            f"{pupil.name} already knows it.": is_among(self.spell.name, pupil.spells),
            f"Level {level} spells are not unlocked.": level > figures.highest_spell_level(pupil),
            f"It takes {level} Mana, and {pupil.name} has {mana}.": level > mana,
        }
        return [problem for problem, holds in found.items() if holds]

    def passes(self, draft: Draft) -> bool:
        return checks.passes(draft, self.owner, Feat.ARCANE, CHALLENGE_SCORES[CheckTier.DIFFICULT])

    def reward(self, draft: Draft) -> None:
        _learn(draft, self.owner, self.spell)


class TraitStudy(Project, frozen=True, kw_only=True, tag="mythlight trait study"):
    type_label = "Trait"

    trait: Trait
    pace: Pace = Pace.DAYS

    def problems(self, documents: Documents) -> list[str]:
        pupil = documents.get(self.owner, Character)
        if is_among(self.trait.name, pupil.traits):
            return [f"{pupil.name} already has it."]
        return prerequisites.problems_of(documents, pupil, self.trait)

    def reward(self, draft: Draft) -> None:
        _learn(draft, self.owner, self.trait)


class WeaponTraining(Project, frozen=True, kw_only=True, tag="mythlight drill"):
    """Four hours on each of seven days in a row, for a point."""

    type_label = "Proficiency"
    required_hours = 4

    proficiency: Proficiency
    length: int = 7
    pace: Pace = Pace.DAYS
    unbroken: bool = True

    def problems(self, documents: Documents) -> list[str]:
        pupil, lighter = documents.get(self.owner, Character), self.proficiency.lighter
        before = equipment.proficiency_caps(documents, pupil)
        after = equipment.proficiency_caps(documents, self._trained(pupil))
        found = [
            f"{feat} {cap} allows no more proficiency points."
            for (_, had, _), (feat, points, cap) in zip(before, after, strict=True)
            if points > max(had, cap)
        ]
        if lighter and not pupil.proficiencies.get(lighter):
            found.append(f"Needs a point in {lighter}.")
        return found

    def reward(self, draft: Draft) -> None:
        pupil = draft.put(self._trained(draft.get(self.owner, Character)))
        points = pupil.proficiencies[self.proficiency]
        draft.narrate(pupil, f"now has {self.proficiency} {points}")

    def _trained(self, pupil: Character) -> Character:
        points = pupil.proficiencies.get(self.proficiency, 0) + 1
        return replace(pupil, proficiencies={**pupil.proficiencies, self.proficiency: points})


class LanguageStudy(Project, frozen=True, kw_only=True, tag="mythlight language study"):
    """Three hours a day for a month, for a point."""

    type_label = "Language"
    required_hours = 3

    language: str
    length: int = 30
    pace: Pace = Pace.DAYS
    daily: int = 3

    def problems(self, documents: Documents) -> list[str]:
        pupil = documents.get(self.owner, Character)
        fluent = pupil.languages.get(self.language, 0) >= FLUENT
        return [f"{pupil.name} is already fluent."] if fluent else []

    def reward(self, draft: Draft) -> None:
        pupil = draft.get(self.owner, Character)
        score = min(pupil.languages.get(self.language, 0) + 1, FLUENT)
        draft.put(replace(pupil, languages={**pupil.languages, self.language: score}))
        fluent = ", and is fluent" if score == FLUENT else ""
        draft.narrate(pupil, f"now has {self.language} {score}{fluent}")


def spell(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    name, entry = ask_subject(draft, "Spell", (e for e in catalogue if isinstance(e, Spell)))
    highest = HIGHEST_SPELL_LEVEL
    known = entry or Spell(name=name, level=draft.ask.amount("level", "Level", 1, 0, highest))
    return SpellStudy(
        name=name,
        owner=id,
        spell=known,
        length=HOURS_A_SPELL_LEVEL * known.level or HOURS_FOR_A_CANTRIP,
        checked=not known.level,
        needs=(Requirement("a scroll or spellbook"),),
    )


def trait(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    name, entry = ask_subject(draft, "Trait", (e for e in catalogue if isinstance(e, Trait)))
    known = entry or Trait(name=name, cost=draft.ask.amount("points", "Trait points", 1, 1, 99))
    return TraitStudy(
        name=name,
        owner=id,
        trait=known,
        length=DAYS_A_TRAIT_POINT * max(known.cost, 1),
        needs=(Requirement("a training manual"),),
        notes=known.text,
    )


def proficiency(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    kind = draft.ask.pick("weapons", "Weapons", Proficiency, Proficiency.LIGHT_MELEE)
    points = draft.ask.amount("points", "Points", 1, 1, 9)
    return WeaponTraining(name=str(kind), owner=id, proficiency=kind, stages=points)


def language(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    scores = draft.get(id, Character).languages
    names = {name.casefold(): name for name in (*LANGUAGES, *scores)}
    typed = draft.ask.words("language", "Language", suggestions=tuple(names.values())).strip()
    if not typed:
        raise Refusal("Type the name of the language.")
    name = names.get(typed.casefold(), typed)
    score = min(scores.get(name, 0), FLUENT - 1)
    goal = draft.ask.amount("score", "Up to a score of", FLUENT, score + 1, FLUENT)
    books = (Requirement("teaching literature"),)
    return LanguageStudy(name=name, owner=id, language=name, stages=goal - score, needs=books)


def _learn(draft: Draft, id: Id, entry: Spell | Trait) -> None:
    pupil = catalogue_copies.with_added(draft.get(id, Character), entry)
    pupil = draft.put(replace(pupil, studied=(*pupil.studied, entry.name)))
    draft.narrate(pupil, f"learns {entry.name}")
