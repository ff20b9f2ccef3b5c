from django.db import models

from episodes.sdk import EpisodeRow
from sandbox_sites.payroll.employment import BankAccount


class BankChange(EpisodeRow):
    """This is a request to be paid into another account. Nothing changes until it is applied."""

    class Status(models.TextChoices):
        AWAITING_CODE = "awaiting_code", "Waiting for your code"
        AWAITING_CONFIRMATION = "awaiting_confirmation", "Waiting for you to confirm"
        APPLIED = "applied"
        CANCELLED = "cancelled"
        REPLACED = "replaced"

    PENDING = (Status.AWAITING_CODE, Status.AWAITING_CONFIRMATION)

    reference = models.CharField()
    details = models.JSONField()
    status = models.CharField(choices=Status, default=Status.AWAITING_CODE)
    requested_at = models.DateTimeField()

    @property
    def account(self) -> BankAccount:
        return BankAccount(**self.details)

    @property
    def is_pending(self) -> bool:
        return self.status in self.PENDING

    @property
    def next_page(self) -> str:
        step = "verify" if self.status == self.Status.AWAITING_CODE else "confirm"
        return f"/bank/changes/{self.reference}/{step}" if self.is_pending else "/bank"


class Contact(EpisodeRow):
    """The employee saved these details during the episode, in place of the seed's."""

    details = models.JSONField()


class Expense(EpisodeRow):
    """This claim for mileage awaits approval. Withdrawing deletes the row."""

    reference = models.CharField()
    day = models.DateField()
    purpose = models.CharField()
    amount = models.DecimalField(max_digits=5, decimal_places=2)
