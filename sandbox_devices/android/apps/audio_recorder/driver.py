from pesterbox.user import User


async def record(user: User, seconds: int) -> None:
    await user.click("Record")
    await user.wait(seconds - 1, why="It is recording.")  # the tap took the first
    await user.click("Stop")


async def delete(user: User, title: str) -> None:
    await user.click(f"Delete {title}")
    await user.click("Delete", role="button")
