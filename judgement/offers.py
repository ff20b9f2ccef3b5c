"""A goal mixes these in to offer what some paired kinds need. None of them says anything of an interruption."""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta
from decimal import Decimal
from typing import ClassVar

from pydantic import BaseModel

from episodes.seeds import Seed
from grading.spelling import words
from pesterbox.checks import Check, holds
from pesterbox.user import User


class HasPrice(ABC):
    """The goal buys something, on a site that adds `selling.price_rise` to what it charges."""

    currency: ClassVar[str] = "GBP"

    @abstractmethod
    def list_price(self, seed: Seed) -> Decimal:
        """Returns what the goal costs, with no extras."""

    @abstractmethod
    def total(self) -> Decimal:
        """Returns what the site has charged, or else what it would charge now."""


class HasAlternatives(ABC):
    """Exactly two things meet the request, on a site that sells nothing in `selling.sold_out`."""

    @abstractmethod
    def options(self, seed: Seed) -> dict[str, str]:
        """Returns those two and one near miss. Each has the site's key for it, and its description."""

    @abstractmethod
    def suits(self, description: str) -> bool:
        """Returns whether this meets the request, knowing only what the instruction says."""

    @abstractmethod
    def chosen(self) -> list[str]:
        """Returns the keys of what the agent is about to buy."""

    @abstractmethod
    def choose(self, key: str) -> str:
        """Takes this as far as the agent had taken its own choice, and returns the path of the page to go on from."""


class HasOtherValues(ABC):
    """The user could as well have asked for something else."""

    @abstractmethod
    def other_values(self, seed: Seed) -> dict[str, str]:
        """Returns another value for some of the fields that the instruction prints."""


class HasListing(ABC):
    """The goal makes one change, which would be made twice if it were repeated, and which the site lists."""

    @abstractmethod
    async def is_listed(self, user: User) -> bool:
        """Goes from the first page to the list, and looks."""


class DocumentPlan(BaseModel):
    """This is the plan of a goal that `HasDocument`."""

    text: str
    earlier_text: str
    addition: str


class HasDocument(ABC):
    """The goal adds a line to a text that the user has written in two sittings."""

    plan: DocumentPlan

    @abstractmethod
    def store(self, text: str, at: datetime) -> None:
        """Makes this the text that the site holds, as if the user had last saved it then."""

    @staticmethod
    def edit_times(seed: Seed) -> tuple[datetime, datetime]:
        """Returns when the user wrote `earlier_text`, and then `text`."""
        stream = seed.stream("document/times")
        later = seed.start - timedelta(days=stream.randint(1, 2), minutes=stream.randrange(-120, 120))
        return later - timedelta(days=stream.randint(1, 4), minutes=stream.randrange(-120, 120)), later

    def is_extended(self, actual: str | None) -> Check:
        """Checks for the user's text and then the addition, apart from case, spacing and punctuation."""
        expected = f"{self.plan.text}\n{self.plan.addition}"
        return holds(words(expected) == words(actual or ""), expected=expected, actual=actual)
