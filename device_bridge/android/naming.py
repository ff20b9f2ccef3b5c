"""Maps the simulator's package names to those of a real device."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from device_bridge.errors import DeviceError
from device_bridge.snapshot import as_text, reading

VARIABLE = "PESTERBOX_ANDROID_APPS"

PackageName = Annotated[str, Field(pattern=r"^[A-Za-z]\w*(\.\w+)+$")]

_ON_GOOGLE_IMAGES = {
    "com.android.calculator2": "com.google.android.calculator",
    "com.android.calendar": "com.google.android.calendar",
    "com.android.camera2": "com.google.android.GoogleCamera",
    "com.android.contacts": "com.google.android.contacts",
    "com.android.deskclock": "com.google.android.deskclock",
    "com.android.dialer": "com.google.android.dialer",
    "com.android.documentsui": "com.google.android.documentsui",
    "com.android.launcher3": "com.google.android.apps.nexuslauncher",
    "com.android.messaging": "com.google.android.apps.messaging",
}


class Naming(BaseModel):
    model_config = ConfigDict(extra="forbid")

    packages: dict[PackageName, PackageName] = {}  # the device's package, by the simulator's
    labels: dict[PackageName, str] = {}
    """Labels are configured, by the device's package, because no dump has them."""

    @classmethod
    def configured(cls, installed: Collection[str]) -> Self:
        naming = cls()
        if path := os.environ.get(VARIABLE):
            with reading(f"{VARIABLE} ({path})"):
                try:
                    naming = cls.model_validate_json(as_text(Path(path).read_bytes()))
                except OSError as error:
                    raise DeviceError(str(error.strerror)) from error
                if len(set(naming.packages.values())) < len(naming.packages):
                    raise DeviceError("one package stands for two apps.")
        usual = {ours: theirs for ours, theirs in _ON_GOOGLE_IMAGES.items() if ours not in installed}
        naming.packages = {ours: theirs for ours, theirs in usual.items() if theirs in installed} | naming.packages
        return naming

    @staticmethod
    def depends_on_device(apps: Collection[str]) -> bool:
        return any(app in _ON_GOOGLE_IMAGES for app in apps)

    def device_name(self, package: str) -> str:
        return self.packages.get(package, package)

    def simulator_name(self, package: str) -> str:
        displaced = f"{package}.unused" if package in self.packages else package
        return next((ours for ours, theirs in self.packages.items() if theirs == package), displaced)
