"""An episode on the stand-in, graded from uploaded snapshots."""

from dataclasses import replace

from django.conf import settings

from device_bridge.android.backend import BACKEND
from grading.registry import find_task
from pesterbox.grades import Grade
from pesterbox_server.runner.real_devices import job_for

OPERATOR = {"Authorization": f"Bearer {settings.API_KEY}"}


class Operator:
    def __init__(self, client, phone, task, seed=0):
        self.client, self.phone, self.samples, self.changes = client, phone, {}, []
        self.started = self.post("", task=task, seed=seed, backend="adb").json()
        self.job = replace(job_for(find_task(task), "adb", seed), url=self.started["url"])

    def post(self, path, **body):
        episode = f"{self.started['id']}/" if path else ""
        return self.client.post(f"/api/v1/episodes/{episode}{path}", body, "application/json", headers=OPERATOR)

    def set_up(self):
        BACKEND.set_up(self.phone.serial, self.job, allow_physical=False, announce=self.changes.append)

    def poll(self):
        self.samples |= BACKEND.sample(self.phone.serial, self.job)

    def snapshot(self):
        snapshot = BACKEND.collect(self.phone.serial, self.job)
        snapshot.outputs |= self.samples
        return snapshot

    def upload(self, moment, content=None, headers=OPERATOR):
        url = f"/api/v1/episodes/{self.started['id']}/snapshots/{moment}/"
        return self.client.put(url, self.snapshot().pack() if content is None else content, headers=headers)

    def begin(self):
        self.set_up()
        assert (reply := self.upload("before")).status_code == 204, reply.json()
        return self

    def finish(self):
        self.poll()
        assert (reply := self.upload("after")).status_code == 204, reply.json()
        grade = Grade(**self.post("grade/").json())
        assert (grade.status, grade.backend) == ("graded", "adb"), grade.error
        return grade
