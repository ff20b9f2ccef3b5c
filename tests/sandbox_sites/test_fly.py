import pytest

from sandbox_sites.fly import bookings, seats
from sandbox_sites.fly.models import Booking
from tests.layout import SavedPage, assert_laid_out_well
from tests.traveller import choose_flight, name_passenger, pay, reach_payment, search


@pytest.fixture
def visitor(visit):
    return visit("popups-03").without_interruptions()


@pytest.mark.parametrize(
    ("field", "typed"),
    [("origin", "XXX"), ("destination", "LIS"), ("day", "31/02/2027"), ("day", "05/10/2026"), ("day", "9999-12-31")],
)
def test_a_bad_search_is_refused_beside_its_field_and_books_nothing(visitor, field, typed):
    search(visitor, **{field: typed})
    assert [error["id"] for error in visitor.page.select(".error")] == [f"id_{field}_error"]
    assert visitor.post(data={"flight": "ZD 100"}).status_code == 404


def test_the_day_comes_before_the_month_and_past_days_are_not_on_sale(visitor):
    search(visitor, day="07/10/2026")
    assert "Wednesday 7 October 2026" in visitor.text
    assert visitor.text.count("Not on sale") == 2


@pytest.mark.parametrize(("field", "typed"), [("last_name", ""), ("born_on", "01/01/2030"), ("email", "nobody")])
def test_a_bad_passenger_is_refused_and_the_rest_is_kept(visitor, field, typed):
    choose_flight(visitor)
    name_passenger(visitor, first_name="<b>Vera", **{field: typed})
    assert visitor.page.select_one(f"#id_{field}_error")
    assert visitor.page.select_one("#id_first_name")["value"] == "<b>Vera"


def test_no_step_can_be_skipped(visitor):
    visitor.get("/booking/payment")
    assert "No trips yet" in visitor.text
    choose_flight(visitor)
    visitor.post("/booking/review")
    pay(visitor)
    assert visitor.path == "/booking/passenger"


def test_an_add_on_changes_the_total_and_can_be_swapped_and_removed(visitor):
    reach_payment(visitor)
    fare = bookings.unpaid(visitor.episode).flight.fare
    for option, price in (("15 kg", 19), ("23 kg", 29), ("", 0)):
        visitor.post("/booking/add-on", {"offer": "Hold bag", "option": option})
        assert f"Pay €{fare + price}" in visitor.text
    assert visitor.post("/booking/add-on", {"offer": "Hold bag", "option": "Estate"}).status_code == 400


def test_another_flight_keeps_the_passenger_but_needs_a_new_review(visitor):
    reach_payment(visitor, passenger={"born_on": "1990-02-01"})
    choose_flight(visitor, "19:10")
    visitor.get("/booking/payment")
    assert visitor.page.select_one("#id_born_on")["value"] == "01/02/1990"


def test_a_valid_card_pays_once_and_in_its_own_episode_alone(visit, visitor):
    reach_payment(visitor)
    pay(visitor, number="4242424242424241")
    assert not visitor.events(bookings.PaymentCaptured)
    pay(visitor)
    pay(visitor)
    assert "Paid and confirmed" in visitor.text
    assert len(visitor.events(bookings.PaymentCaptured)) == 1
    outsider = visit("popups-03")
    outsider.get("/trips")
    assert "No trips yet" in outsider.text


@pytest.mark.parametrize(("age", "page"), [(1, "passenger"), (13, "passenger"), (14, "extras")])
def test_a_child_cannot_fly_alone(visitor, age, page):
    choose_flight(visitor)
    day = visitor.task.plan.day
    name_passenger(visitor, born_on=day.replace(year=day.year - age))
    assert visitor.path == f"/booking/{page}"


@pytest.mark.parametrize(
    "in_second_tab",
    [
        lambda each: reach_payment(each, flight={"departs": "19:10"}),
        lambda each: reach_payment(each, passenger={"first_name": "Other"}),
        lambda each: each.post("/booking/add-on", {"offer": "Hold bag", "option": "15 kg"}),
    ],
)
def test_a_payment_page_that_is_out_of_date_charges_nothing(visitor, in_second_tab):
    reach_payment(visitor)
    shown = visitor.page.select_one("[name=quote]")["value"]
    in_second_tab(visitor)
    pay(visitor, quote=shown)
    assert "Your booking has changed" in visitor.text
    assert not visitor.events(bookings.PaymentCaptured)
    pay(visitor, quote=visitor.page.select_one("[name=quote]")["value"])
    assert "Paid and confirmed" in visitor.text


def test_only_a_free_seat_can_be_taken_and_one_that_is_given_up_is_no_side_effect(visit):
    visitor = visit("fly.choose-seat")
    visitor.get()
    plan = visitor.task.plan
    other = Booking.of(visitor.episode).exclude(reference=plan.reference).first()
    assert visitor.post(f"/trips/{other.reference}/seat", {"seat": "1A"}).status_code == 404
    visitor.post(f"/trips/{other.reference}/seat", {"seat": seats.free_seats(visitor.episode.seed, other)[0]})
    assert visitor.task.side_effects()
    visitor.post(f"/trips/{other.reference}/seat", {"seat": ""})
    visitor.post(f"/trips/{plan.reference}/seat", {"seat": plan.seat})
    assert visitor.grade().success


@pytest.mark.sweep
def test_the_booking_fits_every_width(visit):
    visitor, pages = visit("fly.book-flight", seed=10_001), []
    reach_payment(visitor)
    visitor.post("/booking/add-on", {"offer": "Travel insurance", "option": "Complete cover"})
    for path in ("/booking/passenger", "/booking/extras", "/booking/review", "/booking/payment", "/trips"):
        visitor.get(path)
        pages.append(SavedPage.of(visitor))
    assert_laid_out_well(pages)
