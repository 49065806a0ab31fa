"""A new place: its map, its page of keys and its encounters."""

from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.generators.balance import DIFFICULTY
from narrator_desk.generators.groups import themes
from narrator_desk.generators.interface import Generated, Generator, Option, Part, Recipe, Section
from narrator_desk.generators.part_dice import Dice
from narrator_desk.generators.places import built_layouts, natural_layouts
from narrator_desk.generators.places.settings import Kind, Setting, place_data, uses_of
from narrator_desk.generators.places.stocking import Stocking
from narrator_desk.model.documents import Documents, unused_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.tables.secret_text import public

_LAYOUTS = {
    Kind.DUNGEON: built_layouts.dungeon,
    Kind.CAVE: natural_layouts.cave,
    Kind.BUILDING: built_layouts.building,
    Kind.WILDS: natural_layouts.wilds,
}


def setting_choices() -> dict[str, str]:
    choices: dict[str, str] = {}
    for kind in Kind:
        choices[f"{kind.title()}: any"] = kind.value
        own = (key for key, each in place_data().settings.items() if each.kind is kind)
        choices |= {f"{kind.title()}: {key}": key for key in own}
    return choices


def theme_option() -> Option:
    choices = {"Anyone": "", **{each.label: key for key, each in themes().items()}}
    return Option("theme", "Held by", "", choices)


def chosen_setting(dice: Dice, otherwise: Kind = Kind.DUNGEON) -> Setting:
    wanted, settings = dice.recipe.word("setting") or otherwise, place_data().settings
    fitting = [each for key, each in settings.items() if wanted in (key, each.kind)]
    return dice.part("setting").random.choice(fitting)


def chosen_theme(dice: Dice) -> str:
    return dice.recipe.word("theme") or dice.part("theme").random.choice(sorted(themes()))


def _options(_: Documents) -> list[Option]:
    rooms = Option("rooms", "Rooms", 5, numbers=range(1, limits.GENERATED_ROOMS + 1))
    return [
        Option("setting", "Place", Kind.DUNGEON.value, setting_choices()),
        theme_option(),
        rooms,
        DIFFICULTY,
    ]


def _make(draft: Draft, recipe: Recipe) -> Generated:
    dice = Dice(draft, recipe)
    setting, naming = chosen_setting(dice), dice.part("name")
    name = public(naming.deal(dice.rows("Places: names"))) or "The {place}"
    name = name.replace("{place}", naming.random.choice(setting.nouns))
    name = unused_name(name, draft.all(BattleMap))
    lay_out, uses = _LAYOUTS[setting.kind], uses_of(recipe.number("rooms"))
    layout = lay_out(dice.part("layout").random, setting, uses)
    map = replace(layout.map, name=name)
    start = map.entrances[0].x, map.entrances[0].y
    stocking = Stocking(draft, dice, layout._replace(map=map), setting, chosen_theme(dice), start)
    size = f"{map.box.width} × {map.box.height} tiles"
    head = Section("", [Part("Name", name, "name"), Part("Layout", size, "layout")])
    return stocking.stock(head)


GENERATOR = Generator("Generate a place", _options, _make)
