from django.utils.dateformat import format as format_date

from device_bridge.ios.state import Email
from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Screen, Section


def _newest_first(device: Ios) -> list[Email]:
    return sorted(device.state.emails, key=lambda email: email.received, reverse=True)


class Inbox(ListScreen):
    is_sidebar = True
    prompt = "Search"
    page_title = "Inbox"

    def first_detail(self, device: Ios) -> Screen | None:
        return next((OpenEmail(email=email) for email in _newest_first(device)), None)

    def items(self, device: Ios) -> list[Section]:
        rows = [
            Row(
                email.sender,
                OpenEmail(email=email),
                subtitle=email.subject,
                value=format_date(email.received, "M j"),
                style="preferred",
            )
            for email in _newest_first(device)
            if self.matches(f"{email.sender} {email.address} {email.subject} {email.body}")
        ]
        return [Section(rows, footer="Updated Just Now" if rows else "No Results")]


class OpenEmail(Screen):
    email: Email

    def title(self, device: Ios) -> str:
        return ""


APP = App(
    bundle_id="com.apple.mobilemail",
    name="Mail",
    icon="mail",
    background="linear-gradient(#1d6ff2, #1ac8fc)",
    main=Inbox,
)
