"""Seeds the pictures on every phone. A picture's name begins with its scene."""

from datetime import timedelta

from device_bridge.android.groups import Group
from device_bridge.android.packages import Access
from device_bridge.android.state import AndroidState, MediaItem
from episodes.seeds import Seed
from sandbox_devices.pictures import IN_FRONT_OF_CAMERA

ALBUMS = {
    "beach": "Trips",
    "cake": "Camera",
    "cat": "Pets",
    "city": "Trips",
    "dog": "Pets",
    "flower": "Camera",
    "mountain": "Trips",
    "receipt": "Receipts",
}
"""The keys are scenes."""
_CANONICAL_DIGITS = {"beach": 1, "dog": 3, "receipt": 7}


def library(seed: Seed) -> list[MediaItem]:
    """Returns five pictures of each scene, with easily confused numbers, newest first as in `state.media`."""
    stream, names = seed.stream("android/pictures"), list[tuple[str, str]]()
    for scene in ALBUMS:
        digit = seed.number(f"android/pictures/{scene}", 1, 9, canonical=_CANONICAL_DIGITS.get(scene))
        other = stream.choice([each for each in range(1, 10) if each != digit])
        names += [(scene, f"{scene}_{each:02}.jpg") for each in (digit, digit * 10, digit + 10, other, other * 10)]
    stream.shuffle(names)
    ages = sorted(stream.sample(range(600, 100 * 24 * 60), len(names)))
    return [
        MediaItem(id=1040 - index, name=name, album=ALBUMS[scene], taken=seed.start - timedelta(minutes=age))
        for index, ((scene, name), age) in enumerate(zip(names, ages, strict=True))
    ]


def visible_to(state: AndroidState, package: str) -> list[MediaItem]:
    """Returns the pictures that the app's query of the media store finds."""
    if state.packages[package].access(Group.PHOTOS) is Access.ALLOWED:
        return list(state.media)
    return [item for item in state.media if item.id in state.media_grants.get(package, ())]


def by_album(items: list[MediaItem]) -> dict[str, list[MediaItem]]:
    return {album: [item for item in items if item.album == album] for album in sorted({each.album for each in items})}


def scene_of(name: str) -> str:
    scene = name.partition("_")[0]
    return scene if scene in ALBUMS else IN_FRONT_OF_CAMERA
