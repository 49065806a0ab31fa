"""Creatures that are a name, some Health, and whatever numbers their game adds."""

from msgspec.structs import fields, replace

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.figures import Figure, Term, sum_terms
from narrator_desk.model.rule_language.moments import ATTACK, CASTING, COUNTER, MOTION, ROLL, Moment
from narrator_desk.model.rule_language.rules import RegainUse, Resist
from narrator_desk.model.wording import unicode_minus
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.interface import Language
from narrator_desk.rules.system import KeyFigure, Vitals

HEALTH = "Health"
_OF_ENTRIES = Moment.USED, Moment.WOULD_SPEND_USE


class Combatant(Creature, frozen=True, kw_only=True):
    """A game subclasses it, with a `tag`. Each whole number that it adds is a figure."""

    health: int = 10


def figures_of(kind: type[Combatant]) -> dict[str, str]:
    """The field of each figure, by the name that the narrator sees."""
    own = (each for each in fields(kind) if each.name not in Creature.__struct_fields__)
    return {_label(each.name): each.name for each in own if each.type is int}


def _label(field: str) -> str:
    return field.replace("_", " ").capitalize()


def figure(documents: Documents, id: Id, key: str) -> Figure:
    """One of a creature's figures, as its conditions leave it."""
    creature = documents.get(id, Combatant)
    base = Term("base", "base", getattr(creature, key))
    return sum_terms(_label(key), (base, *modifiers.terms(documents, creature, key)))


def language_of(kind: type[Combatant]) -> Language:
    """Its conditions can do whatever needs no attacks, checks or map of the game's own."""

    def number(documents: Documents, creature: Combatant, name: str) -> int:
        if name == "level":
            return getattr(creature, name, 1)
        value = figure(documents, creature.id, name.removeprefix("max_")).value
        return max(value - creature.wounds, 0) if name == "health" else value

    names = {key: label for label, key in figures_of(kind).items()}
    return Language(
        moments=set(Moment).difference(ATTACK, ROLL, CASTING, COUNTER, MOTION, _OF_ENTRIES),
        state=lambda _: (),
        sources=lambda _: (),
        names={**names, "max_health": "Maximum Health", "level": "Level"},
        number=number,
        can_act=lambda documents, creature: number(documents, creature, "health") > 0,
        is_out=lambda _documents, _creature: False,
        unsupported=(Resist, RegainUse),
    )


class Creatures:
    def __init__(self, kind: type[Combatant]) -> None:
        self._kind = kind

    def new_character(self, name: str, health: int | None, defence: int | None) -> Creature:
        character = self._kind(name=name, role=Role.CHARACTER)
        return replace(character, health=health or character.health)

    def new_npc(self, name: str) -> Creature:
        return self._kind(name=name)

    def as_new(self, creature: Creature) -> Creature:
        return replace(creature, wounds=0, statuses=(), fired={})

    def vitals(self, documents: Documents, id: Id) -> Vitals:
        maximum = max(figure(documents, id, "health").value, 0)
        left = max(maximum - documents.get(id, Creature).wounds, 0)
        return Vitals(left, maximum, down=not left)

    def key_figures(self, documents: Documents, id: Id) -> list[KeyFigure]:
        figures = (figure(documents, id, key) for key in figures_of(self._kind).values())
        return [KeyFigure(each.name, unicode_minus(each.value), each.explain()) for each in figures]

    def all_figures(self, documents: Documents, id: Id) -> dict[str, int]:
        vitals, named = self.vitals(documents, id), figures_of(self._kind).items()
        own = {label: figure(documents, id, key).value for label, key in named if label != HEALTH}
        return {HEALTH: vitals.health, f"Max {HEALTH}": vitals.maximum, **own}

    def summary(self, creature: Creature) -> str:
        return ""

    def as_individual(self, documents: Documents, id: Id) -> Creature:
        return documents.get(id, Creature)
