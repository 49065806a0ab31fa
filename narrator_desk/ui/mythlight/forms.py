"""Mythlight in the window."""

from collections.abc import Iterator, Sequence

from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Stage
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import figures, turns
from narrator_desk.rules.mythlight.documents import Character, Fight, Npc
from narrator_desk.rules.mythlight.words import Difficulty
from narrator_desk.ui.commands.command import Command
from narrator_desk.ui.commands.creature import on_selection, table_encounter
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.game_forms import GameForms
from narrator_desk.ui.mythlight.card import card
from narrator_desk.ui.mythlight.character import character_form
from narrator_desk.ui.mythlight.statblock import member_form, statblock_form
from narrator_desk.ui.widgets.fields import Choice, Segments
from narrator_desk.ui.widgets.form import Form
from narrator_desk.ui.widgets.layout import column
from narrator_desk.ui.widgets.text import Label, hint


def _encounter_form(desk: Desk) -> Form:
    def candidates() -> dict[str, tuple[Id, ...]]:
        ids = [*(each.id for each in party(desk.documents)), *form.value.fighting()]
        named = distinct_names(figures.of(desk.documents, id) for id in dict.fromkeys(ids))
        options = {f"Ambush by {name}": (id,) for name, id in named.items()}
        several = (
            {"Ambush by several": form.value.ambushers} if len(form.value.ambushers) > 1 else {}
        )
        return {"No ambush": (), **several, **options}

    def show_pool(label: Label, fight: Fight) -> None:
        label.setText(_pool(desk, fight))

    form = Form()
    difficulty = form.bind(Segments(Difficulty), "difficulty")
    ambush = form.bind(Choice(candidates), "ambushers")
    ambush.setAccessibleName("Ambush")
    return form.lay(column(difficulty, form.follow(hint(), show_pool), ambush))


def _pool(desk: Desk, fight: Fight) -> str:
    if fight.stage is not Stage.PREPARED:
        return "Enemy Health was fixed when the fight began."
    share = figures.share(desk.documents, fight)
    if not share:
        return "With nobody in the party, each NPC has its statblock’s Health."
    party_health, pool = figures.party_health(desk.documents), figures.pool(desk.documents, fight)
    return f"The party’s {party_health} Health makes a pool of {pool}: {share.amount} each."


def _commands(desk: Desk) -> Iterator[Command]:
    yield on_selection(desk, "Ambush, or not", _toggle_ambush)


def _toggle_ambush(draft: Draft, ids: Sequence[Id]) -> None:
    fight = draft.get(table_encounter(draft).id, Fight)
    if fight.stage is not Stage.PREPARED:
        raise Refusal("An ambush is set before the fight starts.")
    turns.set_ambush(draft, fight.id, tuple(ids), not set(ids) <= set(fight.ambushers))


MYTHLIGHT_FORMS = GameForms(
    sheets={Character: character_form, Npc: statblock_form},
    card=card,
    encounter=_encounter_form,
    member=member_form,
    commands=_commands,
)
