"""Everything that a character can work on, and the documents that record it."""

from narrator_desk.rules.downtime import Pursuit
from narrator_desk.rules.mythlight.downtime import garage, making, study

PURSUITS: dict[str, Pursuit] = {
    "Brew a potion": making.brew,
    "Craft an item": making.craft,
    "Learn a recipe": making.recipe,
    "Discover a potion": making.discovery,
    "Learn a spell": study.spell,
    "Learn a trait": study.trait,
    "Train with weapons": study.proficiency,
    "Study a language": study.language,
    "Repair a vehicle": garage.repair,
    "Modify a vehicle": garage.modify,
}
PROJECTS = (
    *(making.Making, making.RecipeStudy),
    *(study.SpellStudy, study.TraitStudy, study.Drill, study.LanguageStudy),
    garage.VehicleWork,
)
