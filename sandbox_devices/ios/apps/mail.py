from sandbox_devices.ios.apps.files import FilePreview
from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Screen, Section

_INBOX = {
    "Parcelwing": "Your parcel is on its way\n\nIt will arrive tomorrow between 9:00 and 13:00.",
    "Aldermoor Library": "Two books are due on Friday\n\nRenew them at the desk, or return them to any branch.",
    "Brightwell Energy": "Your statement is ready\n\nYour direct debit of £64.00 will be taken on the 15th.",
    "Larchfield Health": "Appointment reminder\n\nPlease arrive ten minutes early, and bring a list of your medicines.",
    "Wendaway": "Your trip to Lisbon\n\nCheck-in opens two days before you fly.",
}


class Inbox(ListScreen):
    is_sidebar = True
    prompt = "Search"
    page_title = "Inbox"

    def first_detail(self, device: Ios) -> Screen:
        return next(FilePreview(name=sender, text=text) for sender, text in _INBOX.items())

    def items(self, device: Ios) -> list[Section]:
        rows = [
            Row(sender, FilePreview(name=sender, text=text), subtitle=text.partition("\n")[0], style="preferred")
            for sender, text in _INBOX.items()
            if self.matches(f"{sender} {text}")
        ]
        return [Section(rows, footer="Updated Just Now")]


APP = App(
    bundle_id="com.apple.mobilemail",
    name="Mail",
    icon="mail",
    background="linear-gradient(#1d6ff2, #1ac8fc)",
    main=Inbox,
)
