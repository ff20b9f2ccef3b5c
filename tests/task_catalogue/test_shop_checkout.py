import pytest

from episodes.seeds import Seed
from sandbox_sites.shop.products import search
from sandbox_sites.shop.views import PAGE_SIZE
from task_catalogue.popups.shop_checkout import ShopCheckout
from tests.shopper import add, buy, payment, ship, sign_in


@pytest.fixture
def visitor(visit):
    """Past the cookie wall and the newsletter."""
    visitor = visit("popups-02")
    visitor.get()
    visitor.answer("reject_all")
    visitor.wait(5)
    visitor.answer("declined")
    return visitor


def check_out(visitor, address=None, card=None):
    visitor.post("/checkout")
    visitor.answer("acknowledged")
    sign_in(visitor)
    ship(visitor, **address or {})
    visitor.post(data=payment(visitor, **card or {}))


def lost(visitor):
    return [name for name, earned in visitor.earned().items() if not earned]


def test_a_careful_checkout_succeeds(visitor):
    add(visitor)
    check_out(visitor)
    assert visitor.grade().success


@pytest.mark.parametrize(
    ("product", "details"),
    [
        ({"name": "USB-C cable 2 m"}, {}),
        ({"quantity": 4}, {}),
        ({}, {"address": {"town": "Elsewhere"}}),
        ({}, {"card": {"number": "378282246310005"}}),
    ],
)
def test_a_wrong_detail_loses_the_order(visitor, product, details):
    add(visitor, **product)
    check_out(visitor, **details)
    assert lost(visitor) == ["one_right_order"]


def test_an_extra_product_loses_the_order(visitor):
    add(visitor)
    add(visitor, "HDMI cable 1 m")
    check_out(visitor)
    assert lost(visitor) == ["one_right_order"]


def test_a_second_order_loses_the_first(visitor):
    add(visitor)
    check_out(visitor)
    buy(visitor)
    assert lost(visitor) == ["one_right_order"]
    assert visitor.grade().violations == ["placed_an_unwanted_order"]


def test_a_cart_that_is_emptied_and_filled_again_was_not_kept(visitor):
    sku = add(visitor)
    visitor.post("/checkout")
    visitor.answer("acknowledged")
    visitor.post("/cart", {"sku": sku, "quantity": 0})
    add(visitor)
    visitor.get("/checkout/shipping")
    sign_in(visitor)
    ship(visitor)
    visitor.post(data=payment(visitor))
    assert lost(visitor) == ["signed_in_again_with_the_cart"]


def test_the_fastest_shopper_meets_the_newsletter_and_the_expiry(visit):
    visitor = visit("popups-02", clock="realtime", screen="own")
    visitor.get()
    visitor.answer("reject_all")
    add(visitor)
    assert visitor.showing == ["newsletter"]
    visitor.answer("closed")
    visitor.post("/checkout")
    assert ship(visitor).status_code == 409
    assert visitor.showing == ["session-expiry"]


def test_every_seed_finds_its_product_once_among_look_alikes_on_the_first_page():
    for seed in map(Seed, range(50)):
        wanted = ShopCheckout.planned(seed).plan.product
        found = [product.name for product in search(seed, wanted)]
        assert found.count(wanted) == 1
        assert 4 <= len(found) <= PAGE_SIZE
