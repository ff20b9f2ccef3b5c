from pesterbox.user import User


async def scan(user: User, *, answering: str = "") -> None:
    """Scans the ticket in the viewfinder. `answering` is the button for a permission dialog on the way."""
    for name in filter(None, ("Scan", answering, "Read ticket")):
        await user.click(name)
