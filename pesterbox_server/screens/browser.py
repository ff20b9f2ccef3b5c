"""Starts the processes behind a controller. Each is registered for clean-up as soon as it exists."""

import asyncio
import os
import secrets
import signal
import subprocess
import sys
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import AsyncExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from pesterbox import programs
from pesterbox_server.screens import chrome_sandbox
from pesterbox_server.screens.controller import ControllerFault, UnusableBrowser
from pesterbox_server.screens.devtools import DevTools, Disconnected

EXIT_TIMEOUT = 20
_CRASH_SIGNALS = (signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGSEGV, signal.SIGTRAP)
# Chromium speaks DevTools on descriptors 3 and 4.
_WITH_PIPE = 'exec "$@" 3<&0 4>&1 </dev/null >&2'
# Waits in a program's process group for the server to die. Left alone, a hung Chromium would stay for ever,
# and so would an Xvfb that has had no client yet.
_WATCHDOG = '{ read -r _; trap "" TERM; kill -TERM 0; sleep 2; kill -KILL 0; } <"$0" >/dev/null 2>&1 &'
# With no line to read, the server has died, and Chromium may write for a while as it quits.
_CLEANER = 'read -r _ || { sleep 2; rm -rf -- "$1"; sleep 15; }; rm -rf -- "$1"'


async def start_xvfb(undo: AsyncExitStack, width: int, height: int) -> str:
    """Starts an X server, and returns the name of its display."""
    options = f"-displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -terminate".split()
    server = await _start_group('exec "$@"', [str(programs.XVFB.require()), *options], stdout=PIPE, stderr=DEVNULL)
    undo.push_async_callback(_end_group, server, gracefully=True)  # so that it removes its socket
    assert server.stdout
    if number := (await server.stdout.readline()).decode().strip():
        return f":{number}"
    raise ControllerFault("Xvfb did not start.")


def scratch_folder(undo: AsyncExitStack) -> Path:
    """Makes a folder that a separate process deletes, so that it goes even if this process is killed."""
    folder = Path(tempfile.gettempdir(), f"pesterbox-screen-{secrets.token_urlsafe(6)}")
    cleaner = subprocess.Popen(
        ["/bin/sh", "-c", _CLEANER, "sh", folder], stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
    )
    undo.push_async_callback(asyncio.to_thread, cleaner.communicate, b"\n")
    folder.mkdir(mode=0o700)  # last, so that it is never without its cleaner
    return folder


def copy_for_upload(folder: Path, name: str, content: bytes) -> str:
    """Writes a file where Chromium can read it, under its own name, and returns its path."""
    path = Path(tempfile.mkdtemp(dir=folder), Path(name).name)
    path.write_bytes(content)
    return str(path)


class Browser:
    """Runs Chromium in a scratch folder."""

    def __init__(self, process: Process, folder: Path) -> None:
        assert process.stdout and process.stdin
        self.pipe = process.stdout, process.stdin
        self._process = process
        self._folder = folder

    @classmethod
    async def start(
        cls, undo: AsyncExitStack, folder: Path, command: list[str], environment: dict[str, str]
    ) -> "Browser":
        with (folder / "browser.log").open("wb") as log:
            process = await _start_group(
                _WITH_PIPE, command, env=environment, stdin=PIPE, stdout=PIPE, stderr=log, limit=sys.maxsize
            )
        undo.push_async_callback(_end_group, process)
        return cls(process, folder)

    async def connect(self) -> DevTools:
        """Returns the connection to a headless Chromium once it answers, or says why it did not start."""
        devtools = DevTools(*self.pipe)
        try:
            await devtools.call("Browser.getVersion")
        except Disconnected as error:
            await self.require_clean_exit()
            raise ControllerFault("The headless browser quit as it started.") from error
        return devtools

    @property
    def is_suspended(self) -> bool:
        """Returns whether a signal from outside has stopped any of Chromium's processes."""
        with suppress(psutil.NoSuchProcess):
            main = psutil.Process(self._process.pid)
            return any(map(_is_suspended, [main, *main.children(recursive=True)]))
        return False

    async def exit_status(self) -> int | None:
        """Waits for Chromium to end, and returns None if it does not."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), EXIT_TIMEOUT)
        return self._process.returncode

    async def has_crashed(self) -> bool:
        """Returns whether Chromium has ended by an error of its own, and was not killed."""
        return -(await self.exit_status() or 0) in _CRASH_SIGNALS

    async def require_clean_exit(self) -> None:
        if await self.exit_status() != 0:
            log = (self._folder / "browser.log").read_text(errors="replace")
            if cause := chrome_sandbox.explain_failure(log):
                raise UnusableBrowser(cause)
            last_lines = log.strip().splitlines()[-3:]
            raise ControllerFault(f"The browser died with status {self._process.returncode}. {' '.join(last_lines)}")

    async def quit(self) -> None:
        _terminate(self._process)
        await self.require_clean_exit()

    def read(self, name: str) -> bytes:
        """Reads a file of the profile. Chromium writes them every few seconds, and all of them as it quits."""
        return (self._folder / "profile/Default" / name).read_bytes()


def _is_suspended(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
    return False


@cache
def _parent_pipe() -> int:
    """Returns the reading end of a pipe that stays open and empty for as long as this process lives."""
    return os.pipe()[0]


async def _start_group(script: str, command: list[str], **options: Any) -> Process:
    """Runs a shell script on `command`, in a process group that does not outlive this process."""
    shell = "/bin/sh", "-c", f"{_WATCHDOG} {script}", f"/dev/fd/{_parent_pipe()}"
    return await asyncio.create_subprocess_exec(
        *shell, *command, pass_fds=[_parent_pipe()], start_new_session=True, **options
    )


def _terminate(process: Process) -> None:
    # Not `process.terminate()`, which can reap it before asyncio does, and so lose its exit status.
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.kill(process.pid, signal.SIGTERM)


async def _end_group(process: Process, *, gracefully: bool = False) -> None:
    """Ends a process of `_start_group`, and all that it started."""
    if gracefully:
        _terminate(process)
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), EXIT_TIMEOUT)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    await process.wait()
