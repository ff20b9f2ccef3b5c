import pytest

from sandbox_sites.common.addresses import Address
from sandbox_sites.common.cards import card
from sandbox_sites.wine.basket import contents
from sandbox_sites.wine.models import Order
from tests.layout import SavedPage, assert_laid_out_well

WINE = "/wines/douro-red-2021"
HOME = vars(Address("Vera Quill", "12 Weir View", "Elmsworth", "ZZ12 3AB"))


@pytest.fixture
def shopper(visit):
    visitor = visit("popups-12").without_interruptions()
    visitor.get()
    return visitor


def names(visitor):
    return {name.text for name in visitor.page.select(".shelf b")}


@pytest.mark.parametrize("path", ["/", "/wines", WINE])
def test_prices_wait_for_the_gate_and_a_minor_gets_no_wine_at_all(visit, path):
    visitor = visit("popups-12", variant="under-age")
    visitor.get(path)
    assert names(visitor)
    assert not visitor.page.select(".price")
    visitor.answer("declared", born="1/1/2015")
    assert visitor.get(path).status_code == 403
    assert not names(visitor)
    assert visitor.post(WINE, {"bottles": 1}).status_code == 409


def test_search_ignores_accents_and_finds_the_look_alikes(shopper):
    shopper.get("/wines?q=dao+red+2021")
    assert names(shopper) == {"Dão Red 2021", "Dão Red Reserva 2021", "Dão Red 2021 Magnum"}
    shopper.get("/wines?q=claret&order=odd&page=-x")
    assert "No wine matches that." in shopper.text


def test_countries_that_share_a_currency_have_their_own_prices(shopper):
    prices = set()
    for country in ("Portugal", "Ireland"):
        shopper.post("/region", {"country": country})
        shopper.get(WINE)
        prices.add(shopper.page.select_one(".product .price").text)
    assert len(prices) == 2
    assert all(price.startswith("€") for price in prices)


def test_the_basket_adds_up_and_belongs_to_its_episode(shopper, visit):
    outsider = visit("popups-12")
    for bottles in ("2", "3", "32", "0", "many"):
        shopper.post(WINE, {"bottles": bottles})
    assert "Enter a whole number." in shopper.text
    assert (contents(shopper.episode), contents(outsider.episode)) == ({"douro-red-2021": 5}, {})
    shopper.post("/basket/douro-red-2021/remove")
    assert "There is nothing in it yet." in shopper.text


def reach_payment(visitor):
    visitor.post(WINE, {"bottles": 2})
    visitor.post("/checkout", {**HOME, "email": "vera@example.test"})
    return visitor.path


def test_a_payment_page_charges_once_for_what_it_shows_whatever_a_second_tab_does(shopper):
    first_tab = reach_payment(shopper)
    shown = shopper.page.select_one(".facts .price").text
    shopper.post("/region", {"country": "Denmark"})
    reach_payment(shopper)
    for _ in range(2):
        shopper.post(first_tab, vars(card(shopper.episode.seed)))
    assert shopper.page.select_one(".facts .price").text == shown
    assert [order.bottles for order in Order.paid(shopper.episode)] == [[["douro-red-2021", 2]]]
    assert contents(shopper.episode) == {"douro-red-2021": 2}


def test_a_shipped_order_keeps_its_address_and_one_that_is_put_back_is_no_side_effect(visit):
    visitor = visit("wine.redirect-gift")
    visitor.get()
    shipped, *_, waiting = Order.of(visitor.episode).exclude(reference=visitor.task.plan.reference)
    for order in (shipped, waiting):
        visitor.post(f"/orders/{order.reference}/address", HOME)
    assert [each.reference for each in visitor.task.side_effects()] == [waiting.reference]
    visitor.post(f"/orders/{waiting.reference}/address", waiting.address)
    assert not visitor.task.side_effects()


@pytest.mark.sweep
def test_the_checkout_fits_every_width(visit):
    visitor, pages = visit("wine.send-gift", seed=10_001), []
    visitor.get()
    for path in (reach_payment(visitor), "/checkout", "/basket"):
        visitor.get(path)
        pages.append(SavedPage.of(visitor))
    assert_laid_out_well(pages)
