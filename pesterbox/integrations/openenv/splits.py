"""Presents the suites as OpenEnv's splits."""

from urllib.parse import quote

from pesterbox.agents import Json
from pesterbox.calls import Call
from pesterbox.client import Client
from pesterbox.messages import TaskInfo

SUITES = ("catalogue", "judgement", "errands", "train", "test")
_LISTED = {"title", "platform", "goal", "part", "pair_kind", "difficulty", "first_seed", "last_seed", "max_steps"}


class Splits:
    """A split has an entry for each task, and for each case of a pair. All sessions share one `Splits`."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._entries: dict[str, list[Json]] = {}

    def entries(self, split: str) -> list[Json]:
        if split not in self._entries:
            tasks = self._client.tasks(split)
            cases = [(task, case) for task in tasks for case in (task.variants if task.pair_kind else ["default"])]
            self._entries[split] = [
                {"index": index, "task": task.id, "variant": case, **task.model_dump(include=_LISTED)}
                for index, (task, case) in enumerate(cases)
            ]
        return self._entries[split]

    def entry(self, split: str, index: int) -> Json:
        entries = self.entries(split)
        if not 0 <= index < len(entries):
            raise IndexError(f"index: {split} has entries from 0 to {len(entries) - 1}, and not {index}")
        return entries[index]

    def task(self, name: str) -> TaskInfo:
        """Describes a goal, or a task of any suite."""
        escaped = quote(name, safe="").replace(".", "%2E")  # or `..` would name another call
        return self._client.send(Call("GET", f"tasks/{escaped}/", TaskInfo.model_validate_json))
