from collections.abc import Collection

from pesterbox.user import User
from sandbox_devices.android.driver import open_recents


async def close_cards(user: User, count: int, *, keeping: Collection[str]) -> None:
    await open_recents(user)
    for _ in range(count):
        while any(user.see(f"{label} options") for label in keeping):
            await user.swipe("right")
        await user.swipe("up")


async def clear_all(user: User) -> None:
    await open_recents(user)
    while not user.see("Clear all"):
        await user.swipe("right", fling=True)
    await user.click("Clear all")


async def save_app_pair(user: User) -> None:
    await open_recents(user)
    await user.click("Save app pair")


async def launch_app_pair(user: User, first: str, second: str) -> None:
    await user.click(f"{first} | {second}")
