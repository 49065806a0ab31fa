"""The campaign's shops: their stock, and the counter at which the party trades."""

import dataclasses
from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign import belongings, document_edits, shops
from narrator_desk.campaign.belongings import read_item
from narrator_desk.model.belongings import Item
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Campaign, Id, by_name, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Person
from narrator_desk.model.money import read_coins
from narrator_desk.model.party_stash import STASH, InventoryOwner, Stash, inventory_owner
from narrator_desk.model.shops import Shop, StockItem
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.system import EXCHANGE_RATE
from narrator_desk.ui.core import random_table_actions
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.form_autosave import autosave
from narrator_desk.ui.core.widgets import item_cells
from narrator_desk.ui.core.widgets.browser_pane import BrowserPane
from narrator_desk.ui.core.widgets.document_grid import DocumentGrid
from narrator_desk.ui.features.shops.belongings_pane import purse_and_burden
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.editable_grid import Column, whole_number
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.fields import Choice, NotesField, Number, Text
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.labels import ElidedLabel, Label, caption, tooltip
from narrator_desk.ui.kit.layout import column, divider, framed, row
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.read_only_grid import Cell
from narrator_desk.ui.kit.theme import px

_WAYS_TO_MAKE = {
    "New shop": "new shop",
    "Generate a shop…": "generate shop",
    "Generate loot…": "generate loot",
}


