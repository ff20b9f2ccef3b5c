"""Finds the installations of PostgreSQL on this machine. Each opens only a cluster of its own major version."""

import os
import pwd
import re
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any, Self

from pesterbox.errors import PesterboxError
from pesterbox.programs import PG_CTL


@dataclass(frozen=True)
class Installation:
    folder: Path

    @classmethod
    def current(cls) -> Self:
        return cls(PG_CTL.require().resolve().parent)

    @classmethod
    def of_version(cls, version: int) -> Self | None:
        current = cls.current()
        if current.version == version:
            return current
        sibling = current.folder.parent.parent / str(version) / "bin"
        folders = [sibling, *(program.resolve().parent for program in PG_CTL.find_all())]
        return next((each for each in map(cls, folders) if each.version == version), None)

    @cached_property
    def version(self) -> int | None:
        """Returns the major version, or None if `pg_ctl` is absent or does not run."""
        try:
            output = subprocess.run([self.folder / "pg_ctl", "--version"], capture_output=True, text=True).stdout
        except OSError:
            return None
        return int(match[1]) if (match := re.search(r"\(PostgreSQL\) (\d+)", output)) else None

    def run_on(self, data: Path, program: str, *arguments: str, output: IO[Any] | int) -> int:
        """Runs one of the server's programs on a cluster's folder, and returns its exit status."""
        account, folder = unprivileged_account(), os.open(data, os.O_RDONLY)
        # That account may not be let through root's folders, so it is handed this one already open.
        environment = {"PGDATA": f"/proc/self/fd/{folder}" if account else str(data), "PATH": os.defpath, "LC_ALL": "C"}
        try:
            return subprocess.call(
                [self.folder / program, *arguments],
                env=environment,
                cwd="/",
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                pass_fds=[folder],
                start_new_session=True,
                user=account.pw_uid if account else None,
                group=account.pw_gid if account else None,
                extra_groups=[] if account else None,
            )
        except OSError as error:
            advice = f" It runs as the user {account.pw_name}, who must be able to read it." if account else ""
            raise PesterboxError(f"Can't run {self.folder / program} ({error.strerror}).{advice}") from None
        finally:
            os.close(folder)


def unprivileged_account() -> pwd.struct_passwd | None:
    """Returns the account that runs PostgreSQL if this process is root's, since it refuses to run as root."""
    if os.geteuid() != 0:
        return None
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")
