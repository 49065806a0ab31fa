import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from narrator_desk.campaign import belongings, document_edits, shops
from narrator_desk.campaign.session import Session
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange import new_campaigns
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.journal import Person
from narrator_desk.model.money import after_paying, equal_share, read_coins, worth
from narrator_desk.model.party_stash import STASH, inventory_owner
from narrator_desk.model.questions import Faces, RecordedAnswers
from narrator_desk.model.shops import Shop, StockItem
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight import catalogue_copies, catalogue_shipped
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.games import FURNISHED

ROPE = StockItem(Item("Rope", 2, quantity=3, worth=Coins(silver=8)), Coins(silver=6), usual=3)
SHOP = Shop(name="Chandler", stock=(ROPE,))
purses = st.builds(Coins, *[st.integers(0, 30)] * 4)


class Market:
    def __init__(self, rules):
        self.session = Session(
            [*new_campaigns.blank(SYSTEMS[rules], "Test"), SHOP], throw=seeded(1)
        )
        self.documents = self.session.documents
        for name in "Ann", "Bo", "Cy":
            new = self.session.system.creatures.new_character(name, None, None)
            self.do(document_edits.save, replace(new, id=name, coins=Coins(gold=2)))

    def do(self, edit, *arguments, given=None):
        answers = RecordedAnswers(self.session.throw, given or {}, rolling=True)
        return self.session.apply("Step", lambda draft: edit(draft, *arguments), answers)

    def haggle(self, face, **answers):
        dice = {"Ann": Faces((face, face)), "roll Ann": Faces((face,))}
        return self.do(shops.haggle, SHOP.id, ROPE.id, "Ann", given=dice | answers)

    def held(self, id):
        return inventory_owner(self.documents, id)

    @property
    def stock(self):
        return self.documents.get(SHOP.id, Shop).stock


@pytest.fixture(params=FURNISHED)
def market(request):
    return Market(request.param)


@given(purses, st.integers(0, 9000), st.sampled_from([2, 10, 12]))
def test_paying_takes_exactly_the_price_and_only_coins_that_are_there(purse, price, rate):
    left, handed, change = after_paying(purse, price, rate)
    assert worth(left, rate) == max(worth(purse, rate) - price, 0)
    assert worth(handed, rate) - worth(change, rate) == min(price, worth(purse, rate))
    assert all(
        0 <= given <= had for given, had in zip(astuple(handed), astuple(purse), strict=True)
    )


@given(purses, st.integers(1, 7))
def test_a_split_loses_nothing_and_leaves_less_than_a_copper_each(coins, ways):
    each, odd = equal_share(coins, ways, 10)
    assert worth(each, 10) * ways + odd.copper == worth(coins, 10)
    assert odd.copper < ways


def test_coins_are_read_as_people_write_them():
    assert read_coins("2 gold, 5 silver") == read_coins("2g5sp") == Coins(silver=5, gold=2)
    assert read_coins("1,200") == Coins(gold=1200)
    for unclear in "1.5 gold", "3 goats", "-2":
        with pytest.raises(Refusal):
            read_coins(unclear)


def test_ten_gold_among_three_is_three_of_each_metal_and_a_copper_for_the_stash(market):
    market.do(belongings.split_coins, Coins(gold=10))
    assert market.held("Bo").coins == Coins(copper=3, silver=3, gold=2 + 3)
    assert market.held(STASH).coins == Coins(copper=1)


def test_part_of_a_pile_passes_to_another_and_joins_their_own(market):
    for id in "Ann", "Bo":
        market.do(belongings.add, id, [Item("Arrow", quantity=5)])
    market.do(belongings.pass_item, "Ann", Item("Arrow", quantity=5), "Bo", given={"count": 2})
    assert [item.quantity for id in ("Ann", "Bo") for item in market.held(id).inventory] == [3, 7]


def test_passing_coins_breaks_a_larger_one(market):
    market.do(belongings.pass_coins, "Ann", given={"holder": "Bo", "coins": "5 silver"})
    assert market.held("Ann").coins == Coins(silver=5, gold=1)
    assert market.held("Bo").coins == Coins(silver=5, gold=2)


def test_buying_moves_coins_and_goods_in_one_step_and_makes_change(market):
    draft = market.do(shops.buy, SHOP.id, ROPE.id, "Ann", given={"count": 2})
    assert market.held("Ann").coins == Coins(silver=4)
    assert market.held("Ann").inventory == (replace(ROPE.item, quantity=2),)
    assert market.stock[0].item.quantity == 1
    assert draft.events[0].line().endswith("paying 2 gold, with 4 silver in change.")
    market.session.undo()
    assert (market.held("Ann").coins, market.stock) == (Coins(gold=2), SHOP.stock)


