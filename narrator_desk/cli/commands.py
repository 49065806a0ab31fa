"""The commands. Each imports what it needs, so that none waits for the others' modules."""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from narrator_desk.refusal import Refusal

if TYPE_CHECKING:
    from narrator_desk.campaign.session import Session
    from narrator_desk.store.store import Store

_MOST_ROLLS = 1_000_000
_SIDES_OF_SCREENSHOT = range(200, 8193)


class Report(NamedTuple):
    lines: Sequence[str]
    data: Mapping[str, object]
    """What `--json` prints instead."""
    error: str = ""
    """What failed, when the rest did not."""


Argument = Callable[[ArgumentParser], Action]
Run = Callable[[Namespace], Report]


class Command(NamedTuple):
    name: str
    help: str
    arguments: Sequence[Argument]
    run: Run


COMMANDS: dict[str, Command] = {}
"""Each function under `@command`, in the order in which they are written."""


def command(name: str, help: str, *arguments: Argument) -> Callable[[Run], Command]:
    return lambda run: COMMANDS.setdefault(name, Command(name, help, arguments, run))


def argument(name: str, help: str, type: Callable[[str], object] = str, **more: Any) -> Argument:
    return lambda parser: parser.add_argument(name, help=help, type=type, **more)


def flag(name: str, help: str) -> Argument:
    return lambda parser: parser.add_argument(name, help=help, action="store_true")


def _times(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= _MOST_ROLLS):
        raise ArgumentTypeError(f"give a number from 1 to {_MOST_ROLLS:,}")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    found, sides = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text), _SIDES_OF_SCREENSHOT
    if not (found and int(found[1]) in sides and int(found[2]) in sides):
        raise ArgumentTypeError(f"give a size such as 1366x768, from {sides[0]} to {sides[-1]}")
    return int(found[1]), int(found[2])


FOLDER = argument("folder", "a campaign’s folder", Path)
CAMPAIGN = argument("folder", "a campaign’s folder, or a .narrator file", Path)
"""For a command that only reads it."""
DICE = argument("dice", "such as 2d6+3", str.strip, nargs="+")
ORDERS = argument("orders", "each in quotes, such as “odo attacks ghoul rolling 4 3”", nargs="+")


@command(
    "new",
    "make a campaign",
    FOLDER,
    argument("--rules", "the game, such as simple-attack; mythlight by default"),
    argument("--edition", "Mythlight’s edition, april or july; april by default"),
    flag("--one-shot", "play by Mythlight’s One Shot rules"),
    flag("--sample", "start from the game’s sample"),
)
def new(args: Namespace) -> Report:
    from narrator_desk.exchange import new_campaigns
    from narrator_desk.exchange.file_reading import storable_name
    from narrator_desk.rules.registry import SYSTEMS
    from narrator_desk.store.folder import create

    system = SYSTEMS.get(args.rules or next(iter(SYSTEMS)))
    if not system:
        raise Refusal(f"The rules are {' or '.join(SYSTEMS)}, not “{args.rules}”.")
    name = storable_name(args.folder.absolute().name)
    if args.sample and (args.edition or args.one_shot):
        raise Refusal("The sample has its own edition. Change it over in the Campaign pane.")
    if args.sample:
        create(args.folder, new_campaigns.sample(system), log=new_campaigns.sample_log(system))
    else:
        edition = (args.edition or "").casefold()
        create(args.folder, new_campaigns.blank(system, name, edition, args.one_shot))
    made = f"Made a {system.name} campaign in {args.folder}."
    return Report([made], {"folder": str(args.folder), "rules": system.key})


@command("inspect", "show what importing a file would read", argument("file", "any file", Path))
def inspect(args: Namespace) -> Report:
    from narrator_desk.exchange.import_formats import read_file

    try:
        found = read_file(args.file)
    except Refusal as refusal:
        raise Refusal(f"{args.file}: {refusal}") from refusal
    return Report([found.name, *_indented(found.preview(), found.notices)], found.summary())


