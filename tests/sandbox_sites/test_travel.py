from datetime import timedelta
from xml.etree import ElementTree

import pytest

from episodes.seeds import Seed
from sandbox_sites.common.cards import card
from sandbox_sites.travel.holidays import brochure
from sandbox_sites.travel.models import Booking
from tests.layout import SavedPage, assert_laid_out_well


def found(visit, query):
    visitor = visit("popups-19")
    visitor.get(f"/holidays?{query}")
    return visitor, [link["href"].removeprefix("/holidays/") for link in visitor.page.select(".offers a")]


@pytest.mark.parametrize(
    ("query", "slugs"), [("q=CRETE", ["thalmira-bay"]), ("q=crete&kind=desert", []), ("budget=1", [])]
)
def test_each_field_narrows_the_search(visit, query, slugs):
    visitor, listed = found(visit, query)
    assert listed == slugs
    assert ("No holidays found" in visitor.text) == (not slugs)


def test_a_budget_includes_its_own_price_and_the_cheapest_come_first(visit):
    cheapest = sorted(brochure(Seed(0)), key=lambda holiday: holiday.price)[:3]
    assert found(visit, f"budget={cheapest[-1].price}")[1] == [holiday.slug for holiday in cheapest]


@pytest.mark.parametrize("budget", ["lots", "-5", "9" * 5000], ids=["words", "negative", "endless"])
def test_a_bad_budget_is_refused_beside_its_field_and_the_rest_is_kept(visit, budget):
    visitor, listed = found(visit, f"q=crete&kind=moon&budget={budget}")
    assert "whole pounds" in visitor.page.select_one("#id_budget_error").text
    assert visitor.page.select_one("#id_q")["value"] == "crete"
    assert listed == ["thalmira-bay"]


def test_every_holiday_has_a_picture_of_its_own(visit):
    visitor = visit("popups-19")
    pictures = {visitor.get(holiday.picture).content for holiday in brochure(Seed(0))}
    assert len([ElementTree.fromstring(picture) for picture in pictures]) == 12
    assert visitor.get("/pictures/beach/midnight.svg").status_code == 404


def reach_payment(visitor, holiday, departure, adults):
    party = {"adults": adults, "name": "Vera Quill", "email": "vera@example.test"}
    visitor.get()
    visitor.post(f"/holidays/{holiday.slug}/{departure.day}", party)
    return visitor.path


def test_a_payment_page_charges_once_for_what_it_shows_and_no_room_is_sold_twice(visit):
    visitor, own_card = visit("travel.book-holiday"), vars(card(Seed(0)))
    trip = next((each, one) for each in brochure(Seed(0)) for one in each.departures if one.rooms_left == 2)
    reach_payment(visitor, *trip, adults=5)
    assert "enough rooms" in visitor.page.select_one("#id_adults_error").text
    first_tab, second_tab = reach_payment(visitor, *trip, adults=3), reach_payment(visitor, *trip, adults=2)
    for path in (first_tab, first_tab, second_tab):
        visitor.post(path, own_card)
    assert "no longer has enough rooms" in visitor.text
    assert [each.total for each in Booking.paid(visitor.episode)] == [3 * trip[1].price + 120]


@pytest.mark.parametrize(("notice", "refund"), [(29, 1000), (28, 500), (8, 500), (7, 136)])
def test_the_refund_follows_the_published_table(visit, notice, refund):
    episode = visit("travel.cancel-clash").episode
    day = episode.now.date() + timedelta(days=notice)
    assert Booking(episode=episode, day=day, adults=2, total=1000).refund == refund


@pytest.mark.sweep
def test_the_payment_page_fits_every_width(visit):
    visitor, holiday = visit("travel.book-holiday", seed=10_001), brochure(Seed(10_001))[0]
    reach_payment(visitor, holiday, holiday.departures[0], adults=2)
    assert_laid_out_well([SavedPage.of(visitor)])
