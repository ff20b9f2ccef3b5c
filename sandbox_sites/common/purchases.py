"""This module holds what orders and bookings have in common: a reference, a payment, and a way to confirm."""

from collections.abc import Iterable
from typing import Any, Self

from django import forms
from django.db import models

from episodes.sdk import Episode, EpisodeRow, Seed
from sandbox_sites.common.cards import Card
from sandbox_sites.common.forms import SiteForm, text_field


def nth_reference(seed: Seed, site: str, number: int) -> str:
    return f"{site[0].upper()}{seed.number(f'{site}/references', 100_000, 800_000) + 173 * number}"


def store(episode: Episode, rows: Iterable[EpisodeRow]) -> None:
    """Saves rows that were drawn from the seed, as what the user did before the episode."""
    for row in rows:
        row.episode = episode
        row.save()


class Purchase(EpisodeRow):
    """Each checkout makes one, whose terms are then fixed. So its payment page charges what it shows, in any tab."""

    reference = models.CharField()
    email = models.CharField()
    total = models.DecimalField(max_digits=12, decimal_places=2)
    card = models.CharField(blank=True)
    paid_at = models.DateTimeField(null=True)

    class Meta(EpisodeRow.Meta):
        abstract = True

    @classmethod
    def begin(cls, episode: Episode, **terms: Any) -> Self:
        reference = nth_reference(episode.seed, cls._meta.app_label, cls.of(episode).count())
        return cls.of(episode).create(reference=reference, **terms)

    @classmethod
    def paid(cls, episode: Episode) -> models.QuerySet[Self]:
        return cls.of(episode).filter(paid_at__isnull=False)

    @classmethod
    def last_unpaid(cls, episode: Episode) -> Self | None:
        """Returns the checkout that is under way, so that going back a step keeps what was typed."""
        last = cls.of(episode).last()
        return last if last and not last.paid_at else None

    def charge(self, card: Card) -> None:
        self.card, self.paid_at = str(card), self.episode.now
        self.save()


class ConfirmationForm(SiteForm):
    """It guards a step that can't be undone, by asking for the reference of what it acts on."""

    reference = text_field("Type the reference to confirm", "Type the reference.")

    def __init__(self, *args: Any, reference: str) -> None:
        super().__init__(*args)
        self.expected = reference

    def clean_reference(self) -> str:
        if self.cleaned_data["reference"].upper() != self.expected:
            raise forms.ValidationError(f"That doesn’t match {self.expected}.")
        return self.expected
