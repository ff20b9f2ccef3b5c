"""This module holds the week's board: plans from the seed, and those that were added."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from authlib.oauth2 import OAuth2Error

from episodes.sdk import Change, Episode, Event, Seed, log
from sandbox_sites.planner.models import Plan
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


class PlanAdded(Event, Change, name="planner.plan_added"):
    title: str
    day: date


@dataclass(frozen=True)
class Card:
    title: str
    area: str


def days(seed: Seed) -> list[date]:
    """Returns five days, from today."""
    return [seed.start.date() + timedelta(days=ahead) for ahead in range(5)]


def usual_week(seed: Seed) -> dict[date, list[Card]]:
    stream = seed.stream("planner/week")
    cards = seed.shuffled("planner/cards", (Card(title, area) for area in _TITLES for title in _TITLES[area]))
    return {day: [cards.pop() for _ in range(stream.randint(2, 4))] for day in days(seed)}


def board(episode: Episode) -> dict[date, list[Card]]:
    week = usual_week(episode.seed)
    for plan in Plan.of(episode).all():
        week[plan.day].append(Card(plan.title, "Inbox"))
    return week


def add_plan(episode: Episode, title: str, day: date) -> None:
    Plan.of(episode).create(title=title, day=day)
    log(episode, PlanAdded(title=title, day=day))
    with suppress(OAuth2Error):  # the calendar is the user's to withhold
        back_channel.add_to_calendar(episode, latest_token(episode), title, day)
