"""The listed magic and maneuvers, as things that an order can give."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.refusal import Refusal
from narrator_desk.rules.catalogue_interface import Give, Listing
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.simple_attack.abilities import catalogue
from narrator_desk.rules.simple_attack.abilities.power_types import ELEMENT
from narrator_desk.rules.simple_attack.characters import classes, level_and_learn
from narrator_desk.rules.simple_attack.documents import Combatant, Magic
from narrator_desk.rules.simple_attack.enums import Element


def listed(documents: Documents, bundled: Sequence[Document]) -> list[Listing]:
    magic = (
        Listing(
            "ritual" if spell.ritual else "spell",
            spell.name,
            spell.runs,
            partial(_teach_magic, key=key, element=Element.FIRE if ELEMENT in spell.name else ""),
            partial(_forms, documents, key),
            spell.rules,
        )
        for key, spell in catalogue.SPELLS.items()
    )
    known = catalogue.MANEUVERS
    maneuvers = (
        Listing(
            "maneuver",
            name,
            known[key].runs,
            partial(_teach_maneuver, key=key),
            rules=known[key].rules,
        )
        for name, key in catalogue.options(known).items()
    )
    return [*magic, *maneuvers]


def _forms(documents: Documents, key: str) -> dict[str, Give]:
    """In each element, at each circle and at whichever suits the learner."""
    spell, forms = catalogue.SPELLS[key], dict[str, Give]()
    elements = system_of(documents).all_damage_types(documents)
    for label, element in elements.items() if ELEMENT in spell.name else [("", "")]:
        name = spell.name.replace(ELEMENT, label)
        teach = forms[name] = partial(_teach_magic, key=key, element=element)
        for circle in range(spell.lowest, spell.highest + 1):
            forms[f"{name} {circle}"] = partial(teach, circle=circle)
    return forms


def _teach_magic(draft: Draft, id: Id, key: str, element: str, circle: int = 0) -> None:
    """With no circle, it is the highest within reach."""
    learner = draft.get(id, Combatant)
    magic = Magic(key, circle or level_and_learn.magic_for(learner, key).circle, element)
    level_and_learn.flag_reach(draft, learner, magic)
    level_and_learn.learn(draft, id, magic)


def _teach_maneuver(draft: Draft, id: Id, key: str) -> None:
    learner, maneuver = draft.get(id, Combatant), catalogue.MANEUVERS[key]
    if any(each.maneuver == key for each in learner.maneuvers):
        raise Refusal(f"{learner.name} already knows {maneuver.name}.")
    taught = classes.TEACHES[maneuver.discipline] in learner.levels
    training = level_and_learn.training_for(learner, key)
    if taught and level_and_learn.maneuvers_owed(learner, maneuver.discipline) < 1:
        draft.flag(f"{learner.name} already knows as many as the class allows.")
    level_and_learn.flag_reach(draft, learner, training)
    draft.put(replace(learner, maneuvers=(*learner.maneuvers, training)))
    draft.narrate(learner, f"learns {maneuver.name}{', off-class' if training.off_class else ''}")
