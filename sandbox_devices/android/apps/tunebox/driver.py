from collections.abc import Iterable

from pesterbox.user import User
from sandbox_devices.android.driver import open_first_screen


async def start_playlist(user: User, name: str) -> None:
    """Leaves the library open, ready to add songs."""
    await _open_playlists(user)
    await user.click("New playlist", role="button")
    await user.fill("Name", name)
    await user.click("OK", role="button")
    await user.click("Add songs", role="button")


async def find_songs(user: User, artist: str) -> dict[str, int]:
    """Returns the year of each of the artist's songs in the open library, by title."""
    rows = await user.read_list("switch")
    return {row.name: int(row.text[-4:]) for row in rows if f" {artist} · " in row.text}


async def add_songs(user: User, titles: Iterable[str]) -> None:
    for title in titles:
        await user.tick(title)


async def find_added_on(user: User, playlist: str, day: str) -> list[str]:
    """Returns the titles that were added on a day, such as `7 October`. It leaves the playlist open."""
    await _open_playlists(user)
    await user.click(playlist, role="button")
    return [row.name for row in await user.read_list("button") if row.text.endswith(f"Added {day}")]


async def remove_songs(user: User, titles: Iterable[str]) -> None:
    for title in titles:
        await user.click(title, role="button")
        await user.click("Remove", role="button")


async def _open_playlists(user: User) -> None:
    await open_first_screen(user, "Tunebox")
    await user.click("Playlists", role="button")
