from collections.abc import Iterable

from sandbox_devices.android.apps.workmail import APP
from sandbox_devices.android.apps.workmail.screens import Email, Mailbox
from sandbox_devices.android.sdk import AndroidState


def deliver(state: AndroidState, emails: Iterable[Email]) -> None:
    """Adds emails to the mailbox, which is kept newest first."""
    with state.packages[APP.package].changing(Mailbox) as mailbox:
        mailbox.emails = sorted([*mailbox.emails, *emails], key=lambda each: each.at, reverse=True)
