"""A shop's wares, to read and to type into."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign import document_edits, shops
from narrator_desk.campaign.belongings import read_item
from narrator_desk.model.belongings import Item
from narrator_desk.model.draft import Draft
from narrator_desk.model.money import read_coins
from narrator_desk.model.shops import Shop, StockItem
from narrator_desk.rules.system import EXCHANGE_RATE
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets import item_cells
from narrator_desk.ui.kit.editable_grid import Column, EditableGrid, whole_number
from narrator_desk.ui.kit.read_only_grid import Cell
from narrator_desk.ui.kit.row_search import RowSearch


class StockGrid:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._shop = desk, Shop(name="")
        item = self._item_editor
        columns = (
            Column("Item", self._name, item(item_cells.renamed)),
            Column(
                "Left", self._left, item(lambda it, t: replace(it, quantity=whole_number(t))), 44
            ),
            Column("Usual", self._usual, self._set_usual, 50),
            Column("Price", self._price, self._set_price, 88),
            Column("Minimum", self._minimum, self._set_minimum, 76),
            Column(
                "Weight",
                lambda number: item_cells.weight_cell(self._shop.stock[number].item),
                item(lambda it, text: replace(it, weight=item_cells.read_weight(text))),
                58,
            ),
        )
        self.ledger = EditableGrid("Stock", "Type or paste items", columns, read_item)
        self.search = RowSearch(self.ledger)
        self.ledger.added.connect(self._add)
        self.ledger.removed.connect(self._remove)
        self.ledger.refused.connect(desk.say)
        desk.moving_on.connect(self.ledger.finish_typing)

    def load(self, shop: Shop) -> None:
        another, self._shop = shop.id != self._shop.id, shop
        self.ledger.load(len(shop.stock))
        if another:
            self.search.clear()
            self.ledger.start_over(shop.id)

    def current(self) -> StockItem | None:
        number = self.ledger.row()
        return None if number is None else self._shop.stock[number]

    def _name(self, number: int) -> Cell:
        item = self._shop.stock[number].item
        return item_cells.name_cell(item, "" if item.quantity else "faint")

    def _left(self, number: int) -> Cell:
        return Cell(str(self._shop.stock[number].item.quantity))

    def _usual(self, number: int) -> Cell:
        usual = self._shop.stock[number].usual
        return Cell(str(usual), "" if usual else "faint", "How many there are after restocking")

    def _price(self, number: int) -> Cell:
        stocked = self._shop.stock[number]
        if stocked.agreed is None:
            return item_cells.coins_cell(stocked.price)
        cell = item_cells.coins_cell(stocked.price)
        usual = item_cells.coins_cell(stocked.item.worth)
        return Cell(f"↓ {cell.text}", "good", f"Haggled down from {usual.hint}", usual.text)

    def _minimum(self, number: int) -> Cell:
        shop, stocked = self._shop, self._shop.stock[number]
        least = shops.minimum(shop, stocked, EXCHANGE_RATE.value(self._desk.documents))
        if stocked.minimum is not None:
            return item_cells.coins_cell(least)
        return item_cells.coins_cell(
            least, "dim", f"{shop.least}% of the price, until you type another"
        )

    def _item_editor(self, revise: Callable[[Item, str], Item]) -> Callable[[int, str], None]:
        return lambda number, text: self._put(
            number, item=revise(self._shop.stock[number].item, text)
        )

    def _set_usual(self, number: int, text: str) -> None:
        self._put(number, usual=whole_number(text))

    def _set_price(self, number: int, text: str) -> None:
        item = replace(self._shop.stock[number].item, worth=read_coins(text))
        self._put(number, item=item, agreed=None)

    def _set_minimum(self, number: int, text: str) -> None:
        self._put(number, minimum=read_coins(text) if text else None)

    def _put(self, number: int, **changes: object) -> None:
        stock = list(self._shop.stock)
        stock[number] = replace(stock[number], **changes)
        self._save(stock)

    def _add(self, place: int, texts: Sequence[str]) -> None:
        shop = self._shop

        def add(draft: Draft) -> None:
            wares = (StockItem(item, usual=item.quantity) for item in map(read_item, texts))
            draft.put(replace(shop, stock=(*shop.stock[:place], *wares, *shop.stock[place:])))

        self._desk.do(f"Stock {shop.name}", add)

    def _remove(self, numbers: Collection[int]) -> None:
        self._save([stocked for n, stocked in enumerate(self._shop.stock) if n not in numbers])

    def _save(self, stock: Sequence[StockItem]) -> None:
        shop = replace(self._shop, stock=tuple(stock))
        self._desk.do(f"Edit {shop.name}", partial(document_edits.save, document=shop))
