from functools import partial
from typing import ClassVar

from sandbox_devices.android.apps.messages.threads import Message, Threads
from sandbox_devices.android.sdk import AskingScreen, Group, Item, ListScreen, MessageSent, Phone, Row
from sandbox_devices.android.system.heads_up import HeadsUp


class ThreadList(AskingScreen):
    def context(self, phone: Phone) -> dict[str, object]:
        latest = [(name, messages[-1]) for name, messages in phone.package.read(Threads).by_name.items()]
        return {"threads": sorted(latest, key=lambda thread: thread[1].at, reverse=True)}

    def show(self, phone: Phone, name: str) -> None:
        phone.open(Conversation(name=name))

    def on_allowed(self, phone: Phone) -> None:
        phone.open(NewConversation())


class NewConversation(ListScreen):
    page_title = "New conversation"

    def items(self, phone: Phone) -> list[Item]:
        return [
            Row(contact.name, contact.phone, partial(self.choose, name=contact.name), icon="circle-user")
            for contact in phone.state.contacts
        ]

    def choose(self, phone: Phone, name: str) -> None:
        phone.close()
        assert isinstance(phone.screen, ThreadList)
        phone.screen.show(phone, name)


class Conversation(AskingScreen):
    placeholder: ClassVar[str] = "Text message"

    name: str
    draft: str = ""

    def on_start(self, phone: Phone) -> None:
        shown = phone.session.heads_up
        if isinstance(shown, HeadsUp) and (shown.package, shown.sender) == (phone.package.name, self.name):
            shown.put_away(phone)

    def context(self, phone: Phone) -> dict[str, object]:
        return {"messages": phone.package.read(Threads).by_name.get(self.name, [])}

    def send(self, phone: Phone) -> None:
        if self.draft.strip():
            self.ask(phone, Group.SMS)

    def on_allowed(self, phone: Phone) -> None:
        self.send_draft(phone)

    def send_draft(self, phone: Phone) -> None:
        self.post(phone, self.draft.strip())
        self.draft = ""

    def post(self, phone: Phone, text: str) -> None:
        with phone.package.changing(Threads) as threads:
            threads.by_name.setdefault(self.name, []).append(Message(text=text, at=phone.episode.now, is_mine=True))
        phone.log(MessageSent(package=phone.package.name, to=self.name))
