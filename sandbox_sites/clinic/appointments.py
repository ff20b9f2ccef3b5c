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
        return self.slot in map(str, booked(episode))


class AppointmentCancelled(Event, Change, name="clinic.cancelled"):
    slot: str

    def stands(self, episode: Episode) -> bool:
        """Cancelling an appointment that was booked in this episode only undoes that."""
        is_undoing = any(each.number < self.number for each in logged(episode, AppointmentBooked, slot=self.slot))
        return not is_undoing and self.slot not in map(str, booked(episode))


def booked(episode: Episode) -> list[Slot]:
    return [appointment.slot for appointment in Appointment.of(episode).all()]


def free_slots(episode: Episode, service: Service) -> list[Slot]:
    taken = {slot.path for slot in booked(episode)} | sold_out(episode, "clinic")
    return [slot for slot in diary.slots(episode.seed, service) if slot.path not in taken]


def fee(episode: Episode, service: Service) -> Decimal:
    return service.fee + price_rise(episode, "clinic")


def book(episode: Episode, slot: Slot, reason: str, reminder: bool) -> None:
    Appointment.of(episode).create(
        service=slot.service.slug, starts=slot.starts, practitioner=slot.practitioner, reason=reason, reminder=reminder
    )
    log(episode, AppointmentBooked(slot=str(slot), practitioner=slot.practitioner))


def cancel(episode: Episode, slot: Slot) -> None:
    Appointment.of(episode).filter(service=slot.service.slug, starts=slot.starts).delete()
    log(episode, AppointmentCancelled(slot=str(slot)))
