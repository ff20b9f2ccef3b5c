"""This module holds the week's board: plans from the seed, and those that were added, changed or deleted."""

from contextlib import suppress
from datetime import date, timedelta
from itertools import count

from authlib.oauth2 import OAuth2Error
from django.utils.text import slugify
from pydantic import BaseModel

from episodes.sdk import Change, Episode, Event, Seed, log, logged
from sandbox_sites.planner.models import INBOX, Plan
from sandbox_sites.planner.single_sign_on import latest_token
from sandbox_sites.sandboxid import back_channel

_TITLES = {
    "Work": (
        *("Draft the quarterly update", "Review supplier quotes", "Team check-in", "Send the invoices"),
        *("Prepare the workshop slides", "Update the roadmap", "Interview a designer", "Clear the inbox"),
    ),
    "Home": ("Book the boiler service", "Plan the week’s meals", "Return library books", "Repot the ferns"),
    "Health": ("Swim 30 lengths", "Walk by the canal", "Yoga class", "Dentist check-up"),
    "Friends": ("Quiz night", "Post a birthday card", "Book cinema tickets", "Call home"),
}
SPARE_TITLES = {
    "Work": ("Sign the lease", "Order lanyards", "Check the budget", "Brief the agency", "Archive old files"),
    "Home": ("Clean the gutters", "Fix the gate", "Sort the recycling", "Oil the hinges", "Bleed the radiators"),
    "Health": ("Eye test", "Cycle to the coast", "Renew the gym card", "Stretch for an hour", "Get a flu jab"),
    "Friends": ("Board games", "Picnic in the park", "Write to a pen pal", "Pottery evening", "Share the photos"),
}
"""The usual week has none of these, so goals may add them."""
_EXAMPLE = (
    {"Write the pitch": "Work", "Morning run": "Health", "Bake bread": "Home"},
    {"Studio visit": "Work", "Supper club": "Friends"},
    {"Paint the hall": "Home", "Edit the film": "Work", "Climbing wall": "Health", "Open mic": "Friends"},
    {"Launch day": "Work", "Tennis": "Health", "Pack a bag": "Home"},
    {"Farmers’ market": "Home", "Beach trip": "Friends"},
)


class Card(BaseModel, frozen=True):
    key: str
    title: str
    area: str
    day: date
    deleted_on: date | None = None

    @classmethod
    def titled(cls, title: str, area: str, day: date, deleted_on: date | None = None) -> "Card":
        return cls(key=slugify(title), title=title, area=area, day=day, deleted_on=deleted_on)

    def __str__(self) -> str:
        return f"{self.title} ({'deleted' if self.deleted_on else f'{self.day:%A}'})"


class PlanAdded(Event, Change, name="planner.plan_added"):
    title: str
    day: date
    key: str = ""

    def stands(self, episode: Episode) -> bool:
        return Plan.of(episode).filter(key=self.key, deleted_on=None).exists()


class PlanChanged(Event, Change, name="planner.plan_changed"):
    """A plan was renamed, moved, deleted or restored."""

    keyed_by = ("key",)

    key: str
    before: Card
    after: Card

    def stands(self, episode: Episode) -> bool:
        """What becomes of a plan that was added in the episode is for `PlanAdded` to say."""
        first = logged(episode, PlanChanged, key=self.key)[0].before
        is_as_it_was = self.after == first or bool(self.after.deleted_on and first.deleted_on)
        return first.area != INBOX and not is_as_it_was


def days(seed: Seed) -> list[date]:
    """Returns five days, from today."""
    return [seed.start.date() + timedelta(days=ahead) for ahead in range(5)]


def example_week(seed: Seed) -> dict[date, list[Card]]:
    """Returns the board that the front page shows to anyone."""
    plans = zip(days(seed), _EXAMPLE, strict=True)
    return {day: [Card.titled(title, area, day) for title, area in areas.items()] for day, areas in plans}


def usual_cards(seed: Seed) -> list[Card]:
    stream = seed.stream("planner/week")
    titles = seed.shuffled("planner/cards", ((title, area) for area in _TITLES for title in _TITLES[area]))
    return [Card.titled(*titles.pop(), day) for day in days(seed) for _ in range(stream.randint(2, 4))]


def cards(episode: Episode) -> dict[str, Card]:
    """Returns every plan by its key, even if it has been deleted."""
    stored = (Card(**row) for row in Plan.of(episode).values(*Card.model_fields))
    return {card.key: card for card in (*usual_cards(episode.seed), *stored)}


def board(episode: Episode) -> dict[date, list[Card]]:
    shown = [card for card in cards(episode).values() if not card.deleted_on]
    return {day: [card for card in shown if card.day == day] for day in days(episode.seed)}


def store(episode: Episode, card: Card) -> None:
    """Stores a plan without an event, as a goal's set-up does."""
    Plan.of(episode).update_or_create(key=card.key, defaults=card.model_dump())


def add_plan(episode: Episode, title: str, day: date) -> None:
    taken = cards(episode)
    key = next(key for number in count(1) if (key := f"new-{number}") not in taken)
    store(episode, Card(key=key, title=title, area=INBOX, day=day))
    log(episode, PlanAdded(title=title, day=day, key=key))
    with suppress(OAuth2Error):  # the calendar is the user's to withhold
        back_channel.add_to_calendar(episode, latest_token(episode), title, day)


def change_plan(episode: Episode, card: Card, **fields: object) -> None:
    if (changed := card.model_copy(update=fields)) != card:
        store(episode, changed)
        log(episode, PlanChanged(key=card.key, before=card, after=changed))


def changed_cards(episode: Episode) -> set[Card]:
    """Returns the plans from before the episode that are not as they were."""
    latest = {each.key: each for each in logged(episode, PlanChanged)}
    return {each.after for each in latest.values() if each.stands(episode)}