@command(
    "import",
    "import sheets, maps, notes and tables, each whole or not at all",
    FOLDER,
    argument("files", "the files to import", Path, nargs="+"),
)
def import_(args: Namespace) -> Report:
    from narrator_desk.campaign.session import Session
    from narrator_desk.exchange.import_formats import read_file
    from narrator_desk.exchange.importer_interface import Import
    from narrator_desk.model.questions import RecordedAnswers, YesNoQuestion

    def apply(found: Import, session: Session) -> tuple[list[str], list[str]]:
        """The choices that were made, and the notices."""
        answers = RecordedAnswers(session.throw, {}, rolling=True)
        draft = session.apply(f"Import {found.name}", found.edit, answers)
        asked = (each for each in answers.asked if isinstance(each, YesNoQuestion))
        choices = [f"{'Yes' if each.answer else 'No'}: {each.label}" for each in asked]
        return choices, [*draft.flags, *found.notices]

    @contextmanager
    def noting_failure(path: Path) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            errors.append(f"{path}: {refusal}")

    trial = _if_outdated(args.folder)
    files, lines, imported, errors = [], [], [], list[str]()
    for path in args.files:
        with noting_failure(path):
            found = read_file(path)
            if trial:
                apply(found, trial)
            files.append((path, found))
    if not files:
        return Report([], {"imported": []}, " ".join(errors))
    with _changing(args.folder) as store:
        store.back_up_now("Before importing")
        if store.backup_error:
            raise Refusal(f"Nothing was imported. {store.backup_error}")
        for path, found in files:
            with noting_failure(path):
                choices, notices = apply(found, store.session)
                lines += [f"Imported {found.name}.", *_indented(choices, notices)]
                imported.append({"name": found.name, "notices": notices, "choices": choices})
    return Report(lines, {"imported": imported}, " ".join(errors))


@command(
    "do",
    "carry out orders as the command bar does: all of them, or else none",
    FOLDER,
    ORDERS,
    argument("--seed", "the same seed gives the same rolls", int),
)
def do(args: Namespace) -> Report:
    from msgspec import to_builtins

    from narrator_desk.campaign.orders.script import Done, carry_out
    from narrator_desk.campaign.session import Session
    from narrator_desk.dice.rolling import seeded
    from narrator_desk.exchange.file_reading import storable_name
    from narrator_desk.exchange.tables.bundled import bundled_for_orders

    def played(before: Session) -> tuple[Session, Done]:
        after = Session(before.documents, before.log, seeded(args.seed))
        texts = map(storable_name, args.orders)
        return after, carry_out(after, bundled_for_orders(after.system), *texts)

    if trial := _if_outdated(args.folder):
        played(trial)
    with _changing(args.folder) as store:
        after, done = played(store.session)
        store.session.restore("Orders", after.documents, after.log)
    return Report([*done.log, *(f"Warning: {each}" for each in done.warnings)], to_builtins(done))


@command(
    "generate",
    "make a stocked place: its map, its room keys and its encounters",
    FOLDER,
    argument("kind", "what to make", choices=("dungeon", "cave", "building", "wilds")),
    argument("--rooms", "how many, secret rooms included; 5 by default", int, default=5),
    argument("--seed", "the same seed gives the same place", int),
)
def generate(args: Namespace) -> Report:
    from secrets import randbelow

    from narrator_desk.campaign.map.rooms import rooms_of
    from narrator_desk.generators.interface import SEEDS, Generated, Recipe
    from narrator_desk.generators.places.new_place import GENERATOR
    from narrator_desk.model.draft import scratch
    from narrator_desk.model.map.battle_map import BattleMap

    seed = randbelow(SEEDS) if args.seed is None else args.seed
    recipe, made = Recipe(seed, {"setting": args.kind, "rooms": args.rooms}), list[Generated]()
    if trial := _if_outdated(args.folder):
        GENERATOR.run(scratch(trial.documents), recipe)
    with _changing(args.folder) as store:
        store.session.apply("Generate a place", lambda d: made.append(GENERATOR.run(d, recipe)))
        documents = store.session.documents
    map = documents.get(made[-1].opens, BattleMap)
    rooms = rooms_of(documents, map)
    fights = [each.name for room in rooms for each in room.encounters()]
    lines = [f"Made {map.name}, from seed {seed}.", *_indented([room.title for room in rooms])]
    data = {"map": map.name, "rooms": len(rooms), "encounters": list(dict.fromkeys(fights))}
    return Report([*lines, "Encounters:", *_indented(fights)], data | {"seed": seed})


