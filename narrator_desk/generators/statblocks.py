"""A statblock from a name, a role and a rank."""

import re
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.forecast.difficulty_tuning import WIN_CHANCES, Preset
from narrator_desk.generators.balance import Balance, forecast_line, health_factor
from narrator_desk.generators.interface import (
    FitTarget,
    Generated,
    Generator,
    Option,
    Part,
    Recipe,
    Section,
)
from narrator_desk.generators.part_dice import Dice, RowText
from narrator_desk.model.creatures import Creature, Size
from narrator_desk.model.documents import Documents, Id, unused_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.npc_ranks import CombatRole, Rank
from narrator_desk.model.temperaments import Temperament
from narrator_desk.model.wording import counted
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.summons import all_statblocks
from narrator_desk.rules.registry import SYSTEMS, system_of
from narrator_desk.rules.statblock_interface import Outline

_TEMPERAMENTS = {
    CombatRole.BRUTE: Temperament.CHARGES,
    CombatRole.SKIRMISHER: Temperament.HUNTS,
    CombatRole.ARCHER: Temperament.KEEPS_DISTANCE,
    CombatRole.CASTER: Temperament.KEEPS_DISTANCE,
    CombatRole.LEADER: Temperament.GUARDS,
    CombatRole.SWARM: Temperament.CHARGES,
}
_NO_ROW = RowText("", "", "", {})


def _options(_: Documents) -> list[Option]:
    roles, ranks = ({each.label: each.value for each in kind} for kind in (CombatRole, Rank))
    return [
        Option("name", "Name"),
        Option("role", "Role", CombatRole.BRUTE.value, roles, buttons=True),
        Option("rank", "Rank", Rank.STANDARD.value, ranks, buttons=True),
    ]


def _make(draft: Draft, recipe: Recipe) -> Generated:
    system, balance, dice = system_of(draft), Balance(draft), Dice(draft, recipe)
    if not (rules := system.statblocks):
        raise Refusal(f"{system.name} has no rules for building a statblock.")
    role, rank = CombatRole(recipe.word("role")), Rank(recipe.word("rank"))
    name = recipe.word("name").strip() or f"{role.label} {rank.label.lower()}"
    name = unused_name(name, all_statblocks(draft))
    weapon, tactics, spells = _rows(dice, role, rank)
    outline = Outline(
        name,
        role,
        rank,
        weapon.public,
        weapon.field("Harm").strip(" ."),
        tactics.listed(system.name),
        spells.listed(system.name),
        recipe.ferocity,
    )
    size = next((each for each in Size if each in weapon.listed("Size")), Size.MEDIUM)
    npc = rules.build(draft, outline)
    npc = replace(npc, size=size, temperament=_TEMPERAMENTS[role], notes=tactics.public)
    id, count = document_edits.save(draft, npc).id, rank.against(len(balance.party))
    preset = Preset.EASY if rank is Rank.MINION else Preset.FAIR
    least, most = rules.health_range(draft, id, count)
    factor = health_factor([balance.strength(npc)] * count, balance.wanted(preset))
    health = recipe.fit.healths[0] if recipe.fit else round(balance.health(npc) * factor)
    system.tactics.set_health(draft, id, health := min(max(health, least), most))

    about, summary = rules.describe(draft, id), system.creatures.summary(draft.get(id, Creature))
    parts = [
        Part("Figures", f"{system.health_word} {health} · {summary}\n{about.figures}".strip()),
        Part("Attack", about.attack, "weapons"),
        forecast_line(draft, recipe.fit, f"Against {counted(count, name)}, the"),
    ]
    sections = [Section(name, parts), _section("Tactics", tactics, about.abilities)]
    sections += [_section("Spells", spells, about.spells)] if about.spells else []
    healths = range(least * count, most * count + 1, count)
    target = FitTarget(partial(_trial_fight, id=id, count=count), WIN_CHANCES[preset], healths)
    return Generated(name, id, sections, target)


def _rows(dice: Dice, role: CombatRole, rank: Rank) -> tuple[RowText, RowText, RowText]:
    """Its weapon, tactics and spells. A boss of any role has the spells that its name suggests."""
    leads = ("Use", "Words", "Harm", "Size", *(each.name for each in SYSTEMS.values()))
    read = partial(RowText.read, leads=[re.escape(each) for each in leads])
    words = set(re.findall(r"\w+", dice.recipe.word("name").casefold()))
    words |= {word.removesuffix("s") for word in words}

    def deal(key: str, unasked: bool = True, plain_only: bool = False) -> RowText:
        """A row that the name suggests comes first, and rerolls go on to the others."""
        rows = [(row, read(row.text)) for row in dice.rows(f"Statblocks: {key}")]
        rows = [(row, text) for row, text in rows if role in (text.listed("Use") or [role])] or rows
        named = [text for _, text in rows if words.intersection(text.listed("Words"))]
        if named and not dice.recipe.rerolls.get(key):
            return named[0]
        others = [row for row, text in rows if not (plain_only and text.listed("Words"))]
        dealt = dice.part(key).deal(others or [row for row, _ in rows])
        return read(dealt) if named or unasked else _NO_ROW

    casts = role is CombatRole.CASTER
    spells = deal("spells", unasked=casts) if casts or rank is Rank.BOSS else _NO_ROW
    return deal("weapons", plain_only=True), deal("tactics"), spells


def _section(heading: str, row: RowText, entries: Mapping[str, str]) -> Section:
    named = (Part(name, text) for name, text in entries.items())
    return Section(heading, [Part("", row.public, heading.lower()), *named])


def _trial_fight(draft: Draft, id: Id, count: int) -> Id:
    encounter = fights.create(draft, "Trial")
    roster.add_to_roster(draft, encounter, draft.get(id, Creature), count)
    return encounter


GENERATOR = Generator("Generate a statblock", _options, _make)
