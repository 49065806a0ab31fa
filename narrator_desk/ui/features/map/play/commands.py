"""Play's rows of the Map menu, and of the Creature menu that a right click on a token shows."""

from collections.abc import Callable, Iterator
from functools import partial

from narrator_desk.campaign.map import token_prompts, tokens
from narrator_desk.rules.moves import MoveType
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.map.board import Board
from narrator_desk.ui.features.map.play import door_keys, floor_menu, placement_tool
from narrator_desk.ui.features.map.play.area_tool import AreaTool
from narrator_desk.ui.features.map.play.select_tool import GAIT_KEYS, SelectTool


def commands(desk: Desk, board: Callable[[], Board]) -> Iterator[Command]:
    """Calling `board` brings the pane forward."""

    def on_tokens(title: str, edit: Callable[..., object]) -> Command:
        def run() -> None:
            floor_menu.offer(
                board(), title.removesuffix("…"), partial(edit, creatures=desk.subjects())
            )

        return Command("Creature/On the map", title, run)

    def go_next(gait: MoveType) -> None:
        board().use(SelectTool)
        board().part(SelectTool).set_gait(gait)

    place, bring = "Place everyone who is missing", "Bring the party to this map"
    yield Command(
        "Map", place, lambda: placement_tool.place_missing(board()), ("Shift+V",), starts_group=True
    )
    yield Command("Map", bring, lambda: placement_tool.bring_party(board()))
    yield Command("Map", "Open or close a door", lambda: door_keys.work_door(board()), ("Shift+J",))
    for gait in (gait for gait in desk.system.maps.gaits if gait in GAIT_KEYS):
        title = f"Next move: {gait.lower()}"
        yield Command("Map/Next move", title, partial(go_next, gait), pane_key=GAIT_KEYS[gait])
    yield Command(
        "Map", "Keep the area as a zone…", lambda: board().part(AreaTool).keep(), pane_key="Y"
    )
    yield Command("Map", "Clear all zones", lambda: floor_menu.clear_zones(board()))
    yield on_tokens("Carry a light…", token_prompts.carry_light)
    yield Command(
        "Creature/On the map", "Send to another map…", lambda: placement_tool.send(board())
    )
    yield on_tokens("Link as one colossal creature", tokens.link)
    yield on_tokens("Unlink the parts", tokens.unlink)
    yield on_tokens("Take off the map", tokens.take_off)
