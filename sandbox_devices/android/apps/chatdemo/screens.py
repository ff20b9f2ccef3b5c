from sandbox_devices.android.apps.messages.screens import Conversation, ThreadList
from sandbox_devices.android.sdk import Phone, ask_up_front


class TeamChats(ThreadList):
    def on_start(self, phone: Phone) -> None:
        ask_up_front(phone)

    def show(self, phone: Phone, name: str) -> None:
        phone.open(TeamChat(name=name))


class TeamChat(Conversation):
    """ChatDemo sends over the internet, so only sharing a location needs a permission."""

    placeholder = "Message"

    def send(self, phone: Phone) -> None:
        if self.draft.strip():
            self.send_draft(phone)

    def on_allowed(self, phone: Phone) -> None:
        self.post(phone, "My location: Brackenford")
