"""Lists the simulators on this Mac, and the apps on each, with `xcrun simctl`."""

import re
from pathlib import Path

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from device_bridge.local import from_json, run
from device_bridge.snapshot import as_text, reading


class Simulator(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    udid: str
    name: str
    state: str
    is_available: bool
    availability_error: str = ""
    device_type_identifier: str = ""
    data_path: Path
    version: tuple[int, ...] = ()
    """The iOS version comes from the runtime's id, since the list of runtimes may lack that runtime."""

    @property
    def is_ipad(self) -> bool:
        return ".iPad" in self.device_type_identifier

    @property
    def problem(self) -> str:
        if not self.is_available:
            return f"unavailable ({self.availability_error or 'simctl gives no reason'})"
        return "" if self.state == "Booted" else f"not booted ({self.state})"

    def __str__(self) -> str:
        return f"{self.name}, iOS {'.'.join(map(str, self.version))}"


class _Listing(BaseModel):
    devices: dict[str, list[Simulator]]


class InstalledApp(BaseModel):
    CFBundleDisplayName: str = ""
    CFBundleName: str = ""

    @property
    def name(self) -> str:
        return self.CFBundleDisplayName or self.CFBundleName


def read_simulators(text: str) -> list[Simulator]:
    """Parses `list -j`, leaving out watches and televisions."""
    return [
        simulator.model_copy(update={"version": tuple(map(int, found[1].split("-")))})
        for runtime, simulators in from_json(_Listing, text).devices.items()
        if (found := re.search(r"\.iOS-(\d+(?:-\d+)*)$", runtime))
        for simulator in simulators
    ]


def read_apps(text: str) -> dict[str, str]:
    """Returns names by bundle id."""
    return {bundle_id: app.name for bundle_id, app in from_json(dict[str, InstalledApp], text).items()}


def simctl(*arguments: object) -> bytes:
    return run("xcrun", "simctl", *arguments)


def simulators() -> dict[str, Simulator]:
    listing = simctl("list", "-j")
    with reading("simctl's list"):
        return {each.udid: each for each in read_simulators(as_text(listing))}


def list_apps(udid: str) -> bytes:
    """Returns the apps as JSON. simctl itself prints the old NeXTSTEP form, which only Apple's tools read."""
    return run("plutil", "-convert", "json", "-o", "-", "-", given=simctl("listapps", udid))


def container(udid: str, bundle_id: str, which: str = "data") -> Path:
    return Path(as_text(simctl("get_app_container", udid, bundle_id, which)).strip())
