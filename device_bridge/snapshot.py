"""Holds a real device's named raw outputs at one moment, byte for byte. As a file, a snapshot is a zip."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from typing import Self, TypeVar

from device_bridge.errors import DeviceError
from pesterbox.text import UNMARKED_UTF_16, decode

T = TypeVar("T")

MAX_UNPACKED_SIZE = 256 * 2**20
MAX_FILES = 50_000
_BACKEND = "backend"
_FILE_MARK = b"PK\x01\x02"


def as_text(content: bytes) -> str:
    """Decodes UTF-8 or UTF-16, and turns CRLF, or the CRCRLF of adb on Windows, into LF."""
    if b"\0" in content[:2]:  # or a reader might find nothing in it, and take that for the device's state
        raise DeviceError(UNMARKED_UTF_16)
    return decode(content).replace("\r\r\n", "\n").replace("\r\n", "\n")


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turns a parser's error into a `DeviceError` that names the output."""
    try:
        yield
    except (DeviceError, ValueError, OverflowError, RecursionError) as error:
        raise DeviceError(f"{what} can't be read: {error}") from error


@dataclass
class Snapshot:
    backend: str
    outputs: dict[str, bytes] = field(default_factory=dict)

    def raw(self, name: str) -> bytes:
        if name not in self.outputs:
            raise DeviceError(f"The snapshot has no {name}. Collect it for this task and seed.")
        return self.outputs[name]

    def parsed(self, name: str, parse: Callable[[str], T]) -> T:
        content = self.raw(name)
        with reading(name):
            return parse(as_text(content))

    def under(self, folder: str) -> dict[str, bytes]:
        """Returns the outputs named `folder/REST`, by REST."""
        prefix = f"{folder}/"
        return {name.removeprefix(prefix): each for name, each in self.outputs.items() if name.startswith(prefix)}

    def pack(self) -> bytes:
        packed = BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in {_BACKEND: self.backend.encode(), **self.outputs}.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        if packed.count(_FILE_MARK) > MAX_FILES:  # counted here, as merely opening the zip lists them all in memory
            raise DeviceError(f"The snapshot has more than {MAX_FILES:,} files.")
        try:
            with zipfile.ZipFile(BytesIO(packed)) as archive:
                files = [each for each in archive.infolist() if not each.filename.endswith("/")]
                if sum(each.file_size for each in files) > MAX_UNPACKED_SIZE:
                    raise DeviceError(f"The snapshot unpacks to more than {MAX_UNPACKED_SIZE // 2**20} MiB.")
                if _BACKEND not in archive.namelist():
                    raise DeviceError(f"The snapshot has no file named {_BACKEND}, which says what collected it.")
                outputs = {each.filename: archive.read(each) for each in files}
        except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError) as error:
            raise DeviceError(f"The snapshot is not a whole zip file: {error}") from error
        return cls(as_text(outputs.pop(_BACKEND)).strip(), outputs)
