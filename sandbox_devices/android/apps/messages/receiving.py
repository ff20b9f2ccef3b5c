from sandbox_devices.android.apps.messages import APP
from sandbox_devices.android.apps.messages.screens import Conversation
from sandbox_devices.android.apps.messages.threads import Message, Threads
from sandbox_devices.android.sdk import Phone
from sandbox_devices.android.system.heads_up import HeadsUp


def receive_text(phone: Phone, sender: str, text: str) -> None:
    """Files a text message and shows its notification. The sender is a contact's name, or else a number."""
    with phone.state.packages[APP.package].changing(Threads) as threads:
        threads.by_name.setdefault(sender, []).append(Message(text=text, at=phone.episode.now, is_mine=False))
    phone.session.heads_up = HeadsUp(package=APP.package, sender=sender, text=text, opens=Conversation(name=sender))
