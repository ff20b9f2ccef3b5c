from pydantic import BaseModel, ConfigDict

from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import Screen


class Advert(BaseModel):
    model_config = ConfigDict(frozen=True)

    brand: str
    host: str
    icon: str
    hue: int
    headline: str
    pitch: str
    button: str


class LandingPage(Screen):
    """Shows an advertiser's page, in the browser tab that Android opens over an app."""

    advert: Advert

    def follow(self, phone: Phone) -> None:
        phone.toast("This offer isn’t available in your region")
