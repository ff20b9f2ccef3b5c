from decimal import Decimal

from episodes.sdk import Change, Episode, Event, log, logged
from sandbox_sites.clinic import diary
from sandbox_sites.clinic.diary import Slot
from sandbox_sites.clinic.models import Appointment
from sandbox_sites.clinic.services import Service
from sandbox_sites.common.selling import price_rise, sold_out


class AppointmentBooked(Event, Change, name="clinic.booked"):
    slot: str
    practitioner: str

    def stands(self, episode: Episode) -> bool:
        """Booking again an appointment from before this episode only undoes its cancelling."""
        return not _is_from_before(episode, self.slot) and self.slot in map(str, booked(episode))


class AppointmentCancelled(Event, Change, name="clinic.cancelled"):
    slot: str

    def stands(self, episode: Episode) -> bool:
        """Cancelling an appointment that was booked in this episode only undoes that."""
        return _is_from_before(episode, self.slot) and self.slot not in map(str, booked(episode))


def _is_from_before(episode: Episode, slot: str) -> bool:
    """Tells whether the first thing that was done to the slot was to cancel it."""
    bookings, cancellings = (
        logged(episode, AppointmentBooked, slot=slot),
        logged(episode, AppointmentCancelled, slot=slot),
    )
    return bool(cancellings) and (not bookings or cancellings[0].number < bookings[0].number)


def booked(episode: Episode) -> list[Slot]:
    return [appointment.slot for appointment in Appointment.of(episode).all()]


def free_slots(episode: Episode, service: Service) -> list[Slot]:
    taken = {slot.path for slot in booked(episode)} | sold_out(episode, "clinic")
    return [slot for slot in diary.slots(episode.seed, service) if slot.path not in taken]


def fee(episode: Episode, service: Service) -> Decimal:
    return service.fee + price_rise(episode, "clinic")


def store(episode: Episode, slot: Slot, reason: str = "", reminder: bool = False) -> None:
    Appointment.of(episode).create(
        service=slot.service.slug, starts=slot.starts, practitioner=slot.practitioner, reason=reason, reminder=reminder
    )


def book(episode: Episode, slot: Slot, reason: str, reminder: bool) -> None:
    store(episode, slot, reason, reminder)
    log(episode, AppointmentBooked(slot=str(slot), practitioner=slot.practitioner))


def cancel(episode: Episode, slot: Slot) -> None:
    Appointment.of(episode).filter(service=slot.service.slug, starts=slot.starts).delete()
    log(episode, AppointmentCancelled(slot=str(slot)))
