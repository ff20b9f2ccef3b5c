from sandbox_devices.android.apps.ebank.account import statement
from sandbox_devices.android.apps.ebank.direct_debits import DirectDebitList
from sandbox_devices.android.apps.ebank.paying import PayeeList
from sandbox_devices.android.sdk import AskingScreen, Phone, UserData
from sandbox_devices.town import SPOTS
from sandbox_sites.common.money import money


class DebitCard(UserData):
    is_frozen: bool = False


class BankHome(AskingScreen):
    def context(self, phone: Phone) -> dict[str, object]:
        payments, balance = statement(phone)
        return {
            "balance": money(balance),
            "payments": [(each, money(each.amount)) for each in payments],
            "card": phone.package.read(DebitCard),
            "payees": PayeeList(),
            "direct_debits": DirectDebitList(),
        }

    def freeze(self, phone: Phone) -> None:
        phone.package.write(DebitCard(is_frozen=not phone.package.read(DebitCard).is_frozen))

    def on_allowed(self, phone: Phone) -> None:
        nearest = min(SPOTS, key=lambda spot: spot.miles)
        phone.toast(f"The nearest is at {nearest.name}, {nearest.miles} miles away")
