"""Drawing on a table: rolling what its rows mention, and gathering what they yield."""

from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.campaign.belongings import merge_piles, read_item
from narrator_desk.campaign.tables.links import BundledDocuments, LinkResolver
from narrator_desk.campaign.tables.row_picker import RowPicker
from narrator_desk.dice.notation import parse
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.money import add_coins, metal_of
from narrator_desk.model.tables import secret_text
from narrator_desk.model.tables.mentions import Mention, MentionKind, replace_mentions
from narrator_desk.model.tables.table import Draw, DrawnEnemy, Row, Table, TableDrawn, draws_of
from narrator_desk.model.wording import counted
from narrator_desk.refusal import Refusal

_MOST_KEPT = 20
_MOST_NOTICES = 8


def draw(
    draft: Draft, table: Id, bundled: BundledDocuments, times: str = "1", modifier: int = 0
) -> Draw:
    """Draw in the open: in the log, and among the latest draws. `times` may be dice."""
    count = draft.ask.roll("draws", "Draws", parse(times)).total
    if count > limits.RESULTS_OF_DRAW:
        raise Refusal(f"The desk makes at most {limits.RESULTS_OF_DRAW:,} draws at once.")
    drawn = TableRoller(draft, bundled).draw(table, count, modifier)
    if not drawn.results:
        raise Refusal(" ".join(drawn.notices) or f"{times} came to no draws.")
    for roll, result in zip(drawn.rolls, drawn.results, strict=True):
        draft.tell(TableDrawn(drawn.table, roll, result))
    for notice in drawn.notices:
        draft.flag(notice)
    draws = draws_of(draft)
    draft.put(replace(draws, latest=(drawn, *draws.latest[: _MOST_KEPT - 1])))
    return drawn


class TableRoller:
    """One draw, with all the draws on other tables that it leads to."""

    def __init__(self, draft: Draft, bundled: BundledDocuments) -> None:
        self._draft, self._links = draft, LinkResolver(draft, bundled)
        self._pickers: dict[Id, RowPicker] = {}
        self._path: list[Table] = []
        self._results = 0
        self._notices: dict[str, None] = {}
        self._items: list[Item] = []
        self._coins = Coins()
        self._foes: list[DrawnEnemy] = []
        self._named: dict[Id, str] = {}
        self._encounters: list[Id] = []

    def draw(self, id: Id, times: int = 1, modifier: int = 0) -> Draw:
        """Leaves no trace in the draft but the rows that it uses up."""
        table = self._links.document(id, Table)
        if not table:
            raise Refusal("That table is no longer in the campaign.")
        if not table.rows:
            raise Refusal(f"{table.name} has no rows yet.")
        results = self._draw_on(table, times, modifier)
        for picker in self._pickers.values():
            if not picker.table.repeats:
                self._draft.put(picker.with_used_rows())
        return Draw(
            table=table.name,
            rolls=tuple(roll for roll, _ in results),
            results=tuple(result for _, result in results),
            notices=tuple(self._notices)[-_MOST_NOTICES:],
            items=merge_piles(self._items),
            coins=self._coins,
            foes=tuple(self._foes),
            named=tuple(self._named.items()),
            encounters=tuple(dict.fromkeys(self._encounters)),
        )

    def _draw_on(self, table: Table, times: int, modifier: int = 0) -> list[tuple[str, str]]:
        if len(self._path) > limits.TABLE_NESTING:
            raise Refusal(_too_deep([*self._path, table]))
        if table.id not in self._pickers:
            self._pickers[table.id] = RowPicker(table, self._draft.ask, self._notice)
        self._path.append(table)
        results = []
        for _ in range(times):
            self._count_result()
            roll, rows = self._pickers[table.id].pick(modifier)
            if not rows:
                break
            results.append((roll, _joined(self._read(table, row) for row in rows)))
        self._path.pop()
        return results

    def _count_result(self) -> None:
        """The limit is on what one roll leads to."""
        self._results = self._results + 1 if len(self._path) > 1 else 0
        if self._results > limits.RESULTS_OF_DRAW:
            raise Refusal(f"A roll gives at most {limits.RESULTS_OF_DRAW:,} results.")

    def _read(self, table: Table, row: Row) -> str:
        if table.is_too_deadly(row):
            where = "in a region that is not dangerous"
            self._notice(f"This result of {table.name} is lethal, {where}.")
        return secret_text.joined(map(self._read_run, secret_text.runs(row.text)))

    def _read_run(self, run: secret_text.Run) -> secret_text.Run:
        """What a secret mentions is secret too, and so is no loot for the players' hands."""
        (words, hidden), loot = run, (len(self._items), self._coins)
        read = replace_mentions(words, lambda mention: secret_text.closed(self._resolve(mention)))
        if hidden:
            self._items[loot[0] :], self._coins = [], loot[1]
        return read, hidden

    def _resolve(self, mention: Mention) -> str:
        """The name of an encounter or a table is the narrator's, and may give the game away."""
        try:
            count = self._roll(mention)
            if mention.kind is MentionKind.DICE:
                return str(count)
            if mention.kind in (MentionKind.COINS, MentionKind.ITEM):
                return self._loot(mention, max(count, 0))
        except Refusal as refusal:
            self._notice(f"{self._path[-1].name}: {refusal}")
            return secret_text.secret(str(mention))
        if target := self._links.target(mention):
            return self._follow(target, max(count, 0))
        self._notice(f"The campaign has no {mention.kind} called {mention.name}.")
        words = counted(count, mention.name)
        return words if mention.kind is MentionKind.NPC else secret_text.secret(words)

    def _roll(self, mention: Mention) -> int:
        if not mention.count:
            return 1
        label = mention.name or mention.count
        return self._draft.ask.roll("count", label, parse(mention.count)).total

    def _loot(self, mention: Mention, count: int) -> str:
        if mention.kind is MentionKind.COINS:
            coins = Coins(**{metal_of(mention.name): count})
            self._coins = add_coins(self._coins, coins)
            return str(coins)
        item = replace(read_item(secret_text.public(mention.name)), quantity=count)
        self._items += [item] if item.name else []
        truth = secret_text.secret(secret_text.private(mention.name))
        return " ".join(filter(None, (item.name and counted(count, item.name), truth)))

    def _follow(self, target: Document, count: int) -> str:
        if isinstance(target, Table):
            return _joined(result for _, result in self._draw_on(target, count))
        if isinstance(target, Encounter):
            self._encounters.append(target.id)
            return secret_text.secret(counted(count, target.name))
        self._foes += [DrawnEnemy(target.id, target.name, count)] if count else []
        # A mark would cut the name in two, and its alias could no longer be put in its place.
        self._named[target.id] = name = secret_text.unmarked(target.name)
        return counted(count, name)

    def _notice(self, sentence: str) -> None:
        self._notices[sentence] = None


def _joined(results: Iterable[str]) -> str:
    return "; ".join(filter(None, results))


def _too_deep(path: list[Table]) -> str:
    ids = [table.id for table in path]
    again = next((n for n, id in enumerate(ids) if id in ids[:n]), None)
    if again is None:
        return f"Tables may roll on one another at most {limits.TABLE_NESTING} deep."
    loop = " → ".join(table.name for table in path[ids.index(ids[again]) : again + 1])
    return f"These tables roll on one another without end: {loop}."
