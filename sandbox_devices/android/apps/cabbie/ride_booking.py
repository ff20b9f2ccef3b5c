from sandbox_devices.android.sdk import AskingScreen, Phone, UserData
from sandbox_devices.android.town import town_map
from sandbox_devices.town import HERE, SPOTS, Spot

_MINUTES_TO_ARRIVE = 6


class Ride(UserData):
    to: Spot | None = None
    booked_at: float = 0

    def watched(self) -> object:
        return self.to


class RideBooking(AskingScreen):
    chosen: Spot = SPOTS[0]

    def context(self, phone: Phone) -> dict[str, object]:
        ride = phone.package.read(Ride)
        return {
            **town_map(HERE, width=620, locating=phone.package if ride.to else None),
            "pin": ride.to or self.chosen,
            "fares": {spot: 3.8 + 2.6 * spot.miles for spot in SPOTS},
            "ride": ride,
            "minutes": max(_MINUTES_TO_ARRIVE - int(phone.episode.time - ride.booked_at) // 60, 0),
        }

    def on_allowed(self, phone: Phone) -> None:
        phone.package.write(Ride(to=self.chosen, booked_at=phone.episode.time))

    def cancel(self, phone: Phone) -> None:
        phone.package.write(Ride())
        phone.toast("Cancelled. There is nothing to pay.")
