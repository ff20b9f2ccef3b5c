"""Plans the set-up of a simulator."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from device_bridge.backend import Change, Job
from device_bridge.databases import Database
from device_bridge.errors import DeviceError
from device_bridge.home import write
from device_bridge.ios import native_apps
from device_bridge.ios.native_apps import NOTES, NOTES_REPORT
from device_bridge.ios.simctl import Simulator, simctl
from device_bridge.ios.state import IosState
from device_bridge.ios.stores import SEEDED_SUFFIX, read_assets
from device_bridge.snapshot import reading
from device_bridge.tcc import AuthValue, Service

PHOTOS_PATH = "Media/PhotoData/Photos.sqlite"
SERVICES = {"camera": Service.CAMERA, "photos": Service.PHOTOS}
"""The keys are simctl's words, which tasks use too."""

_VERBS = {None: "reset", AuthValue.ALLOWED: "grant", AuthValue.DENIED: "revoke"}


def seeded_apps(job: Job[IosState]) -> list[str]:
    """Returns the apps whose permissions are set. Apple's own keep theirs."""
    return [each for each in job.needs.apps if not each.startswith("com.apple.")]


def changes(simulator: Simulator, job: Job[IosState], installed_as: Mapping[str, str]) -> Iterator[Change]:
    udid, reads = simulator.udid, job.needs.reads
    for installed in installed_as.values():
        yield Change(f"Quit {installed}", partial(_quit, udid, installed))
    for app in seeded_apps(job):
        verbs = {word: _VERBS[job.wanted.access(service, app)] for word, service in SERVICES.items() if word in reads}
        for word, verb in (verbs | ({"location": "reset"} if "location" in reads else {})).items():
            applying = partial(simctl, "privacy", udid, verb, word, installed_as[app])
            yield Change(f"{verb.capitalize()} {word} access for {installed_as[app]}", applying)
    if "photos" in reads and (names := _missing_photos(simulator, job.wanted)):
        description = f"Add {len(names)} photos to the library, {names[0]} to {names[-1]}"
        yield Change(description, partial(_add_photos, udid, names))
    if "notes" in reads and installed_as[NOTES] != NOTES:
        path = native_apps.report_path(udid, installed_as[NOTES], NOTES_REPORT)
        notes = native_apps.write_notes(job.wanted.notes)
        yield Change(f"Replace the notes in {path}", partial(write, path, notes))


def _quit(udid: str, bundle_id: str) -> None:
    try:
        simctl("terminate", udid, bundle_id)
    except DeviceError as error:
        if "found nothing to terminate" not in str(error):
            raise


def _missing_photos(simulator: Simulator, wanted: IosState) -> list[str]:
    with reading(PHOTOS_PATH):
        present = {each.name for each in read_assets(Database.copy(simulator.data_path / PHOTOS_PATH))}
    return [each.name for each in wanted.assets if each.name not in present]


def _add_photos(udid: str, names: Sequence[str]) -> None:
    """Adds the photos with their names drawn on them, since the picker shows no names."""
    font = ImageFont.load_default(size=96)
    with TemporaryDirectory() as folder:
        paths = [Path(folder, Path(name).name + SEEDED_SUFFIX) for name in names]
        for number, path in enumerate(paths):
            picture = Image.new("RGB", (600, 600), f"hsl({number * 47 % 360}, 45%, 32%)")
            ImageDraw.Draw(picture).text((300, 300), path.stem, fill="white", font=font, anchor="mm")
            picture.save(path)
        simctl("addmedia", udid, *paths)
