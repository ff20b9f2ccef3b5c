import re

from pesterbox.user import User


async def book_first(user: User, service: str, time: re.Pattern[str]) -> None:
    """Books, with any practitioner, the earliest slot whose name matches."""
    for link in ("Book an appointment", service, "Any practitioner"):
        await user.click(link, role="link")
    await user.react()
    while not (slot := user.see(time, role="link")):
        await user.click("Next week")
    await user.click_on(slot)
    await user.tick(re.compile("24 hours"))
    await user.click("Confirm booking")
