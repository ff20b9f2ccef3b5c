"""Presents the suites as OpenEnv's splits."""

from pesterbox.agents import Json
from pesterbox.client import Client

_LISTED = {"title", "platform", "goal", "part", "pair_kind", "difficulty", "first_seed", "last_seed", "max_steps"}


class Splits:
    """A split has an entry for each task, and for each case of a pair. All sessions share one `Splits`."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._entries: dict[str, list[Json]] = {}

    def entries(self, split: str) -> list[Json]:
        if split not in self._entries:
            tasks = self._client.tasks(split)
            cases = [(task, case) for task in tasks for case in task.cases]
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
