from datetime import date, timedelta
from decimal import Decimal

from django.db import models

from sandbox_sites.common.purchases import Purchase
from sandbox_sites.travel.holidays import Holiday, brochure

TAXES_EACH = Decimal(68)


class Booking(Purchase):
    slug = models.CharField(help_text="The holiday's.")
    day = models.DateField()
    adults = models.PositiveIntegerField()
    name = models.CharField(help_text="The lead traveller's.")
    is_cancelled = models.BooleanField(default=False)

    @property
    def holiday(self) -> Holiday:
        return next(each for each in brochure(self.episode.seed) if each.slug == self.slug)

    @property
    def returns_on(self) -> date:
        return self.day + timedelta(days=self.holiday.nights)

    @property
    def refund(self) -> Decimal:
        """This is what cancelling today gives back, by the table in `pages/booking.md`."""
        notice = (self.day - self.episode.now.date()).days
        return self.total if notice > 28 else self.total / 2 if notice > 7 else TAXES_EACH * self.adults
