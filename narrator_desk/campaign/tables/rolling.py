"""Drawing on a table: rolling what its rows mention, and gathering what they yield."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import accumulate

from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.campaign.belongings import completed, merge_piles, read_item
from narrator_desk.campaign.tables.links import BundledDocuments, LinkResolver
from narrator_desk.dice.notation import parse
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.money import add_coins, metal_of
from narrator_desk.model.questions import Answers
from narrator_desk.model.tables import secret_text
from narrator_desk.model.tables.bare_dice import bare_dice
from narrator_desk.model.tables.chances import Chances
from narrator_desk.model.tables.draws import Draw, DrawnEnemy, TableDrawn, draws_of
from narrator_desk.model.tables.mentions import Mention, MentionKind, replace_mentions
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.model.wording import addend, counted, unicode_minus
from narrator_desk.refusal import Refusal

_MOST_KEPT = 20
_MOST_NOTICES = 8
_MOST_THROWS = 12
_FINE_DIE = 10**9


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
        self._pickers: dict[Id, _RowPicker] = {}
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
            self._pickers[table.id] = _RowPicker(table, self._draft.ask, self._notice)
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
        words = self._roll_quantities(words)
        read = replace_mentions(words, lambda mention: secret_text.closed(self._resolve(mention)))
        if hidden:
            self._items[loot[0] :], self._coins = [], loot[1]
        return read, hidden

    def _roll_quantities(self, words: str) -> str:
        read, at = "", 0
        for each in bare_dice(words):
            if each.is_quantity:
                count = max(self._roll(Mention(MentionKind.DICE, count=each.dice)), 0)
                if each.metal:
                    self._loot(Mention(MentionKind.COINS, each.metal), count)
                read, at = f"{read}{words[at : each.start]}{count}", each.end
        return read + words[at:]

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
        self._items += [completed(self._draft, item)] if item.name else []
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


class _RowPicker:
    """Rolls one table's dice, in the course of a draw, until they give a row that is left."""

    def __init__(self, table: Table, ask: Answers, notice: Callable[[str], object]) -> None:
        self.table = table
        self._ask, self._notice = ask, notice
        self._chances: dict[int, Chances] = {}
        self._left = {n for n, row in enumerate(table.rows) if not table.is_used_up(row)}

    def pick(self, modifier: int = 0) -> tuple[str, list[Row]]:
        """The roll in words, and the rows that it gives: none, when none is left to give."""
        if modifier not in self._chances:
            self._chances[modifier] = Chances(self.table, modifier)
        chances = self._chances[modifier]
        for throws in range(_MOST_THROWS if self._left else 0):
            if throws == 1 and not self._can_give_a_row(chances):
                break
            total, shown = self._throw(chances)
            result = unicode_minus(total + modifier)
            if rows := self._take(chances, total):
                sum_shown = f"{shown}{addend(modifier)} = {result}"
                certain = len(self.table.rows) == 1 and self.table.dice in ("", "1d1")
                return "its only row" if certain else sum_shown, rows
            if not chances.rows_at(total):
                self._notice(f"{self.table.name} has no row for {result}, so it was rolled again.")
        return "among the rows left", self._pick_among_left(chances)

    def with_used_rows(self) -> Table:
        """The table, with the rows that have been drawn marked as used."""
        rows = (replace(row, used=n not in self._left) for n, row in enumerate(self.table.rows))
        return self.table.with_rows(rows)

    def _throw(self, chances: Chances) -> tuple[int, str]:
        if self.table.dice:
            rolled = self._ask.roll(self.table.id, self.table.name, parse(self.table.dice))
            lone = len(rolled.pools) == 1 and rolled.pools[0].faces == (rolled.total,)
            return rolled.total, self.table.dice if lone else rolled.shown()
        (face,) = self._ask.dice(self.table.id, self.table.name, 1, chances.sides).values
        return face, f"1d{chances.sides}"

    def _take(self, chances: Chances, total: int) -> list[Row]:
        numbers = [number for number in chances.rows_at(total) if number in self._left]
        if not self.table.repeats:
            self._left.difference_update(numbers)
        return [self.table.rows[number] for number in numbers]

    def _can_give_a_row(self, chances: Chances) -> bool:
        return any(chances.of_range(chances.ranges[number]) for number in self._left)

    def _pick_among_left(self, chances: Chances) -> list[Row]:
        """What rolling on would come to, with the same odds, when few totals still give a row."""
        segments = ((each, chances.of_range(each)) for each in chances.segments(self._left))
        live = [(each, float(chance)) for each, chance in segments if chance]
        if not live:
            why = "Refresh it to draw again" if not self.table.repeats else "Check its rows"
            self._notice(f"{self.table.name} has nothing left to give. {why}.")
            return []
        ends = list(accumulate(chance for _, chance in live))
        label = f"{self.table.name}, among the rows left"
        (face,) = self._ask.dice("rows left", label, 1, _FINE_DIE).values
        segment, _ = live[bisect_left(ends, ends[-1] * (face / _FINE_DIE))]
        return self._take(chances, segment.low)
