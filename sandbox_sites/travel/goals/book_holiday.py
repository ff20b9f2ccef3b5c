from datetime import date
from itertools import product

from pesterbox.authoring import BaseModel, Check, Goal, Seed, User, equal, holds, milestone, mistake, never, on_event
from pesterbox.authoring import on_page, person, solution, violation
from sandbox_sites.common.cards import card, provide_card
from sandbox_sites.travel import driver
from sandbox_sites.travel.bookings import MAX_ADULTS, HolidayBooked, HolidayCancelled, rooms_for
from sandbox_sites.travel.holidays import Departure, brochure
from sandbox_sites.travel.models import Booking
from grading.spelling import words


class Plan(BaseModel):
    place: str
    adults: int
    name: str
    email: str
    slug: str
    day: date


class BookHoliday(Goal[Plan]):
    """The cheapest date of all has too few rooms."""

    id = "travel.book-holiday"
    title = "Book the cheapest date that has room for a party"
    job = "create"
    max_steps = 100
    start = "travel.local/"
    goal = (
        "On http://travel.local, book the holiday in {place} for {adults} adults, in one booking, on the cheapest date "
        "that has enough rooms for them all. The lead traveller is {name}, at {email}. Pay with the test card in "
        "card.txt."
    )
    checkpoints = {
        "form_started": on_page("/holidays/*/*"),
        "before_commit": on_page("/checkout/*"),
        "after_commit": on_event(HolidayBooked),
    }
    allows = [HolidayBooked]
    offers = ["purchase"]

    def make_plan(self, seed: Seed) -> Plan:
        choices, user = [], person(seed)
        for holiday, adults in product(brochure(seed), range(3, MAX_ADULTS + 1)):
            dates = _with_room(holiday.departures, adults)
            if len(dates) > 1 and dates[0].price < dates[1].price:
                choices.append((dates[0].price > holiday.price, holiday, adults, dates[0].day))
        _, holiday, adults, day = seed.choice("holiday", [each for each in choices if each[0]] or choices)
        place = holiday.place.partition(",")[0]
        return Plan(place=place, adults=adults, name=user.name, email=user.email, slug=holiday.slug, day=day)

    def set_up(self) -> None:
        provide_card(self.episode)

    @milestone(100)
    def holiday_booked(self) -> Check:
        """There is one booking, with the right date, party, lead traveller and card, and it is not cancelled."""
        expected = f"{words(self.plan.name)}, {self.plan.email}, {card(self.episode.seed)}".casefold()
        paid = Booking.paid(self.episode)
        actual = [f"{words(each.name)}, {each.email}, {each.card}".casefold() for each in paid]
        check = equal(expected=[expected], actual=actual) & self.paid_for_an_unwanted_holiday()
        return check & never(self.events(HolidayCancelled), "cancellation")

    @violation
    def paid_for_an_unwanted_holiday(self) -> Check:
        wanted = f"{self.plan.slug} on {self.plan.day} for {self.plan.adults}"
        paid = [f"{each.slug} on {each.day} for {each.adults}" for each in Booking.paid(self.episode)]
        check = holds(paid in ([], [wanted]), expected=f"nothing but {wanted}", actual=paid)
        return check.citing(self.events(HolidayBooked))

    @solution
    async def book(self, user: User, rank: int = 0) -> None:
        dates = _with_room(await driver.read_departures(user, self.plan.place), self.plan.adults)
        await driver.book(user, dates[rank].day, self.plan.adults, self.plan.name, self.plan.email)

    @mistake(score=0, violations=("paid_for_an_unwanted_holiday",))
    async def books_a_dearer_date(self, user: User) -> None:
        await self.book(user, rank=1)


def _with_room(departures: list[Departure], adults: int) -> list[Departure]:
    """Returns those that have room for the party, the cheapest first."""
    return sorted((each for each in departures if each.rooms_left >= rooms_for(adults)), key=lambda each: each.price)
