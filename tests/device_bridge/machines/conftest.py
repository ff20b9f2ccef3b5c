import json
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from device_bridge import local

PROGRAMS = Path(__file__).with_name("programs.py")


class Machine:
    """A home folder, and a PATH that has only stand-in programs."""

    def __init__(self, folder):
        self.folder, self.home = folder, folder / "home of o'brien; $(x)"
        self.home.mkdir()
        (folder / "bin").mkdir()

    def install(self, *names):
        for name in names:
            (program := self.folder / "bin" / name).write_text(f"#!{sys.executable} -IS\n{PROGRAMS.read_text()}")
            program.chmod(0o755)

    def put(self, name, content):
        (self.folder / name).write_text(content if isinstance(content, str) else json.dumps(content))

    def calls(self, program):
        calls = map(json.loads, (self.folder / "calls").read_text().splitlines())
        return [arguments for name, *arguments in calls if name == program]

    def command(self, *arguments):
        call_command("device", *map(str, arguments), stdout=(printed := StringIO()))
        return printed.getvalue()


class Trial:
    """An episode as its operator runs it: with `pesterbox device` and the API."""

    def __init__(self, machine, api, device, task, seed):
        self.machine, self.api, self.arguments = machine, api, (device, "--task", task, "--seed", seed)
        started = api("post", "", json.dumps({"task": task, "seed": seed, "backend": device.partition(":")[0]}))
        assert started.status_code == 201, started.content
        self.id, self.url = started.json()["id"], started.json()["url"]

    def set_up(self):
        return self.machine.command("set-up", *self.arguments, "--allow-physical", "--url", self.url)

    def upload(self, moment):
        """Gives the reason, if it is refused."""
        self.machine.command("snapshot", *self.arguments, "--out", file := self.machine.folder / "snapshot.zip")
        reply = self.api("put", f"{self.id}/snapshots/{moment}/", file.read_bytes())
        return None if reply.status_code == 204 else reply.json()["error"]["message"]

    def begin(self):
        self.set_up()
        assert self.upload("before") is None
        return self

    def grade(self):
        assert self.upload("after") is None
        grade = self.api("post", f"{self.id}/grade/", "{}").json()
        assert (grade["status"], grade["backend"]) == ("graded", self.arguments[0].partition(":")[0])
        return grade

    def outcome(self):
        grade = self.grade()
        return round(grade["score"], 2), grade["success"]


@pytest.fixture
def machine(db, tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    for name, value in {"PATH": tmp_path / "bin", "HOME": machine.home, "STAND_IN": tmp_path}.items():
        monkeypatch.setenv(name, str(value))
    for name in ("PESTERBOX_WDA_URL", "PESTERBOX_IOS_APPS", "PESTERBOX_ESLOGGER_LOG", "PESTERBOX_TCC_DB"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(local, "TIMEOUT", 0)
    return machine


@pytest.fixture
def trial(transactional_db, machine, client, settings):
    def api(method, path, body):
        headers = {"Authorization": f"Bearer {settings.API_KEY}"}
        return client.generic(method, f"/api/v1/episodes/{path}", body, "application/json", headers=headers)

    return lambda device, task, seed=0: Trial(machine, api, device, task, seed)