def test_buying_in_mythlight_shows_the_effect_on_encumbrance():
    draft = Market("mythlight").do(shops.buy, SHOP.id, ROPE.id, "Ann")
    assert draft.events[-1].line() == "Ann now has Load 2 of 1, Encumbered."


def test_the_exchange_rate_is_a_house_rule(market):
    rules = {"exchange_rate": 20}
    market.do(document_edits.save, replace(market.documents.campaign, house_rules=rules))
    market.do(shops.buy, SHOP.id, ROPE.id, "Ann")
    assert market.held("Ann").coins == Coins(silver=12, gold=1)


def test_buying_beyond_the_purse_or_the_stock_is_flagged(market):
    draft = market.do(shops.buy, SHOP.id, ROPE.id, "Ann", given={"count": 4})
    assert draft.flags == ["Chandler has only 3 in stock.", "Ann is 1 gold, 2 silver short."]


def test_a_shop_pays_half_and_puts_the_item_on_sale(market):
    market.do(belongings.add, "Ann", [Item("Opal", worth=Coins(gold=5))])
    market.do(shops.sell, SHOP.id, "Ann", market.held("Ann").inventory[0])
    assert (market.held("Ann").coins, market.held("Ann").inventory) == (Coins(0, 5, 4), ())
    assert market.stock[1].item == Item("Opal", worth=Coins(gold=5))


def test_haggling_wins_the_offer_only_on_a_success(market):
    market.haggle(1, offer="7 silver")
    assert market.stock[0].price == Coins(silver=8)
    market.session.undo()
    market.haggle(6, offer="7 silver")
    assert market.stock[0].price == Coins(silver=7)


def test_haggling_stops_at_the_minimum_unless_the_narrator_says_so(market):
    market.haggle(6, offer="1 silver")
    assert market.stock[0].price == Coins(silver=6)
    market.session.undo()
    market.haggle(6, offer="1 silver", below=True)
    assert market.stock[0].price == Coins(silver=1)


def test_in_mythlight_the_keeper_remembers_a_good_customer():
    market = Market("mythlight")
    market.do(document_edits.save, replace(SHOP, keeper="Odile"))
    market.haggle(3, offer="7 silver")
    assert market.stock[0].agreed is None
    market.do(document_edits.save, Person(name="Odile", reputation={"Ann": 3}))
    market.haggle(3, offer="7 silver")
    assert market.stock[0].agreed == Coins(silver=7)


def test_the_players_account_of_haggling_has_no_price_in_it(market):
    events = market.haggle(6, offer="1 silver").events
    accounts = [str(event.public_roll()) for event in events if hasattr(event, "public_roll")]
    assert accounts
    assert "silver" not in "".join(accounts)


def test_restocking_restores_the_usual_items_and_draws_the_rest_afresh(market):
    table = Table(name="Wares", rows=(Row("[[item: Lamp; worth 2 gold]]"),))
    market.do(document_edits.save, table)
    market.do(document_edits.save, replace(SHOP, table=table.id, draws=2))
    market.haggle(6)
    market.do(shops.buy, SHOP.id, ROPE.id, "Ann")
    for _ in range(2):
        market.do(shops.restock, SHOP.id, tuple)
    assert market.stock[0] == ROPE
    assert [stocked.item for stocked in market.stock[1:]] == [Item("Lamp", 0, "", 2, Coins(gold=2))]


def test_a_merchant_buys_for_a_tenth_less_and_sells_for_a_tenth_more():
    market, (merchant,) = Market("mythlight"), catalogue_shipped.called("april", "Merchant")
    market.do(document_edits.save, replace(SHOP, pays=50))
    market.do(document_edits.save, catalogue_copies.with_added(market.held("Ann"), merchant))
    assert not market.do(shops.buy, SHOP.id, ROPE.id, "Ann").flags
    assert worth(market.held("Ann").coins, 10) == 200 - 72
    market.do(shops.sell, SHOP.id, "Ann", market.held("Ann").inventory[0])
    assert worth(market.held("Ann").coins, 10) == 200 - 72 + 44


@pytest.mark.parametrize(("count", "copper", "takings"), [(20, 1, 10), (12, 5, 30), (3, 1, 2)])
def test_a_sale_is_rounded_once(market, count, copper, takings):
    pile = Item("Arrows", quantity=count, worth=Coins(copper=copper))
    market.do(
        lambda draft: draft.put(replace(market.held("Ann"), inventory=(pile,), coins=Coins()))
    )
    market.do(shops.sell, SHOP.id, "Ann", pile, given={"count": count})
    assert worth(market.held("Ann").coins, 10) == takings
