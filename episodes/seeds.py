import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from pesterbox.seeds import FIRST_TRAINING_SEED

T = TypeVar("T")

CANONICAL_START = datetime(2026, 10, 5, 9, tzinfo=UTC)


@dataclass(frozen=True)
class Seed:
    """A seed gives named random streams. Each name has its own, so adding one shifts no other.

    `canonical` is the catalogue's literal value: seed 0 always gets it, and no other seed does.
    """

    value: int

    @property
    def is_canonical(self) -> bool:
        return self.value == 0

    @property
    def is_for_training(self) -> bool:
        return self.value >= FIRST_TRAINING_SEED

    @property
    def start(self) -> datetime:
        """The episode clock reads this at first."""
        if self.is_canonical:
            return CANONICAL_START
        stream = self.stream("start")
        return CANONICAL_START + timedelta(days=stream.randrange(1, 365), minutes=stream.randrange(8 * 60))

    def stream(self, name: str) -> random.Random:
        """Returns a new generator, which is the same for one seed and name."""
        return random.Random(f"{self.value}/{name}")

    def choice(self, name: str, options: Sequence[T], *, canonical: T | None = None) -> T:
        if canonical is not None and self.is_canonical:
            return canonical
        stream = self.stream(name)
        while (chosen := stream.choice(options)) == canonical:
            if all(option == canonical for option in options):
                raise ValueError(f"The stream {name!r} has no option but the canonical one.")
        return chosen

    def number(self, name: str, low: int, high: int, *, canonical: int | None = None) -> int:
        """Returns a number from `low` to `high`, both included."""
        return self.choice(name, range(low, high + 1), canonical=canonical)

    def shuffled(self, name: str, items: Iterable[T]) -> list[T]:
        listed = list(items)
        self.stream(name).shuffle(listed)
        return listed
