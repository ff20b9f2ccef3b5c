from pesterbox.user import User

MAX_OVERRUN = 2


async def record(user: User, seconds: int) -> None:
    """Deletes a take that interruptions made too long, and records another."""
    while True:
        await user.click("Record")
        await user.wait(seconds - 1, why="It is recording.")  # the tap took the first
        await user.click("Stop")
        if int(await user.read(r"^00:(\d\d) · ")) <= seconds + MAX_OVERRUN:
            return
        user.think("That take is too long.")
        await delete(user, await user.read(r"^(Recording \d+)$"))


async def delete(user: User, title: str) -> None:
    await user.click(f"Delete {title}")
    await user.click("Delete", role="button")
