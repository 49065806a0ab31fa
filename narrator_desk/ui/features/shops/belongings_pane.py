"""What everyone carries, the party's stash included, and the passing of it from hand to hand."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent

from narrator_desk.campaign import belongings
from narrator_desk.campaign.belongings import read_item
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Campaign, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, current_encounter
from narrator_desk.model.money import METALS, abbreviated
from narrator_desk.model.party_stash import STASH, InventoryOwner, Stash, inventory_owner
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.form_autosave import autosave
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets import item_cells
from narrator_desk.ui.core.widgets.browser_pane import place_list
from narrator_desk.ui.core.widgets.document_grid import DocumentGrid
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.editable_grid import Column
from narrator_desk.ui.kit.fields import Number
from narrator_desk.ui.kit.form import Form, labelled
from narrator_desk.ui.kit.item_list import ItemList
from narrator_desk.ui.kit.layout import STRETCH, column, row, scrolled
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.read_only_grid import Cell
from narrator_desk.ui.kit.theme import px


class BelongingsPane(Pane):
    shows = (Stash, Creature, Campaign, Encounter)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._owner: InventoryOwner = Stash()
        self._items: Sequence[Item] = ()
        self.list: ItemList[InventoryOwner] = ItemList("Holders", inline=True)
        self.list.picked.connect(self._pick)
        self.purse = autosave(desk, Form())
        coins = row(gap=6)
        for metal in reversed(METALS):
            field = self.purse.bind(Number(0, 999_999_999, None), "coins", metal)
            field.setMinimumWidth(px(48))
            coins.addWidget(labelled(metal.title(), field), 1)
        self.purse.with_layout(coins)
        self.grid = DocumentGrid(desk, "Items", "Type or paste items", self._columns(), read_item)
        self.grid.added.connect(self._add)
        self.grid.removed.connect(self._remove)
        self.grid.moved.connect(self._enable)
        self.hand = MenuButton("Pass item to ▾", self._recipients)
        self.give = Button("Pass coins…", partial(self._offer, "Pass coins", belongings.pass_coins))
        evenly = "Evenly among those present. What will not divide goes to the stash"
        split = partial(self._offer, "Split coins", belongings.split_purse)
        self.split = Button("Split coins", split, hint=evenly)
        foot = row(self.hand, STRETCH, self.give, self.split, gap=4)
        body = column(self.purse, self.grid.search, (self.grid, 1), foot, gap=4)
        self.setLayout(row(self.list, (scrolled(body), 1), gap=10, margin=8))

    def refresh(self) -> None:
        owners = [*belongings.inventory_owners(self.desk.documents), *self._foes()]
        self._owner = owner = next((h for h in owners if h.id == self._owner.id), owners[0])
        self.list.display([(each.name, _purse(each.coins), each) for each in owners])
        self.list.setCurrentRow(owners.index(owner))
        self.purse.display(owner)
        self._items = belongings.carried(self.desk.documents, owner)
        self.grid.show_rows(owner.id, len(self._items))
        self.captioned.emit(purse_and_burden(self.desk, owner.id))
        self._enable()

    def resizeEvent(self, event: QResizeEvent) -> None:
        place_list(self, self.list)

    def _foes(self) -> list[Creature]:
        """NPCs in the current encounter who have anything to be relieved of."""
        documents, fight = self.desk.documents, current_encounter(self.desk.documents)
        there = (documents.get(each.creature, Creature) for each in (fight.roster if fight else ()))
        npcs = (each for each in there if each.role is not Role.CHARACTER)
        return [
            each for each in npcs if belongings.carried(documents, each) or each.coins != Coins()
        ]

    def _columns(self) -> list[Column]:
        def item_column(
            title: str, show: Callable[[Item], Cell], change: item_cells.ItemEdit, width: int
        ) -> Column:
            def edit(number: int, text: str) -> None:
                self._save({number: change(self._items[number], text)})

            names = None if width else partial(item_cells.catalogue_names, self.desk)
            return Column(title, lambda n: show(self._items[n]), edit, width, suggest=names)

        count = partial(item_cells.with_count, least=1)
        return [
            item_column("Item", item_cells.name_cell, partial(item_cells.with_name, self.desk), 0),
            item_column("Count", item_cells.count_cell, count, 54),
            item_column("Worth", item_cells.worth_cell, item_cells.with_worth, 72),
            item_column("Weight", item_cells.weight_cell, item_cells.with_weight, 58),
        ]

    def _pick(self, owner: InventoryOwner) -> None:
        self.grid.finish_typing()
        self._owner = owner
        self.refresh()

    def _enable(self) -> None:
        self.hand.setEnabled(self.grid.row() is not None)
        for button in self.give, self.split:
            button.setEnabled(self._owner.coins != Coins())

    def _recipients(self) -> list[MenuItem]:
        owners = belongings.inventory_owners(self.desk.documents)
        return [(e.name, partial(self._pass, e.id)) for e in owners if e.id != self._owner.id]

    def _pass(self, to: Id) -> None:
        if (number := self.grid.row()) is not None:
            pile = self._items[number]
            self._offer(f"Pass {pile.name}", partial(belongings.pass_item, pile=pile, to=to))

    def _offer(self, step: str, edit: Callable[[Draft, Id], None]) -> None:
        id = self._owner.id
        self.desk.offer(step, lambda draft: edit(draft, id))

    def _add(self, place: int, texts: Sequence[str]) -> None:
        id = self._owner.id

        def add(draft: Draft) -> None:
            typed = (belongings.completed(draft, read_item(text)) for text in texts)
            packed, owner = belongings.hand_over(draft, id, typed), inventory_owner(draft, id)
            items = *owner.inventory[:place], *packed, *owner.inventory[place:]
            draft.put(replace(owner, inventory=items))

        self.desk.do(f"Give items to {self._owner.name}", add)

    def _remove(self, numbers: Collection[int]) -> None:
        self._save({number: replace(self._items[number], quantity=0) for number in numbers})

    def _save(self, changes: Mapping[int, Item]) -> None:
        """By row. Those of the pack come before what is held."""
        owner, items = self._owner, self._items
        pack = (changes.get(number, item) for number, item in enumerate(owner.inventory))
        packed = replace(owner, inventory=tuple(item for item in pack if item.quantity))

        def save(draft: Draft) -> None:
            draft.put(packed)
            for number in (each for each in changes if each >= len(owner.inventory)):
                belongings.change_held(draft, owner.id, items[number], changes[number])

        self.desk.do(f"Edit the belongings of {owner.name}", save)


def purse_and_burden(desk: Desk, id: Id) -> str:
    burden = desk.system.downtime.carried_load(desk.documents, id) if id != STASH else None
    coins = str(inventory_owner(desk.documents, id).coins)
    return f"{coins} · {burden.text}" if burden else coins


def _purse(coins: Coins) -> str:
    return str(coins) if coins == Coins() else abbreviated(coins)
