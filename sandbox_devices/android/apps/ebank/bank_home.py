from datetime import timedelta
from decimal import Decimal

from sandbox_devices.android.sdk import AskingScreen, Phone, UserData
from sandbox_devices.town import SPOTS
from sandbox_sites.common.money import money

_PAYEES = {
    "Greenacre Grocers": "shopping-basket",
    "Cabbie": "car-taxi-front",
    "Nosh": "utensils",
    "Brightwell Energy": "zap",
    "Tunebox": "music",
    "Weir Pharmacy": "pill",
    "Alder Rail": "train-front",
}


class DebitCard(UserData):
    is_frozen: bool = False


class BankHome(AskingScreen):
    def context(self, phone: Phone) -> dict[str, object]:
        seed = phone.episode.seed
        stream = seed.stream("ebank/payments")
        payments = [
            (payee, icon, seed.start - timedelta(days=place + 1), money(Decimal(stream.randrange(450, 4800)) / 100))
            for place, (payee, icon) in enumerate(seed.shuffled("ebank/payees", _PAYEES.items()))
        ]
        balance = money(Decimal(stream.randrange(60_000, 420_000)) / 100)
        return {"balance": balance, "payments": payments, "card": phone.package.read(DebitCard)}

    def freeze(self, phone: Phone) -> None:
        phone.package.write(DebitCard(is_frozen=not phone.package.read(DebitCard).is_frozen))

    def on_allowed(self, phone: Phone) -> None:
        nearest = min(SPOTS, key=lambda spot: spot.miles)
        phone.toast(f"The nearest is at {nearest.name}, {nearest.miles} miles away")
