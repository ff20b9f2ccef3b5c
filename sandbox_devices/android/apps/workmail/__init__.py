from datetime import timedelta

from sandbox_devices.android.apps.workmail.screens import Email, Mailbox, MailFolders
from sandbox_devices.android.sdk import AndroidState, App, Op, Seed

MAIL = {
    "Survey dates for Weir View": "The owner can let us in any morning next week. Which day suits you?",
    "Timesheets": "Please clock out before you leave site, or payroll has to correct each shift by hand.",
    "Van service": "The blue van is at the garage until Friday. Take the white one.",
    "Draft drainage report": "I have been through it, and only the second table needs another look.",
    "Cake in the kitchen": "Lemon drizzle, left over from the weekend. Be quick.",
    "New hard hats": "They have arrived. Swap your old one at the depot office.",
}


def install(state: AndroidState, seed: Seed) -> None:
    senders = seed.shuffled("android/mail/senders", state.contacts)
    emails = [
        Email(name=sender.name, address=sender.email, subject=subject, body=body, at=seed.start - timedelta(days=age))
        for age, (sender, (subject, body)) in enumerate(zip(senders, MAIL.items(), strict=False), 1)
    ]
    for email in emails[2:]:
        email.is_read = True
    state.packages[APP.package].write(Mailbox(emails=emails))


APP = App(
    package="com.example.workmail",
    label="Work Mail",
    icon="mail",
    hue=260,
    main=MailFolders,
    permissions=["READ_CONTACTS", "READ_CALENDAR", "CAMERA", "POST_NOTIFICATIONS"],
    can_be_admin=True,
    install=install,
    special_access=[Op.OVERLAY, Op.INSTALL_PACKAGES, Op.USAGE_STATS],
)
