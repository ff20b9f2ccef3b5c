"""Reaches a device through an adb server, which ANDROID_ADB_SERVER_HOST and ANDROID_ADB_SERVER_PORT can name."""

import re
import shlex
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from adbutils import AdbClient, AdbConnection, AdbError

from device_bridge.errors import DeviceError

TIMEOUT = 90
EXIT_MARK = "pesterbox-exit="
"""The device prints this after every command, so that truncated output can be detected."""

Command = Sequence[object]


class Server(AdbClient):
    def make_connection(self, timeout: float | None = None) -> AdbConnection:
        """Fails if no server answers. adbutils would start one, which outlives us and claims every USB device."""
        try:
            socket.create_connection((self.host, self.port), timeout=3).close()
        except OSError:
            raise DeviceError(f"No adb server answers at {self.host}:{self.port}. Run `adb start-server`.") from None
        return super().make_connection(timeout or TIMEOUT)


@contextmanager
def connection_errors(what: str) -> Iterator[None]:
    try:
        yield
    except (AdbError, OSError, EOFError, ValueError) as error:
        raise DeviceError(f"{what} can't be reached: {error}") from error


class Shell:
    def __init__(self, serial: str) -> None:
        self.name = f"adb:{serial}"
        with connection_errors("The adb server"):
            server = Server()
        self._device = server.device(serial)
        self.address = f"{server.host}:{server.port}/{serial}"

    def raw(self, *commands: Command) -> bytes:
        """Returns the commands' output and the exit mark. Every word is quoted, and a failure stops the rest."""
        line = " && ".join(shlex.join(map(str, command)) for command in commands)
        with connection_errors(self.name):
            return self._device.shell(f"{line}; echo {EXIT_MARK}$?", timeout=TIMEOUT, encoding=None)

    def run(self, *commands: Command) -> bytes:
        status, output = split_status(self.raw(*commands))
        if status:
            words = shlex.join(map(str, commands[0]))
            raise DeviceError(f"`{words}` failed on {self.name}: {output.decode(errors='replace').strip()[:300]}")
        return output

    def screenshot(self) -> bytes:
        """Returns a PNG, without the warning that a device with several displays prints before it."""
        output = self.run(["screencap", "-p"])
        return output[max(output.find(b"\x89PNG"), 0) :]

    def push(self, path: str, content: bytes) -> None:
        with connection_errors(self.name):
            self._device.sync.push(content, path, mode=0o666)

    def reverse(self, port: int) -> None:
        with connection_errors(self.name):
            self._device.reverse(f"tcp:{port}", f"tcp:{port}")


def split_status(raw: bytes) -> tuple[int, bytes]:
    output, mark, rest = raw.rpartition(EXIT_MARK.encode())
    if not mark or not re.fullmatch(rb"\d{1,3}\r*\n", rest):
        raise DeviceError("the output is cut short, as when a device goes offline.")
    return int(rest), output
