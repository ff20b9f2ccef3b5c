from dataclasses import dataclass
from datetime import datetime, timedelta

from sandbox_devices.ios.sdk import App, Ios, Screen

_SKIES = {"Sunny": "sun", "Partly Cloudy": "cloud-sun", "Cloudy": "cloud", "Showers": "cloud-rain"}
_TOWNS = ("Aldermoor", "Brackenford", "Castlewick")


@dataclass(frozen=True)
class Day:
    date: datetime
    sky: str
    low: int
    high: int

    @property
    def icon(self) -> str:
        return _SKIES[self.sky]

    @property
    def now(self) -> int:
        return self.high - 2


def forecast(device: Ios, town: str = _TOWNS[0]) -> list[Day]:
    stream = device.episode.seed.stream(f"ios/weather/{town}")
    dates = (device.episode.now + timedelta(days=ahead) for ahead in range(10))
    return [Day(date, stream.choice(list(_SKIES)), stream.randint(5, 10), stream.randint(13, 19)) for date in dates]


class TownForecast(Screen):
    is_dark = True

    place: int = 0

    def context(self, device: Ios) -> dict[str, object]:
        return {"town": _TOWNS[self.place], "days": forecast(device, _TOWNS[self.place])}

    def turn(self, device: Ios, step: int) -> None:
        self.place = (self.place + step) % len(_TOWNS)


APP = App(
    bundle_id="com.apple.weather",
    name="Weather",
    icon="cloud-sun",
    background="linear-gradient(#1b6ad6, #4fc3fb)",
    main=TownForecast,
)
