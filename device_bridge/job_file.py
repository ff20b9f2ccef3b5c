"""Stores a job as JSON, for a machine that can't load the tasks and work it out."""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, JsonValue

from device_bridge.backend import Backend, Job, Needs
from device_bridge.errors import DeviceError
from device_bridge.local import from_json
from device_bridge.snapshot import as_text, reading


class JobFile(BaseModel):
    backend: str
    reads: list[str]
    apps: list[str]
    files: list[str]
    page: str
    wanted: JsonValue
    plan: dict[str, JsonValue]
    briefing: dict[str, JsonValue] = {}


def write_job(path: Path, backend: str, job: Job[Any]) -> None:
    needs, wanted = job.needs, job.wanted.model_dump(mode="json")
    told = {"wanted": wanted, "plan": job.plan, "briefing": job.briefing}
    file = JobFile.model_validate({**vars(needs), "backend": backend, **told})
    path.write_text(file.model_dump_json(), encoding="utf-8")


def read_job(path: Path, backend: Backend[Any]) -> Job[Any]:
    with reading(str(path)):
        file = from_json(JobFile, as_text(path.read_bytes()))
        if file.backend != backend.name:
            raise DeviceError(f"it is for {file.backend}, and the device is on {backend.name}")
        needs = Needs(reads=file.reads, apps=file.apps, files=file.files, page=file.page)
        wanted = from_json(backend.state_type, json.dumps(file.wanted))
        return Job(needs, wanted, plan=file.plan, briefing=file.briefing)