@command(
    "show",
    "print a creature’s figures and conditions",
    CAMPAIGN,
    argument("name", "read as in an order, such as “ghoul 2”", nargs="+"),
)
def show(args: Namespace) -> Report:
    from msgspec import to_builtins

    from narrator_desk.campaign.orders import script
    from narrator_desk.store.folder import read_documents

    found = script.show(read_documents(args.folder), " ".join(args.name))
    figures = [f"{label}: {value}" for label, value in found.figures.items()]
    borne = [f"{name} {n}" if n > 1 else name for name, n in found.conditions.items()]
    conditions = f"Conditions: {', '.join(borne) or 'none'}"
    return Report([found.name, *_indented([*figures, conditions])], to_builtins(found))


@command("catalogue", "list all that “give” can hand out, and how much of each runs", CAMPAIGN)
def catalogue(args: Namespace) -> Report:
    from narrator_desk.campaign.orders.giving import listings
    from narrator_desk.exchange.tables.bundled import bundled_for_orders
    from narrator_desk.rules.registry import system_of
    from narrator_desk.store.folder import read_documents

    index = read_documents(args.folder)
    found = listings(index, bundled_for_orders(system_of(index)))
    entries = [{"type": each.type, "name": each.name, "runs": each.runs} for each in found]
    return Report([f"{e.type:16}{e.runs.value:7}{e.name}" for e in found], {"entries": entries})


@command("check", "verify a campaign, and change nothing", CAMPAIGN)
def check(args: Namespace) -> Report:
    from narrator_desk.model.creatures import Role, with_role
    from narrator_desk.model.documents import DocumentIndex
    from narrator_desk.model.encounters import Encounter
    from narrator_desk.model.map.battle_map import BattleMap
    from narrator_desk.model.tables.table import Table
    from narrator_desk.store.conflicted_copies import copies_in
    from narrator_desk.store.folder import verify

    index = DocumentIndex(verify(args.folder).documents)
    counts = {
        "characters": len(with_role(index, Role.CHARACTER)),
        "npcs": len(with_role(index, Role.STATBLOCK, Role.INDIVIDUAL)),
        "encounters": len(index.all(Encounter)),
        "maps": len(index.all(BattleMap)),
        "tables": len(index.all(Table)),
    }
    copies = [copy.path.name for copy in copies_in(args.folder)]
    notices = [f"{name} is another version of it, which the desk can restore." for name in copies]
    lines = _indented([f"{kind}: {count}" for kind, count in counts.items()], notices)
    data = {"counts": counts, "copies": copies}
    return Report([f"{index.campaign.name} is sound.", *lines], data)


@command(
    "roll",
    "roll dice",
    DICE,
    argument("--seed", "the same seed gives the same rolls", int),
    argument("--times", "how many rolls", _times, default=1),
)
def roll(args: Namespace) -> Report:
    from narrator_desk.dice.notation import parse
    from narrator_desk.dice.rolling import seeded

    expression, throw = parse(" ".join(args.dice)), seeded(args.seed)
    lines, totals = [], []
    for _ in range(args.times):
        rolled = expression.roll(throw)
        totals.append(rolled.total)
        if not args.json:
            lines.append(f"{rolled.total} = {rolled.shown()}")
    return Report(lines, {"totals": totals})


@command("odds", "work out exact odds", DICE, argument("--at-least", "the total to reach", int))
def odds(args: Namespace) -> Report:
    from narrator_desk.dice.notation import parse
    from narrator_desk.dice.odds import odds as odds_of

    found = odds_of(parse(" ".join(args.dice)))
    chance = None if args.at_least is None else float(found.at_least(args.at_least))
    low, high = ("no limit" if bound is None else bound for bound in (found.min, found.max))
    lines = [f"Lowest: {low}", f"Highest: {high}", f"Mean: {float(found.mean):.10g}"]
    if chance is not None:
        lines.append(f"At least {args.at_least}: {chance * 100:.4g}%")
    data = {"min": found.min, "max": found.max, "mean": float(found.mean), "at_least": chance}
    return Report(lines, data)


