"""A spell that is cast with time in the place of Mana."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.calendar import MINUTE, duration_text
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.abilities import read_rules, spells
from narrator_desk.rules.mythlight.catalogue_entries import Spell
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import PowerTag, Stat
from narrator_desk.rules.mythlight.fight import action_economy

_MINUTES_A_LEVEL = 10


def is_offered(documents: Documents, caster: Combatant, spell: Spell) -> bool:
    """Where any spell can be one, it is offered when it would save Mana: outside a fight."""
    saves = spell.level and isinstance(caster, Character)
    is_possible = saves and edition_of(documents).any_spell_is_ritual
    is_timely = is_possible and not action_economy.fight_of(documents, caster.id)
    return bool(spell.ritual or is_timely) and not read_rules.is_on(caster, spell)


class Ritual:
    """Its time is asked first, and that hangs on the level at which it is then cast."""

    def __init__(self, actor: Id, spell: Spell, targets: Sequence[Id]) -> None:
        self._actor, self._spell, self._targets = actor, spell, targets
        self._level = spell.level

    def time(self, draft: Draft) -> int:
        caster = draft.get(self._actor, Combatant)
        self._level = spells.ask_level(draft, caster, self._spell, ritual=True)
        usual = _MINUTES_A_LEVEL * max(self._level, 1)
        usual = max(figures.changed(draft, caster, Stat.RITUAL_TIME, usual, None), 1)
        seconds = draft.ask.amount("minutes", "Minutes", usual, low=1) * MINUTE
        draft.narrate(caster, f"begins a ritual of {duration_text(seconds)}")
        return seconds

    def cast(self, draft: Draft) -> None:
        spell = replace(self._spell, tags=(*self._spell.tags, PowerTag.RITUAL))
        spells.cast(draft, self._actor, spell, self._targets, ritual_level=self._level)
