"""Mythlight in the window: its forms and its menu."""

from functools import partial

from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Id, distinct_names
from narrator_desk.model.encounters import Stage
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Origin, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.documents import Character, Combatant, Fight, Npc, Vehicle
from narrator_desk.rules.mythlight.enums import Difficulty
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature, lazy
from narrator_desk.ui.core.game_forms import GameForms
from narrator_desk.ui.features.mythlight.commands import commands
from narrator_desk.ui.features.mythlight.creature_card import card
from narrator_desk.ui.kit.fields import Choice, Segments
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.labels import hint


def _encounter_form(desk: Desk) -> Form:
    def candidates() -> dict[str, tuple[Id, ...]]:
        ids = [*(each.id for each in party(desk.documents)), *form.value.fighting()]
        named = distinct_names(desk.documents.get(id, Combatant) for id in dict.fromkeys(ids))
        options = {f"Ambush by {name}": (id,) for name, id in named.items()}
        ambushers = form.value.ambushers
        several = {"Ambush by several": ambushers} if len(ambushers) > 1 else {}
        return {"No ambush": (), **several, **options}

    form = Form()
    difficulty = form.bind(Segments(Difficulty), "difficulty")
    ambush = form.bind(Choice(candidates, name="Ambush"), "ambushers")
    return form.with_column(difficulty, form.live_label(hint(), partial(_pool, desk)), ambush)


def _pool(desk: Desk, fight: Fight) -> str:
    if fight.stage is not Stage.PREPARED:
        return "Enemy Health was fixed when the fight began."
    share = figures.health_share(desk.documents, fight)
    if not share:
        return "With nobody in the party, each NPC has its statblock’s Health."
    party_health = figures.party_health(desk.documents)
    pool = figures.health_pool(desk.documents, fight)
    each = f": {share.amount} each" if share.amount < pool else ""
    return f"The party’s {party_health} Health makes a pool of {pool}{each}."


_FORMS = GameForms(
    sheets={
        Character: lazy("mythlight.character_sheet:character_form"),
        Npc: lazy("mythlight.npc_sheet:statblock_form"),
        Vehicle: lazy("mythlight.vehicle_sheet:vehicle_form"),
        Trait: lazy("mythlight.catalogue_forms:trait_form"),
        Spell: lazy("mythlight.catalogue_forms:spell_form"),
        Weapon: lazy("mythlight.catalogue_forms:weapon_form"),
        Gear: lazy("mythlight.catalogue_forms:gear_form"),
        Origin: lazy("mythlight.catalogue_forms:origin_form"),
    },
    card=card,
    encounter=_encounter_form,
    member=lazy("mythlight.npc_sheet:member_form"),
)
FEATURE = Feature(commands=commands, forms=_FORMS)
