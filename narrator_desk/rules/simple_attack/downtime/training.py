"""Training between adventures: a week for each circle of a magic, or each tier of a maneuver."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.projects import Pace, Project
from narrator_desk.refusal import Refusal
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import catalogue
from narrator_desk.rules.simple_attack.characters import classes, level_and_learn
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Training
from narrator_desk.rules.simple_attack.enums import Discipline


class Lessons(Project, frozen=True, kw_only=True, tag="simple attack lessons"):
    type_label = "Training"

    known: Known
    pace: Pace = Pace.DAYS

    def problems(self, documents: Documents) -> list[str]:
        pupil = documents.get(self.owner, Combatant)
        found = [level_and_learn.why_out_of_reach(documents, pupil, self.known)]
        if isinstance(self.known, Training):
            if any(each.off_class for each in pupil.maneuvers):
                found.append(f"{pupil.name} already has an off-class maneuver.")
        elif level_and_learn.knows(pupil, self.known):
            found.append(f"{pupil.name} already knows it.")
        elif sum(not each.dose for each in pupil.magic) >= figures.level(pupil):
            found.append(f"Training only brings a Mage up to {figures.level(pupil)} learned magic.")
        return [each for each in found if each]

    def reward(self, draft: Draft) -> None:
        pupil = draft.get(self.owner, Combatant)
        if isinstance(self.known, Training):
            draft.put(replace(pupil, maneuvers=(*pupil.maneuvers, self.known)))
            draft.narrate(pupil, f"learns {catalogue.title(self.known)}")
        elif not level_and_learn.knows(pupil, self.known):
            level_and_learn.learn(draft, pupil.id, self.known)


def magic(draft: Draft, id: Id, entries: Sequence[Document]) -> Project:
    pupil = draft.get(id, Combatant)
    known = level_and_learn.choose_magic(
        draft, pupil, str(level_and_learn.likely_magic(pupil).spell)
    )
    return _lessons(id, known, known.circle)


def maneuver(draft: Draft, id: Id, entries: Sequence[Document]) -> Project:
    """The one that anyone can learn, outside their classes."""
    discipline = draft.ask.pick("kind", "Kind", classes.TEACHES.keys(), Discipline.TRICK)
    unlearned = level_and_learn.unlearned(draft.get(id, Combatant), discipline)
    if not unlearned:
        raise Refusal(f"There is no {discipline} left to learn.")
    options = catalogue.options(sorted(unlearned, key=lambda key: unlearned[key].tier))
    key = draft.ask.choose("maneuver", "Maneuver", options)
    tier = level_and_learn.tier_needed(draft, unlearned[key])
    return _lessons(id, Training(key, off_class=True), tier)


def _lessons(id: Id, known: Known, weeks: int) -> Lessons:
    name = catalogue.title(known)
    return Lessons(
        name=name, owner=id, known=known, length=level_and_learn.DAYS_OF_TRAINING * weeks
    )
