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
from narrator_desk.ui.core.widgets.document_grid import DocumentGrid
from narrator_desk.ui.kit.editable_grid import Column, whole_number
from narrator_desk.ui.kit.read_only_grid import Cell


class StockGrid(DocumentGrid):
    def __init__(self, desk: Desk) -> None:
        self._desk, self._shop = desk, Shop(name="")
        columns = (
            self._item_column("Item", _name_cell, item_cells.with_name, 0),
            self._item_column("Left", item_cells.count_cell, item_cells.with_count, 44),
            Column("Usual", self._usual, self._set_usual, 50),
            Column("Price", self._price, self._set_price, 88),
            Column("Minimum", self._minimum, self._set_minimum, 76),
            self._item_column("Weight", item_cells.weight_cell, item_cells.with_weight, 58),
        )
        super().__init__(desk, "Stock", "Type or paste items", columns, read_item)
        self.added.connect(self._add)
        self.removed.connect(self._remove)

    def show_shop(self, shop: Shop) -> None:
        self._shop = shop
        self.show_rows(shop.id, len(shop.stock))

    def current(self) -> StockItem | None:
        number = self.row()
        return None if number is None else self._shop.stock[number]

    def _usual(self, number: int) -> Cell:
        usual = self._shop.stock[number].usual
        return Cell(str(usual), "" if usual else "faint", "How many there are after restocking")

    def _price(self, number: int) -> Cell:
        stocked = self._shop.stock[number]
        cell = item_cells.coins_cell(stocked.price)
        if stocked.agreed is None:
            return cell
        usual = item_cells.coins_cell(stocked.item.worth)
        return Cell(f"↓ {cell.text}", "good", f"Haggled down from {usual.hint}", usual.text)

    def _minimum(self, number: int) -> Cell:
        shop, stocked = self._shop, self._shop.stock[number]
        least = shops.minimum(shop, stocked, EXCHANGE_RATE.value(self._desk.documents))
        if stocked.minimum is not None:
            return item_cells.coins_cell(least)
        hint = f"{shop.least}% of the price, until you type another"
        return item_cells.coins_cell(least, "dim", hint)

    def _item_column(
        self, title: str, show: Callable[[Item], Cell], edit: item_cells.ItemEdit, width: int
    ) -> Column:
        def save(number: int, text: str) -> None:
            self._put(number, item=edit(self._shop.stock[number].item, text))

        return Column(title, lambda number: show(self._shop.stock[number].item), save, width)

    def _set_usual(self, number: int, text: str) -> None:
        self._put(number, usual=whole_number(text))

    def _set_price(self, number: int, text: str) -> None:
        item = item_cells.with_worth(self._shop.stock[number].item, text)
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


def _name_cell(item: Item) -> Cell:
    return item_cells.name_cell(item, "" if item.quantity else "faint")
