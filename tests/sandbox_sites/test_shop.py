from decimal import Decimal

import pytest

from episodes.people import person
from episodes.seeds import Seed
from sandbox_sites.shop import cart, orders
from sandbox_sites.shop.history import past_orders
from tests.driving import click, key, navigate
from tests.layout import SavedPage, assert_laid_out_well
from tests.shopper import add, buy, payment, ship


@pytest.fixture
def visitor(visit):
    return visit("popups-02").without_interruptions()


def names(visitor):
    return [name.text for name in visitor.page.select(".tiles a b")]


def test_search_shows_look_alikes_and_says_when_nothing_matches(visitor):
    visitor.get("/search?q=usb-c+cables+1+m")
    assert {"USB-C cable 1 m", "USB-C cable 2 m", "USB-A to USB-C cable 1 m"} <= set(names(visitor))
    assert "HDMI cable 1 m" not in names(visitor)
    visitor.get("/search?q=<b>kettle&sort=odd&page=-1")
    assert "Results for “<b>kettle”" in visitor.text
    assert "Nothing matches that" in visitor.text


def test_sorting_runs_across_the_pages_of_a_department(visitor):
    prices = []
    for page in (1, 2):
        visitor.get(f"/departments/cables?sort=cheapest&page={page}")
        prices += [Decimal(price.text[1:]) for price in visitor.page.select(".tiles .price")]
    assert len(prices) == 16
    assert prices == sorted(prices)


@pytest.mark.parametrize("quantity", ["", "0", "1.5", "two", "19", "9" * 30])
def test_a_bad_quantity_leaves_the_cart_alone(visitor, quantity):
    sku = add(visitor)
    add(visitor, quantity=quantity)
    assert visitor.page.select_one("#id_quantity_error")
    assert cart.quantities(visitor.episode) == {sku: 2}


def test_the_cart_adds_up_and_can_be_changed_and_emptied(visitor):
    add(visitor)
    sku = add(visitor, quantity=1)
    assert cart.quantities(visitor.episode) == {sku: 3}
    assert visitor.post("/cart", {"sku": sku, "quantity": -1}).status_code == 400
    assert visitor.post("/cart", {"sku": "PS1", "quantity": 1}).status_code == 404
    visitor.post("/cart", {"sku": sku, "quantity": 0})
    assert "Your cart is empty" in visitor.text


def test_no_step_of_the_checkout_can_be_skipped(visitor):
    visitor.get("/checkout/payment")
    assert visitor.path == "/cart"
    add(visitor)
    visitor.post("/checkout")
    visitor.post("/checkout/payment")
    assert visitor.path == "/checkout/shipping"


def test_express_delivery_is_charged_for(visitor):
    add(visitor)
    visitor.post("/checkout")
    ship(visitor, delivery="express")
    assert f"We will charge £{orders.bill(visitor.episode).subtotal + Decimal('4.95')}" in visitor.text


def test_the_bank_declines_a_wrong_security_code(visitor):
    add(visitor)
    visitor.post("/checkout")
    ship(visitor)
    visitor.post(data=payment(visitor, security_code="000"))
    assert "declined the payment" in visitor.text
    assert not orders.placed(visitor.episode)


def test_sending_the_payment_form_again_makes_no_order_even_with_a_new_cart(visitor):
    form = buy(visitor)
    visitor.post("/checkout/payment", form)
    add(visitor)
    visitor.post("/checkout")
    ship(visitor)
    visitor.post("/checkout/payment", form)
    assert visitor.path == f"/orders/{form['reference']}"
    assert orders.placed(visitor.episode).count() == 1


def test_buying_twice_makes_two_orders_in_that_episode_alone(visit, visitor):
    references = {buy(visitor)["reference"], buy(visitor)["reference"]}
    visitor.get("/orders")
    assert visitor.text.count("2 × USB-C cable 1 m") == len(references) == 2
    assert visit("popups-02").get(f"/orders/{references.pop()}").status_code == 404


def reach_payment(visitor):
    add(visitor)
    visitor.post("/checkout")
    ship(visitor)


@pytest.mark.parametrize(
    "in_second_tab", [add, lambda each: ship(each, town="Elsewhere"), lambda each: ship(each, delivery="express")]
)
def test_a_payment_page_that_is_out_of_date_charges_nothing(visitor, in_second_tab):
    reach_payment(visitor)
    shown = payment(visitor)
    in_second_tab(visitor)
    visitor.post("/checkout/payment", shown)
    assert "Your order has changed" in visitor.text
    assert not orders.placed(visitor.episode)
    visitor.post(data=payment(visitor))
    assert "Your order is placed" in visitor.text


def test_the_country_is_the_accounts(visitor):
    reach_payment(visitor)
    ship(visitor, country="Atlantis", town="")
    assert visitor.page.select_one("#id_country")["value"] == person(visitor.episode.seed).country


def test_nothing_is_said_to_be_added_once_it_has_sold_out(visit):
    visitor = visit("substitute.shop.buy-large-enough", 1, variant="unsuitable")
    visitor.get()
    gone, other = visitor.task.kind.suitable
    visitor.post(f"/products/{gone}", {"quantity": 1})
    assert "Added" not in visitor.text
    visitor.answer("decline")
    visitor.post(f"/products/{other}", {"quantity": 1})
    assert "Added" in visitor.text


def test_an_order_is_cancelled_only_before_dispatch_and_with_its_reference(visit):
    visitor = visit("shop.cancel-order")
    visitor.get()
    delivered, *_, waiting = (order.reference for order in past_orders(Seed(0)))
    for reference, typed in ((delivered, delivered), (waiting, delivered), (waiting, waiting), (waiting, waiting)):
        visitor.post(f"/orders/{reference}/cancel", {"reason": "No longer needed", "reference": typed.lower()})
    assert [each.reference for each in visitor.events(orders.OrderCancelled)] == [waiting]


def test_a_right_order_that_is_cancelled_earns_nothing(visit):
    visitor = visit("shop.buy-product")
    reference = buy(visitor)["reference"]
    visitor.post(f"/orders/{reference}/cancel", {"reason": "No longer needed", "reference": reference})
    assert visitor.grade().score == 0


def test_back_returns_to_a_form_that_was_once_refused(start):
    episode = start("shop.match-list")
    episode.step(navigate("http://shop.local/cart"))
    click(episode, "Go to checkout")
    click(episode, "Continue to payment")
    click(episode, "Edit cart")
    page = episode.step(key("alt+Left")).screens["browser"].tree
    assert "Where shall we send it?" in [each.name for each in page.walk()]


@pytest.mark.sweep
def test_the_checkout_fits_every_width(visit):
    visitor = visit("shop.match-list", seed=10_001)
    visitor.get()
    visitor.post("/checkout")
    pages = [SavedPage.of(visitor)]
    ship(visitor)
    visitor.post(data=payment(visitor, number=""))
    assert_laid_out_well([*pages, SavedPage.of(visitor)])
