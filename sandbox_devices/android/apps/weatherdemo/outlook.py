from sandbox_devices.android.sdk import AskingScreen, Phone
from sandbox_sites.weather.forecasts import forecast
from sandbox_sites.weather.places import CAPITALS, Place

_TOWN = Place("Aldermoor", "United Kingdom", 52.6, -1.4)
_ICONS = {"clear": "sun", "broken": "cloud-sun", "overcast": "cloud", "showers": "cloud-drizzle", "rain": "cloud-rain"}
_NIGHT_ICONS = _ICONS | {"clear": "moon", "broken": "cloud-moon"}


class Outlook(AskingScreen):
    is_dark = True

    place: Place = CAPITALS[0]

    def context(self, phone: Phone) -> dict[str, object]:
        weather = forecast(phone.episode.seed, self.place, phone.episode.now)
        return {
            "places": CAPITALS[:3],
            "today": weather.days[0],
            "hours": [(hour, (_NIGHT_ICONS if hour.is_dark else _ICONS)[hour.sky]) for hour in weather.hours[:6]],
            "days": [(day, _ICONS[day.sky]) for day in weather.days],
        }

    def on_allowed(self, phone: Phone) -> None:
        self.place = _TOWN
