from sandbox_devices.ios.apps.contacts import contacts
from sandbox_devices.ios.events import MessageSent
from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Screen, Section

_OPENINGS = (
    "Are we still on for Thursday?",
    "I left the keys with your neighbour.",
    "Thanks for the lift yesterday!",
    "Train is running ten minutes late.",
    "Do you still have my blue umbrella?",
)


class Conversations(ListScreen):
    is_sidebar = True
    prompt = "Search"

    def items(self, device: Ios) -> list[Section]:
        pages = [
            Conversation(name=who.name, opening=text) for who, text in zip(contacts(device), _OPENINGS, strict=False)
        ]
        rows = [
            Row(page.name, page, subtitle=[page.opening, *page.sent(device)][-1], icon="circle-user", style="preferred")
            for page in pages
            if self.matches(page.name)
        ]
        return [Section(rows)]


class Conversation(Screen):
    page_title = "{name}"

    name: str
    opening: str
    draft: str = ""

    def sent(self, device: Ios) -> list[str]:
        return device.read(f"messages to {self.name}")

    def context(self, device: Ios) -> dict[str, object]:
        return {"sent": self.sent(device)}

    def send(self, device: Ios) -> None:
        if self.draft.strip():
            device.append(f"messages to {self.name}", self.draft)
            device.log(MessageSent(to=self.name))
        self.draft = ""


APP = App(
    bundle_id="com.apple.MobileSMS",
    name="Messages",
    icon="message-circle",
    background="linear-gradient(#5df777, #0abc28)",
    main=Conversations,
)
