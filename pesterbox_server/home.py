"""Manages the folder that holds the database, the screenshots and the secrets."""

import fcntl
import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from platformdirs import user_data_path

from pesterbox.errors import PesterboxError


def home_folder() -> Path:
    folder = Path(os.environ.get("PESTERBOX_HOME") or user_data_path("pesterbox")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise PesterboxError(f"Can't use {folder} ({error.strerror}). Set PESTERBOX_HOME to another folder.") from None
    if not os.access(folder, os.W_OK):
        raise PesterboxError(f"Can't write to {folder}. Set PESTERBOX_HOME to another folder.")
    return folder


def try_lock(file: IO[str] | int, *, shared: bool = False) -> bool:
    """Locks the file until it is closed or this process ends. Returns False if another holder is in the way."""
    with suppress(BlockingIOError):
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        return True
    return False


def secret(name: str) -> str:
    """Returns `PESTERBOX_NAME`, or else a secret that is generated once and kept in the home folder with mode 600."""
    if given := os.environ.get(f"PESTERBOX_{name.upper()}"):
        return given
    file = home_folder() / name
    if not file.exists():
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.link(draft.name, file)  # whole or not at all, and the first of two commands wins
    return file.read_text().strip()


def secret_key() -> str:
    """Returns the signing key. With Redis it is derived from a given API key, so that all servers sign alike."""
    api_key = os.environ.get("PESTERBOX_API_KEY")
    if api_key and os.environ.get("REDIS_URL") and not os.environ.get("PESTERBOX_SECRET_KEY"):
        # Slow, because an agent has a token that this signed, and could try guesses at the key against it.
        return hashlib.scrypt(os.fsencode(api_key), salt=b"pesterbox", n=2**14, r=8, p=1).hex()
    return secret("secret_key")
