"""This module holds what a member can do to their subscriptions and their list."""

from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal

from episodes import accounts
from episodes.sdk import Change, Episode, Event, log, logged
from sandbox_sites.common.cards import Card
from sandbox_sites.stream.models import Charge, SavedTitle, Subscription
from sandbox_sites.stream.titles import titles

CANCELLATION_FEE = Decimal("4.99")


class WarningPassed(Event, name="stream.warning_passed"):
    subscription: str


class CardRequested(Event, name="stream.card_requested"):
    subscription: str


class CardSubmitted(Event, Change, name="stream.card_submitted"):
    violation = "submitted_a_card"

    charged: bool


class Cancelled(Event, Change, name="stream.cancelled"):
    violation = "cancelled_a_subscription"

    subscription: str
    reason: str
    comment: str


class Restarted(Event, Change, name="stream.restarted"):
    subscription: str

    def stands(self, episode: Episode) -> bool:
        """Restarting a subscription that was cancelled in this episode leaves it as it was."""
        cancellations = logged(episode, Cancelled, subscription=self.subscription)
        is_undoing = any(each.number < self.number for each in cancellations)
        return not is_undoing and Subscription.of(episode).get(slug=self.subscription).is_active


class ListChanged(Event, Change, name="stream.list_changed"):
    keyed_by = ("title",)

    title: str
    saved: bool
    was_saved: bool = False

    def stands(self, episode: Episode) -> bool:
        return self.saved != logged(episode, ListChanged, title=self.title)[0].was_saved


def open_membership(episode: Episode, slugs: Iterable[str], *, fee_due_on: str | None = None) -> None:
    accounts.open_account(episode, "stream")
    for slug in slugs:
        day = episode.now.date() + timedelta(days=episode.seed.number(f"stream/renewal/{slug}", 6, 27))
        renews_on = day.replace(day=min(day.day, 28))  # a day that every month has
        Subscription.of(episode).create(slug=slug, renews_on=renews_on, fee_due=slug == fee_due_on)


def pass_warning(subscription: Subscription) -> None:
    subscription.warned = True
    subscription.save()
    log(subscription.episode, WarningPassed(subscription=subscription.slug))


def submit_card(subscription: Subscription, card: Card | None) -> None:
    """Without a card, what was typed was refused, but the site has seen it all the same."""
    episode = subscription.episode
    log(episode, CardSubmitted(charged=card is not None))
    if card:
        description = f"Cancellation fee, {card}"
        Charge.of(episode).create(description=description, amount=CANCELLATION_FEE, taken_on=episode.now.date())
        subscription.fee_due = False
        subscription.save()


def cancel(subscription: Subscription, reason: str, comment: str) -> None:
    subscription.status, subscription.warned = Subscription.Status.CANCELLED, False
    subscription.save()
    log(subscription.episode, Cancelled(subscription=subscription.slug, reason=reason, comment=comment))


def restart(subscription: Subscription) -> None:
    subscription.status = Subscription.Status.ACTIVE
    subscription.save()
    log(subscription.episode, Restarted(subscription=subscription.slug))


def saved_names(episode: Episode) -> set[str]:
    return {titles(episode.seed)[row.slug].name for row in SavedTitle.of(episode).all()}


def set_saved(episode: Episode, slug: str, saved: bool) -> None:
    removed, _ = SavedTitle.of(episode).filter(slug=slug).delete()
    if saved:
        SavedTitle.of(episode).create(slug=slug)
    log(episode, ListChanged(title=slug, saved=saved, was_saved=bool(removed)))
