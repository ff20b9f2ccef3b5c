from datetime import datetime
from functools import partial

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from pydantic import BaseModel

from sandbox_devices.android.sdk import (
    AskingScreen,
    FormScreen,
    Item,
    ListScreen,
    MessageSent,
    Phone,
    Row,
    Screen,
    UserData,
)

FOLDERS = ("Inbox", "Sent", "Archive")


class Email(BaseModel):
    name: str  # of the other party, as is `address`
    address: str
    subject: str
    body: str
    at: datetime
    folder: str = "Inbox"
    is_read: bool = False


class Mailbox(UserData):
    emails: list[Email] = []

    def watched(self) -> object:
        return {(email.subject, email.folder) for email in self.emails if email.folder != "Sent"}


def _change(phone: Phone, index: int, **changes: object) -> None:
    with phone.package.changing(Mailbox) as mailbox:
        mailbox.emails[index] = mailbox.emails[index].model_copy(update=changes)


class MailFolders(Screen):
    folder: str = "Inbox"

    def context(self, phone: Phone) -> dict[str, object]:
        emails = enumerate(phone.package.read(Mailbox).emails)
        readers = [MailReader(index=index, email=email) for index, email in emails if email.folder == self.folder]
        return {"folders": FOLDERS, "readers": readers, "composer": MailComposer()}


class MailReader(Screen):
    index: int
    email: Email

    def on_start(self, phone: Phone) -> None:
        _change(phone, self.index, is_read=True)

    def move(self, phone: Phone, folder: str) -> None:
        _change(phone, self.index, folder=folder)
        phone.toast(f"Moved to {folder}")
        phone.close()

    def reply(self, phone: Phone) -> None:
        phone.replace(MailComposer(to=self.email.address, subject=f"Re: {self.email.subject.removeprefix('Re: ')}"))


class MailComposer(FormScreen, AskingScreen):
    to: str = ""
    subject: str = ""
    body: str = ""

    def on_allowed(self, phone: Phone) -> None:
        phone.open(Recipients())

    def send(self, phone: Phone) -> None:
        try:
            validate_email(address := self.to.strip())
        except ValidationError:
            self.error = "Enter a valid email address"
            return
        subject, now = self.subject.strip() or "(no subject)", phone.episode.now
        sent = Email(
            name=address, address=address, subject=subject, body=self.body, at=now, folder="Sent", is_read=True
        )
        phone.package.write(Mailbox(emails=[sent, *phone.package.read(Mailbox).emails]))
        phone.log(MessageSent(package=phone.package.name, to=address))
        phone.toast("Sent")
        phone.close()


class Recipients(ListScreen):
    page_title = "Choose a contact"

    def items(self, phone: Phone) -> list[Item]:
        return [Row(each.name, each.email, partial(self.choose, address=each.email)) for each in phone.state.contacts]

    def choose(self, phone: Phone, address: str) -> None:
        phone.close()
        assert isinstance(phone.screen, MailComposer)
        phone.screen.to, phone.screen.error = address, ""
