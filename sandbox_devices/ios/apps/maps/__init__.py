from functools import partial

from sandbox_devices.ios import privacy
from sandbox_devices.ios.sdk import LOCATION, App, Ios, Row, Screen, Section
from sandbox_devices.ios.system.prompts import ask
from sandbox_devices.town import HERE, SPOTS, Spot, town_map


class MapView(Screen):
    pin: Spot | None = None

    def context(self, device: Ios) -> dict[str, object]:
        is_precise = privacy.precision(device.state, self.bundle_id)
        rows = [
            Row(spot.name, partial(self.show, spot=spot), icon=spot.icon, value=f"{spot.miles} mi" * bool(is_precise))
            for spot in SPOTS
        ]
        drawing = town_map(self.pin or HERE, is_precise=is_precise)
        return {**drawing, "pin": self.pin, "sections": [Section(rows, "Places")]}

    def show(self, device: Ios, spot: Spot) -> None:
        self.pin = spot

    def actions(self, device: Ios) -> list[Row]:
        return [Row("My Location", self.locate, icon="navigation")]

    def locate(self, device: Ios) -> None:
        self.pin = None
        ask(device, LOCATION, self.bundle_id)


APP = App(
    bundle_id="com.apple.Maps",
    name="Maps",
    icon="navigation",
    background="linear-gradient(125deg, #6fd676 42%, #f5f3ee 42% 58%, #f7a6c4 58% 76%, #fbd04c 76%)",
    ink="#0a6cf0",
    main=MapView,
    usage={LOCATION: "Your location is shown on the map, and used for distances."},
)
