from pesterbox.user import User


async def send(user: User, text: str | None = None) -> None:
    """Sends this text in the open chat or, with None, whatever is typed there."""
    if text is not None:
        await user.fill("Message", text)
    await user.click("Send")
