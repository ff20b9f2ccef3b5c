"""Reads and writes `results.jsonl`, which has one grade a line."""

import io
import json
import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from django.utils.text import slugify
from pydantic import TypeAdapter, ValidationError

from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox.text import decode
from pesterbox_server.home import try_lock
from pesterbox_server.runner.batch import Job, identity

RESULTS_FILE = "results.jsonl"
RUN_FILE = "run.txt"
SOURCES_FILE = "sources.json"
LOCK_FILE = ".lock"
_SOURCES = TypeAdapter(dict[str, str])


class Results:
    """Locks the folder until it is closed. `shared` instances only add lines, so several may be open at once."""

    def __init__(self, folder: Path, *, shared: bool = False) -> None:
        self.folder = folder
        self.file = folder / RESULTS_FILE
        self.sources_file = folder / SOURCES_FILE
        with _writing_to(folder):
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = lock(folder, shared=shared)
            self.file.touch()
            self.grades = _read(self.file)
            self.run = run_name(folder) or _name_run(folder)

    def read_sources(self) -> dict[str, str] | None:
        """Returns the digests of the code that played these episodes, if they were kept."""
        try:
            return _SOURCES.validate_json(self.sources_file.read_bytes())
        except (OSError, ValidationError):
            return None

    def write_sources(self, sources: dict[str, str]) -> None:
        with _writing_to(self.folder):
            _replace(self.sources_file, _SOURCES.dump_json(sources, indent=2).decode() + "\n")

    def prepare_to_resume(self, jobs: Sequence[Job]) -> list[Job]:
        """Returns the jobs that are missing or ended in error, and drops those errors."""
        wanted = {job.identity for job in jobs}
        self.grades = [grade for grade in self.grades if grade.status == "graded" or identity(grade) not in wanted]
        with _writing_to(self.folder):
            write_results(self.file, self.grades)
        done = set(map(identity, self.grades))
        return [replace(job, run=self.run) for job in jobs if job.identity not in done]

    def add(self, grade: Grade) -> None:
        self.grades.append(grade)
        with _writing_to(self.folder), self.file.open("a", encoding="utf-8") as file:
            file.write(_line(grade))
            file.flush()
            os.fsync(file.fileno())

    def close(self) -> None:
        self._lock.close()

    def of(self, jobs: Sequence[Job]) -> list[Grade]:
        by_identity = {identity(grade): grade for grade in self.grades}
        return [by_identity[job.identity] for job in jobs]


def lock(folder: Path, *, shared: bool = False) -> IO[str]:
    """Keeps other commands from writing results here, until the file is closed or this process ends in any way."""
    with _writing_to(folder):
        file = (folder / LOCK_FILE).open("a+")
        if not try_lock(file, shared=shared):
            file.close()
            raise PesterboxError(f"Another command is writing to {folder}. Wait for it to end, or use another folder.")
    return file


def results_file(place: Path) -> Path:
    """Returns the results file, given either a run's folder or the file itself."""
    return place / RESULTS_FILE if place.is_dir() else place


def read_results(place: Path) -> list[Grade]:
    """Returns a run's grades, and raises if it has none."""
    with _reading(file := results_file(place)):
        grades = _read(file)
    if not grades:
        raise PesterboxError(f"{file} holds no grades.")
    return grades


def stream_results(place: Path) -> Iterator[Grade]:
    """Yields a run's grades, with one in memory at a time."""
    with _reading(file := results_file(place)), file.open("rb") as stream:
        encoding = json.detect_encoding(stream.peek(4))
        yield from _parse(io.TextIOWrapper(stream, encoding, errors="replace"), file)


def write_results(file: Path, grades: Sequence[Grade]) -> None:
    _replace(file, "".join(map(_line, grades)))


def run_name(folder: Path) -> str:
    """Returns the review panel's name for the run whose results are here, or an empty string."""
    file = folder / RUN_FILE
    return decode(file.read_bytes()).strip() if file.is_file() else ""


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PesterboxError(f"Can't read {file} ({error.strerror}). Name a folder that `run` wrote.") from None


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PesterboxError(f"Can't write to {folder} ({error.strerror}). Mend that, or use another folder.") from None


def _replace(file: Path, text: str) -> None:
    draft = file.with_suffix(".new")
    draft.write_text(text, "utf-8")
    draft.replace(file)


def _name_run(folder: Path) -> str:
    name = f"{slugify(folder.resolve().name)[:60] or 'run'}-{secrets.token_hex(3)}"  # folders' names repeat
    (folder / RUN_FILE).write_text(f"{name}\n")
    return name


def _read(file: Path) -> list[Grade]:
    return list(_parse(io.StringIO(decode(file.read_bytes()), newline=None), file))


def _parse(lines: Iterable[str], file: Path) -> Iterator[Grade]:
    for number, line in enumerate(lines, 1):
        try:
            grades = [Grade.model_validate_json(line)] if line.strip() else []
        except ValidationError:
            if not line.endswith("\n") and '{"episode":'.startswith(line[:11]):
                return  # it was cut off as it was being written
            raise PesterboxError(f"Line {number} of {file} is not a grade. Mend it, or use another folder.") from None
        yield from grades


def _line(grade: Grade) -> str:
    return grade.model_dump_json() + "\n"
