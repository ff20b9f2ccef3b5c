"""Makes the recorded talks on the phone."""

from itertools import accumulate

from pydantic import ValidationError

from device_bridge.android.slides import Slide, Video
from sandbox_devices.android.sdk import SHARED_STORAGE, AndroidState, Seed

FOLDER = f"{SHARED_STORAGE}/Movies/"
LECTURE = "lecture.mp4"

_CANONICAL_LENGTHS = [45, 50, 55, 50, 50, 50, 45, 50, 50, 50, 50, 55]
WATER_TITLES = (
    "Rainfall and Runoff",
    "Sizing a Reservoir",
    "Pressure Zones",
    "Finding Hidden Leaks",
    "Slow Sand Filters",
    "The Cost of Pumping",
    "Combined Sewers",
    "Storm Tanks",
    "Green Roofs",
    "Peak Demand",
    "Aquifer Recharge",
    "Metering at Home",
    "Ageing Iron Mains",
    "Drought Planning",
    "Reusing Grey Water",
    "Tidal Flood Barriers",
    "Chlorine and Taste",
    "Water Towers",
    "Permeable Paving",
    "Setting Fair Tariffs",
    "Sludge to Energy",
    "Restoring Rivers",
    "Desalination Limits",
    "Sampling the Network",
    "Gravity Aqueducts",
    "Valves and Hydrants",
    "Wetland Treatment",
    "Mapping the Pipes",
)
_SAFETY = ("Before You Start", "Goggles and Gloves", "Handling Samples", "Spills", "Fire Exits", "Signing Out")


def lecture(seed: Seed) -> Video:
    """Returns a ten-minute talk. No slide is short enough for a 30 s skip to jump it."""
    lengths = _CANONICAL_LENGTHS if seed.is_canonical else seed.shuffled("vlc/lengths", [40, 45, 50, 50, 55, 60] * 2)
    return _talk(seed, LECTURE, "Water in Cities", 245, WATER_TITLES, lengths)


def install(state: AndroidState, seed: Seed) -> None:
    videos = {
        LECTURE: lecture(seed),
        "lecture_old.mp4": _talk(seed, "old", "Water in Cities", 195, WATER_TITLES, [55] * 11),
        "lab_safety.mp4": _talk(seed, "safety", "Working in the Lab", 30, _SAFETY, [42] * 6),
    }
    state.files |= {FOLDER + name: video.model_dump_json().encode() for name, video in videos.items()}


def read(state: AndroidState, path: str) -> Video | None:
    try:
        return Video.model_validate_json(state.files.get(path, b"")) if path.lower().endswith(".mp4") else None
    except ValidationError:
        return None


def _talk(seed: Seed, name: str, course: str, hue: int, titles: tuple[str, ...], lengths: list[int]) -> Video:
    stream = seed.stream(f"vlc/{name}")
    slides = [
        Slide(title=title, start=end - length, end=end, bars=stream.choices(range(20, 101), k=stream.randint(5, 9)))
        for title, length, end in zip(stream.sample(titles, len(lengths)), lengths, accumulate(lengths), strict=True)
    ]
    return Video(course=course, hue=hue, slides=slides)
