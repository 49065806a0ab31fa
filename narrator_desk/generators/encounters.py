"""An encounter from a theme and a difficulty."""

from collections.abc import Iterator
from itertools import product
from random import Random

from msgspec.structs import replace

from narrator_desk.forecast.difficulty_tuning import Preset
from narrator_desk.generators import groups
from narrator_desk.generators.balance import DIFFICULTY, forecast_line
from narrator_desk.generators.interface import (
    Generated,
    Generator,
    Option,
    Part,
    Recipe,
    Section,
)
from narrator_desk.generators.part_dice import Dice
from narrator_desk.model.creatures import Creature, Size
from narrator_desk.model.documents import Documents, Id, unused_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.wording import counted
from narrator_desk.rules.registry import system_of


def _tags(documents: Documents) -> list[str]:
    return sorted(
        {tag for each in groups.usable_statblocks(documents) for tag in groups.tags_of(each)}
    )


def _options(documents: Documents) -> list[Option]:
    themes = {"Any": "", **{tag.capitalize(): tag for tag in _tags(documents)}}
    return [
        Option("theme", "Theme", "", themes),
        DIFFICULTY,
        Option("leader", "Leader", "yes", {"Yes": "yes", "No": ""}, buttons=True),
    ]


def _make(draft: Draft, recipe: Recipe) -> Generated:
    dice, preset = Dice(draft, recipe), Preset(recipe.word("difficulty"))
    theme = recipe.word("theme") or dice.part("theme").random.choice(_tags(draft) or [""])
    picker = groups.GroupPicker(draft, theme, preset, Size.HUGE.tiles)
    cast = _cast(dice, picker)
    leader, followers = cast.get("leader"), [e for key, e in cast.items() if key != "leader"]
    name = unused_name(f"{preset.label} fight: {theme or 'foes'}", draft.all(Encounter))
    id = picker.add_encounter(draft, name, leader, followers, recipe.ferocity)
    twist = dice.part("twist").deal(dice.rows("Encounters: twists"))
    group = draft.put(replace(draft.get(id, Encounter), notes=twist))
    target = groups.fitted(draft, id, recipe, lambda _: id)
    members = [draft.get(each.creature, Creature) for each in group.roster]
    parts = [*_foe_lines(draft, cast, members), Part("Twist", twist, "twist")]
    sections = [Section(name, [*parts, forecast_line(draft, recipe.fit)])]
    return Generated(name, id, sections, target)


def _cast(dice: Dice, picker: groups.GroupPicker) -> dict[str, Creature]:
    """By the key of its part. The kinds are dealt out, so no reroll can take another part's."""
    lines = {"leader": picker.leaders} if dice.recipe.word("leader") else {}
    lines |= {"troops": picker.followers, "support": picker.followers}
    queues = {key: line(Random(f"{dice.recipe.seed}/{key}")) for key, line in lines.items()}
    hands, dealt = dict[str, list[Creature]](), set[Id]()
    for _, key in product(range(max(map(len, queues.values()))), queues):
        if kind := next((each for each in queues[key] if each.id not in dealt), None):
            hands.setdefault(key, []).append(kind)
            dealt.add(kind.id)
    return {key: hand[dice.recipe.rerolls.get(key, 0) % len(hand)] for key, hand in hands.items()}


def _foe_lines(draft: Draft, cast: dict[str, Creature], members: list[Creature]) -> Iterator[Part]:
    system = system_of(draft)
    for key, kind in cast.items():
        if not (copies := [each for each in members if each.statblock == kind.id]):
            yield Part(key.capitalize(), f"No {kind.name}: the others are enough.", key)
            continue
        healths = sorted({system.creatures.vitals(draft, each.id).maximum for each in copies})
        figures = f"{system.health_word} {' or '.join(map(str, healths))}"
        head = f"{counted(len(copies), kind.name)} · {figures} · {system.creatures.summary(kind)}"
        yield Part(key.capitalize(), f"{head}\n{kind.notes}".strip(), key)


GENERATOR = Generator("Generate an encounter", _options, _make)
