from functools import lru_cache

import segno

from sandbox_devices.android.apps.qrpass.tickets import GateLog, Ticket, check_in, show, ticket
from sandbox_devices.android.sdk import Access, Group, Phone, Screen, request_permissions

WANTED = (Group.CAMERA, Group.LOCATION, Group.CONTACTS, Group.MICROPHONE, Group.NEARBY, Group.NOTIFICATIONS)


class GateHome(Screen):
    wants_to_scan: bool = False
    has_failed: bool = False

    def on_start(self, phone: Phone) -> None:
        seed = phone.episode.seed
        order = WANTED if seed.is_canonical else seed.shuffled("qrpass/prompts", WANTED)
        request_permissions(phone, *(group for group in order if phone.package.access(group) is Access.NEVER_ASKED))

    def context(self, phone: Phone) -> dict[str, object]:
        return {
            "show": show(phone.episode.seed),
            "check_ins": phone.package.read(GateLog).check_ins[::-1],
            "has_error": self.has_failed and not phone.package.holds(Group.CAMERA),
        }

    def scan(self, phone: Phone) -> None:
        self.wants_to_scan = True
        request_permissions(phone, Group.CAMERA)

    def on_permissions(self, phone: Phone) -> None:
        if self.wants_to_scan:
            self.wants_to_scan, self.has_failed = False, not phone.use(Group.CAMERA)
            if not self.has_failed:
                phone.open(TicketScanner())


class TicketScanner(Screen):
    """Losing the camera kills the app, so this screen never outlasts the permission."""

    is_dark = True

    def context(self, phone: Phone) -> dict[str, object]:
        seed = phone.episode.seed
        tilt = seed.number("qrpass/tilt", -9, 9)
        return {"show": show(seed), "ticket": ticket(seed), "code": _qr_code(ticket(seed).id), "tilt": tilt}

    def read(self, phone: Phone) -> None:
        scanned = ticket(phone.episode.seed)
        phone.replace(ScanResult(ticket=scanned, is_first=check_in(phone, scanned)))


class ScanResult(Screen):
    ticket: Ticket
    is_first: bool


@lru_cache(maxsize=256)
def _qr_code(text: str) -> str:
    return segno.make_qr(text, error="q").png_data_uri(scale=8, dark="#1b1b22")