@command(
    "draw",
    "roll on a table, and change nothing",
    CAMPAIGN,
    argument("table", "a table’s name"),
    argument("--seed", "the same seed gives the same results", int),
    argument("--times", "how many draws", _times, default=1),
)
def draw(args: Namespace) -> Report:
    from narrator_desk.campaign.tables.rolling import TableRoller
    from narrator_desk.dice.rolling import seeded
    from narrator_desk.exchange.tables.bundled import links_in
    from narrator_desk.model.draft import Draft
    from narrator_desk.model.questions import Answers
    from narrator_desk.model.tables import secret_text

    links = links_in(args.folder)
    roller = TableRoller(Draft(links.documents, Answers(seeded(args.seed))), links.bundled)
    drawn = roller.draw(links.table_called(args.table).id, args.times)
    lines = [*map(secret_text.for_narrator, drawn.results), *_indented((), drawn.notices)]
    results = {
        key: [secret_text.unescape_marks(words(each)) for each in drawn.results]
        for key, words in (("results", secret_text.unmarked), ("public", secret_text.public))
    }
    return Report(lines, {**results, "notices": drawn.notices})


@command(
    "export",
    "write documents, or the campaign, in the format of OUT’s extension",
    CAMPAIGN,
    argument("names", "names or ids, or party, or campaign", nargs="+"),
    argument("out", ".pdf, .png, .uvtt, .md, .csv, .narratorpack or .narrator", Path),
    argument("--paper", "a4 or letter; by default, what is usual where you are"),
    flag("--players", "the players’ copy of a map, page or price list"),
    flag("--seen", "as much of the map as the players have seen"),
    flag("--fit", "a map on one page, and not at one inch a tile"),
)
def export(args: Namespace) -> Report:
    from narrator_desk.ui.core.exports import Version
    from narrator_desk.ui.features.sharing.command_line_export import export_named
    from narrator_desk.ui.shell.app import application_for_pictures

    application_for_pictures()
    version = Version.SEEN if args.seen else Version.PLAYERS if args.players else Version.NARRATOR
    notices = export_named(args.folder, args.names, args.out, args.paper, version, args.fit)
    lines = [f"Saved {args.out}.", *_indented((), notices)]
    return Report(lines, {"file": str(args.out), "notices": notices})


@command(
    "forecast",
    "play an encounter many times, and say how it goes",
    CAMPAIGN,
    argument("encounter", "its name; by default, the current one", nargs="?"),
    argument("--fights", "exactly how many times; by default, enough for ± 5 points", _times),
    argument("--seed", "the same seed gives the same forecast", int),
    argument("--tune", "propose enemies for such a fight", choices=("easy", "fair", "deadly")),
    argument("--replay", "tell such a fight, step by step", choices=("typical", "bad")),
)
def forecast(args: Namespace) -> Report:
    from narrator_desk.forecast import cli_command
    from narrator_desk.store.folder import read_documents

    request = cli_command.Request(args.encounter, args.fights, args.seed, args.tune, args.replay)
    return Report(*cli_command.forecast(read_documents(args.folder), request))


@command(
    "screenshot",
    "save a picture of the desk, with or without a display",
    CAMPAIGN,
    argument("out", "the picture to write, such as desk.png", Path),
    argument("--workspace", "run (the default), prepare or downtime"),
    flag("--player", "draw the current encounter as the players would see it"),
    argument("--size", "in pixels; 1600x900 by default", _size, default=(1600, 900)),
)
def screenshot(args: Namespace) -> Report:
    from narrator_desk.ui.shell import screenshots

    if args.player:
        screenshots.player_screenshot(args.folder, args.out, args.size)
    else:
        screenshots.screenshot(args.folder, args.out, args.workspace, args.size)
    return Report([f"Saved {args.out}."], {"file": str(args.out)})


def _if_outdated(folder: Path) -> "Session | None":
    """A copy to try edits on. Opening an older campaign updates it, which a failure must not do."""
    from narrator_desk.campaign.session import Session
    from narrator_desk.store.folder import is_outdated
    from narrator_desk.store.recovery import read_mended

    old = read_mended(folder)[0] if is_outdated(folder) else None
    return Session(old.documents, old.log) if old else None


@contextmanager
def _changing(folder: Path) -> Iterator["Store"]:
    """The campaign under its lock. Afterwards it is saved, or else the command is refused."""
    from narrator_desk.store.saver import SaveKind
    from narrator_desk.store.store import Store

    with closing(Store.open(folder)) as store:
        yield store
        store.flush()
        if store.state.kind is not SaveKind.SAVED:
            raise Refusal(store.state.message)


def _indented(lines: Sequence[str], notices: Sequence[str] = ()) -> list[str]:
    return [*(f"  {line}" for line in lines), *(f"  Note: {notice}" for notice in notices)]
