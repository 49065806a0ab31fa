"""The listed magic and maneuvers, as things that an order can give."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.rules import Runs
from narrator_desk.refusal import Refusal
from narrator_desk.rules.catalogue_interface import Give, Listing
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.simple_attack.abilities import maneuver_list, spell_list
from narrator_desk.rules.simple_attack.abilities.power_types import ELEMENT, Power
from narrator_desk.rules.simple_attack.characters import classes, level_and_learn
from narrator_desk.rules.simple_attack.documents import Combatant, Magic, Npc, Training
from narrator_desk.rules.simple_attack.enums import Element, Perk


def listed(documents: Documents, bundled: Sequence[Document]) -> list[Listing]:
    magic = (
        Listing(
            "ritual" if spell.ritual else "spell",
            spell.name,
            _runs(key, spell),
            partial(_teach_magic, key=key, element=Element.FIRE if ELEMENT in spell.name else ""),
            partial(_forms, documents, key),
        )
        for key, spell in spell_list.SPELLS.items()
    )
    known = maneuver_list.MANEUVERS
    maneuvers = (
        Listing("maneuver", name, _runs(key, known[key]), partial(_teach_maneuver, key=key))
        for name, key in maneuver_list.options(known).items()
    )
    return [*magic, *maneuvers]


def _runs(key: str, power: Power) -> Runs:
    return Runs.ALL if power.steps or key in tuple(Perk) else Runs.STORY


def _forms(documents: Documents, key: str) -> dict[str, Give]:
    """In each element, at each circle and at whichever suits the learner."""
    spell, forms = spell_list.SPELLS[key], dict[str, Give]()
    elements = system_of(documents).all_damage_types(documents)
    for label, element in elements.items() if ELEMENT in spell.name else [("", "")]:
        name = spell.name.replace(ELEMENT, label)
        teach = forms[name] = partial(_teach_magic, key=key, element=element)
        for circle in range(spell.lowest, spell.highest + 1):
            forms[f"{name} {circle}"] = partial(teach, circle=circle)
    return forms


def _teach_magic(draft: Draft, id: Id, key: str, element: str, circle: int = 0) -> None:
    """With no circle, it is the highest within reach."""
    learner, spell = draft.get(id, Combatant), spell_list.SPELLS[key]
    reach = classes.circle(learner.levels, spell.school, spell.ritual)
    magic = Magic(key, circle or min(max(reach, spell.lowest), spell.highest), element)
    level_and_learn.flag_reach(draft, learner, magic)
    level_and_learn.learn(draft, id, magic)


def _teach_maneuver(draft: Draft, id: Id, key: str) -> None:
    """It is off-class unless a class teaches its discipline. A beast is born with it."""
    learner, maneuver = draft.get(id, Combatant), maneuver_list.MANEUVERS[key]
    if any(each.maneuver == key for each in learner.maneuvers):
        raise Refusal(f"{learner.name} already knows {maneuver.name}.")
    born = isinstance(learner, Npc) and not learner.levels
    taught = classes.TEACHES[maneuver.discipline] in learner.levels
    training = Training(key, off_class=not (born or taught))
    if taught and level_and_learn.maneuvers_owed(learner, maneuver.discipline) < 1:
        draft.flag(f"{learner.name} already knows as many as the class allows.")
    level_and_learn.flag_reach(draft, learner, training)
    draft.put(replace(learner, maneuvers=(*learner.maneuvers, training)))
    draft.narrate(learner, f"learns {maneuver.name}{', off-class' if training.off_class else ''}")
