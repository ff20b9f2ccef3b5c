from math import ceil

from episodes.one_time_codes import PERIOD, Enrolment, seconds_left
from episodes.people import person
from sandbox_devices.android.sdk import AndroidState, AskingScreen, Confirmation, Phone, Screen, Seed, UserData
from sandbox_sites.payroll.changes import enrolment

PACKAGE = "com.example.authenticator"


class Enrolments(UserData):
    entries: list[Enrolment] = []

    def lost_in(self, later: "Enrolments") -> list[str]:
        return [str(each) for each in self.entries if each not in later.entries]


def enrol(state: AndroidState, seed: Seed) -> None:
    """Adds the payroll site's entry, among others that are easy to mistake for it."""
    payroll, email = enrolment(seed), person(seed).email
    earlier_login = payroll.login[:-2] + f"{(int(payroll.login[-2:]) + 27) % 100:02}"
    entries = [
        payroll,
        Enrolment(payroll.issuer, earlier_login),
        *(Enrolment(f"{payroll.issuer} {service}", payroll.login) for service in ("Expenses", "Training")),
        *(Enrolment(issuer, email) for issuer in ("Paylarch", "eBank", "Glimmer", "Work Mail", "AppShelf")),
    ]
    state.packages[PACKAGE].write(Enrolments(entries=seed.shuffled("authenticator/order", entries)))


class CodeList(AskingScreen):
    query: str = ""

    def context(self, phone: Phone) -> dict[str, object]:
        entries, left = phone.package.read(Enrolments).entries, seconds_left(phone.episode)
        found = [each for each in entries if self.query.strip().casefold() in str(each).casefold()]
        return {
            "codes": {each: each.code(phone.episode) for each in found},
            "has_entries": bool(entries),
            "seconds": ceil(left),
            "percent": round(100 * left / PERIOD),
        }

    def offer_removal(self, phone: Phone, entry: Enrolment) -> None:
        message = "You will get no more codes for it, and may be unable to sign in."
        phone.open(Removal(entry=entry, title=f"Remove {entry}?", message=message, button="Remove account"))

    def on_allowed(self, phone: Phone) -> None:
        phone.open(EnrolmentScanner())


class Removal(Confirmation):
    entry: Enrolment

    def confirm(self, phone: Phone) -> None:
        kept = [each for each in phone.package.read(Enrolments).entries if each != self.entry]
        phone.package.write(Enrolments(entries=kept))


class EnrolmentScanner(Screen):
    is_dark = True
