"""Runs the private PostgreSQL cluster. The first process to join starts it, and the last to leave stops it."""

import fcntl
import hashlib
import os
import shutil
import stat
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from pesterbox.errors import PesterboxError
from pesterbox_server.home import try_lock
from pesterbox_server.postgres import Installation, unprivileged_account

ROLE = "pesterbox"


class Cluster:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._data = home / "postgres"
        self._upgraded = home / "postgres.upgraded"
        self._log = home / "postgres.log"
        self._membership: IO[str] | None = None
        # A socket's path is limited to about 100 bytes, which a home folder's may pass.
        self._sockets = Path("/tmp") / f"pesterbox-{hashlib.sha256(bytes(home)).hexdigest()[:16]}"

    @property
    def connection_settings(self) -> dict[str, Any]:
        return {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": "postgres",
            "USER": ROLE,
            "HOST": str(self._sockets),
            "PORT": 5432,
        }

    @property
    def exists(self) -> bool:
        return self._data.exists()

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        with (self._home / "setup.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def join(self) -> None:
        """Joins the cluster, inside `exclusively`. The kernel drops the membership of a process that is killed."""
        self._membership = (self._home / "members.lock").open("w")
        fcntl.flock(self._membership, fcntl.LOCK_SH)
        self._finish_upgrade()
        if not self.exists:
            self._draft().rename(self._data)
        if not self._is_running(self._data):
            self._start()

    def leave(self) -> None:
        if self._membership is None or not self._home.exists():
            return
        with self.exclusively(), self._membership:
            if try_lock(self._membership):
                self._stop(self._data)
                shutil.rmtree(self._sockets, ignore_errors=True)

    def upgrade(self, old_folder: Path | None) -> str:
        """Copies the data into a cluster of the current version, which takes the old one's place once it is whole."""
        with self.exclusively(), (self._home / "members.lock").open("w") as members:
            if not try_lock(members):
                raise PesterboxError("Another command is using the database. Stop it, and try again.")
            self._finish_upgrade()
            if not self._data.exists():
                raise PesterboxError(f"There is no database in {self._home}. Check PESTERBOX_HOME.")
            version, new = self._version(self._data), Installation.current()
            if version == new.version:
                return f"The database is already PostgreSQL {version}'s."
            old = Installation(old_folder.expanduser().resolve()) if old_folder else self._installation(self._data)
            if version > (new.version or 0) or (old.version != version and not old_folder):
                raise self._wrong_version()
            if old.version != version:
                raise PesterboxError(f"{old.folder} has no pg_ctl of PostgreSQL {version}, which made the database.")
            kept = self._home / f"postgres.{version}.{time.strftime('%Y%m%d-%H%M%S')}"
            self._copy(old, new).rename(self._upgraded)
            self._data.rename(kept)
            self._finish_upgrade()
            return (
                f"Moved the database from PostgreSQL {version} to {new.version}. The old one, {kept}, can be deleted."
            )

    def _copy(self, old: Installation, new: Installation) -> Path:
        """Copies the data through a dump, since `pg_upgrade` needs two builds with the same options."""
        with tempfile.TemporaryFile(dir=self._home, buffering=0) as dump:
            with self._serving(self._data, old):
                self._run_client(new.folder / "pg_dump", "--format=custom", stdout=dump)
            dump.seek(0)
            with self._serving(draft := self._draft(), new):
                self._run_client(new.folder / "pg_restore", "--single-transaction", "--no-privileges", stdin=dump)
        return draft

    def _finish_upgrade(self) -> None:
        """Completes an upgrade that stopped between its last two renames, and forgets one that stopped sooner."""
        if self._upgraded.exists() and not self._data.exists():
            self._upgraded.rename(self._data)
        shutil.rmtree(self._upgraded, ignore_errors=True)

    def _draft(self) -> Path:
        draft = self._home / "postgres.new"  # renamed when whole, so an interrupted start leaves no half
        self._stop(draft)
        shutil.rmtree(draft, ignore_errors=True)
        _make_private(draft)
        self._run("initdb", draft, f"--username={ROLE}", "--auth=trust", "--encoding=UTF8", "--locale=C")
        return draft

    @contextmanager
    def _serving(self, data: Path, installation: Installation) -> Iterator[None]:
        self._stop(data)  # a command that was killed may have left it running
        try:
            self._start(data, installation)
            yield
        finally:
            self._stop(data)

    def _start(self, data: Path | None = None, using: Installation | None = None) -> None:
        data = data or self._data
        using = using or self._installation(data)
        if using.version not in (None, self._version(data)):
            raise self._wrong_version()
        self._stop(self._home / "postgres.new")  # an upgrade that was killed may have left it on the socket
        _make_private(self._sockets)
        options = f"-k {self._sockets} -p 5432 -c listen_addresses= -c max_connections=500"
        self._run("pg_ctl", data, "start", "--wait", f"--options={options}", using=using)

    def _stop(self, data: Path) -> None:
        if self._is_running(data):
            self._run("pg_ctl", data, "stop", "--mode=fast")

    def _is_running(self, data: Path) -> bool:
        if not (data / "postmaster.pid").exists():
            return False
        return self._installation(data).run_on(data, "pg_ctl", "status", output=subprocess.DEVNULL) == 0

    def _run(self, program: str, data: Path, *arguments: str, using: Installation | None = None) -> None:
        with self._log.open("a") as log:
            if (using or self._installation(data)).run_on(data, program, *arguments, output=log):
                raise PesterboxError(
                    f"PostgreSQL's {program} failed. Read the end of {self._log}, or set DATABASE_URL."
                )

    def _run_client(self, program: Path, *arguments: str, **streams: Any) -> None:
        address = (f"--host={self._sockets}", "--port=5432", f"--username={ROLE}", "--dbname=postgres")
        with self._log.open("a") as log:
            try:
                subprocess.run([program, *address, *arguments], env={}, stderr=log, check=True, **streams)
            except (OSError, subprocess.CalledProcessError) as error:
                cause = error.strerror if isinstance(error, OSError) else f"see the end of {self._log}"
                raise PesterboxError(f"{program} failed ({cause}). The database is as it was.") from None

    def _installation(self, data: Path) -> Installation:
        """Returns the version that made the cluster if it is still installed, and else the current one."""
        own = (data / "PG_VERSION").exists() and Installation.of_version(self._version(data))
        return own or Installation.current()

    def _version(self, data: Path) -> int:
        try:
            return int((data / "PG_VERSION").read_text())
        except (OSError, ValueError):
            raise PesterboxError(f"{data} has no readable PG_VERSION. Restore it, or move it away.") from None

    def _wrong_version(self) -> PesterboxError:
        made_by, found = self._version(self._data), Installation.current().version or 0
        recovery = (
            f"move the data to {found} with `pesterbox upgradedb --old-bin DIR/bin`"
            if made_by < found
            else "set PESTERBOX_PG_CTL to DIR/bin/pg_ctl"
        )
        return PesterboxError(
            f"The database in {self._home} was made by PostgreSQL {made_by}, and this machine has {found}. "
            f"Nothing is lost, but only {made_by} can read it. Install that too, from your package manager or with "
            f"`micromamba create -p DIR -c conda-forge postgresql={made_by}`, and {recovery}."
        )


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, exist_ok=True)
    account, found = unprivileged_account(), folder.lstat()
    owners = (os.geteuid(), account.pw_uid) if account else (os.geteuid(),)
    if not stat.S_ISDIR(found.st_mode) or found.st_uid not in owners or found.st_mode & 0o077:
        raise PesterboxError(f"{folder} is open to another user. Remove it, and try again.")
    if account:
        os.chown(folder, account.pw_uid, account.pw_gid)