class ShopsPane(BrowserPane[Shop]):
    shows = (Shop, Stash, Creature, Campaign, Table)

    def __init__(self, desk: Desk) -> None:
        ways = [(title, partial(desk.run, key)) for title, key in _WAYS_TO_MAKE.items()]
        super().__init__(desk, "Shops", MenuButton("New ▾", lambda: ways))
        self._customer: Id | None = None
        self.form, self.stock = autosave(desk, Form()), StockGrid(desk)
        self.name = self.form.bind(Text("Shop name"), "name")
        self.name.returnPressed.connect(self.stock.setFocus)
        self._build_form()
        self.effect = Label(ink="dim", wrap=True)
        stock = self.stock.search, (self.stock, 1), self.effect
        self._body = framed(column(self.form, *stock, divider(), self._trade_row()))
        self.stock.moved.connect(self._follow_item)
        purpose = "A shop keeps stock and prices, and moves coins and goods as the party trades."
        self._empty = EmptyState(purpose, *(Button(*each) for each in ways))
        self.set_editor(self._body, self._empty)

    def documents(self) -> Sequence[Shop]:
        return by_name(self.desk.documents.all(Shop))

    def about(self, shop: Shop) -> str:
        return " · ".join(filter(None, (shop.keeper, pluralised(len(shop.stock), "item"))))

    def show_document(self) -> None:
        self._empty.show_if(not self.shown, self._body, self.list)
        self.list.setVisible(bool(self.documents()))
        if self.shown:
            self.form.display(self.shown)
            self.stock.show_shop(self.shown)
            self.customer.display(self._buyer())
            self.purse.setText(purse_and_burden(self.desk, self._buyer()))
            self._follow_item()

    def follow_narrator(self) -> None:
        """A click on a character anywhere brings them to the counter."""
        customers = {each.id for each in self._customers()}
        self._customer = next((id for id in self.desk.selection if id in customers), self._customer)
        self.refresh()

    def begin_naming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _build_form(self) -> None:
        form = self.form
        table, least, pays = Choice(self._tables), Number(0, 100), Number(0, 100)
        table.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        least.setToolTip(tooltip("The share of a price that haggling can bring it down to"))
        pays.setToolTip(tooltip("The share of an item’s worth that the shop offers for it"))
        keeper = form.bind(Text("Keeper"), "keeper")
        keeper.setPlaceholderText("")
        form.watch(keeper, lambda *_: keeper.suggest(self._people()))
        hint = "Bring back the usual stock, and draw the rest afresh from the table"
        restock = Button("Restock", self._restock, hint=hint)
        source = form.field("More stock from", table, "table")
        source.setMinimumWidth(px(100))
        form.with_column(
            row((self.name, 3), caption("Keeper"), (keeper, 2), restock),
            row(
                (source, 1),
                form.field("Draws", Number(1, 200), "draws"),
                form.field("Minimum %", least, "least"),
                form.field("Pays %", pays, "pays"),
            ),
            row(caption("Notes"), (form.bind(NotesField(), "notes"), 1)),
            gap=4,
        )

    def _trade_row(self) -> QWidget:
        self.customer = Choice(lambda: distinct_names(self._customers()), name="Customer")
        self.customer.edited.connect(self._set_customer)
        self.purse = ElidedLabel(ink="dim")
        self.buy = Button("Buy", partial(self._trade, "Buy", shops.buy), "primary")
        self.haggle = Button("Haggle", partial(self._trade, "Haggle over", shops.haggle))
        sell = MenuButton("Sell ▾", self._sell_menu)
        return framed(column(row((self.customer, 1), sell, self.haggle, self.buy), self.purse))

    def _tables(self) -> dict[str, Id | None]:
        chosen = self.shown.table if self.shown else None
        tables = sorted(random_table_actions.links(self.desk).tables(), key=shops.stock_table_rank)
        return random_table_actions.choices(tables, chosen)

    def _people(self) -> list[str]:
        return [each.name for each in by_name(self.desk.documents.all(Person))]

    def _customers(self) -> Sequence[InventoryOwner]:
        return belongings.inventory_owners(self.desk.documents)

    def _buyer(self) -> Id:
        ids = [each.id for each in self._customers()]
        return self._customer if self._customer in ids else next(iter(ids[1:]), STASH)

    def _set_customer(self, customer: Id) -> None:
        self._customer = customer
        self.show_document()

    def _follow_item(self) -> None:
        for button in self.buy, self.haggle:
            button.setEnabled(self.stock.row() is not None)
        stocked, goods = self.stock.current(), self.desk.system.goods
        self.effect.set_or_hide(goods.effect(self.desk.documents, stocked.item) if stocked else "")

    def _trade(self, verb: str, edit: Callable[[Draft, Id, Id, Id], None]) -> None:
        shop, stocked, buyer = self.shown, self.stock.current(), self._buyer()
        if shop and stocked:
            name = f"{verb} {stocked.item.name}"
            self.desk.offer(name, lambda draft: edit(draft, shop.id, stocked.id, buyer))

    def _sell_menu(self) -> list[MenuItem]:
        seller = inventory_owner(self.desk.documents, self._buyer())
        sell = partial(self._sell, seller.id)
        carried = belongings.carried(self.desk.documents, seller)
        entries: list[MenuItem] = [(str(item), partial(sell, item)) for item in carried]
        return entries or [(f"{seller.name} has nothing to sell", lambda: None)]

    def _sell(self, seller: Id, pile: Item) -> None:
        if shop := self.shown:
            edit = partial(shops.sell, id=shop.id, seller=seller, pile=pile)
            self.desk.offer(f"Sell {pile.name}", edit)

    def _restock(self) -> None:
        if shop := self.shown:
            edit = partial(
                shops.restock, id=shop.id, bundled=random_table_actions.bundled(self.desk)
            )
            self.desk.do(f"Restock {shop.name}", edit)


class StockGrid(DocumentGrid):
    """A shop's wares, to read and to type into."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._shop = desk, Shop(name="")
        named = self._item_column("Item", _name_cell, partial(item_cells.with_name, desk), 0)
        columns = (
            dataclasses.replace(named, suggest=partial(item_cells.catalogue_names, desk)),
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
            items = (belongings.completed(draft, read_item(text)) for text in texts)
            wares = (StockItem(item, usual=item.quantity) for item in items)
            draft.put(replace(shop, stock=(*shop.stock[:place], *wares, *shop.stock[place:])))

        self._desk.do(f"Stock {shop.name}", add)

    def _remove(self, numbers: Collection[int]) -> None:
        self._save([stocked for n, stocked in enumerate(self._shop.stock) if n not in numbers])

    def _save(self, stock: Sequence[StockItem]) -> None:
        shop = replace(self._shop, stock=tuple(stock))
        self._desk.do(f"Edit {shop.name}", partial(document_edits.save, document=shop))


def _name_cell(item: Item) -> Cell:
    return item_cells.name_cell(item, "" if item.quantity else "faint")
