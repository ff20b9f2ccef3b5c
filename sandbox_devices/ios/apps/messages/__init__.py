from sandbox_devices.ios.events import MessageSent
from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Screen, Section


class Conversations(ListScreen):
    is_sidebar = True
    prompt = "Search"

    def items(self, device: Ios) -> list[Section]:
        senders = dict.fromkeys(each.sender for each in reversed(device.state.texts))
        pages = [Conversation(name=name) for name in senders if self.matches(name)]
        rows = [
            Row(page.name, page, subtitle=page.last_text(device), icon="circle-user", style="preferred")
            for page in pages
        ]
        return [Section(rows)]


class Conversation(Screen):
    page_title = "{name}"

    name: str
    draft: str = ""

    def received(self, device: Ios) -> list[str]:
        return [each.body for each in device.state.texts if each.sender == self.name]

    def sent(self, device: Ios) -> list[str]:
        return device.read(f"messages to {self.name}")

    def last_text(self, device: Ios) -> str:
        return (self.sent(device) or self.received(device))[-1]

    def context(self, device: Ios) -> dict[str, object]:
        return {"received": self.received(device), "sent": self.sent(device)}

    def send(self, device: Ios) -> None:
        if self.draft.strip():
            device.append(f"messages to {self.name}", self.draft)
            device.log(MessageSent(to=self.name, text=self.draft))
        self.draft = ""


APP = App(
    bundle_id="com.apple.MobileSMS",
    name="Messages",
    icon="message-circle",
    background="linear-gradient(#5df777, #0abc28)",
    main=Conversations,
)
