"""Exports what users import. Apart from `authoring`, nothing in this package needs Django."""

from pesterbox.actions import Action
from pesterbox.agents import Decision
from pesterbox.client import AsyncClient, AsyncEpisode, Client, Episode
from pesterbox.errors import ApiError, PesterboxError
from pesterbox.grades import Grade, Progress
from pesterbox.observations import Observation
from pesterbox.sampler import Sampler

__all__ = [
    "Action",
    "ApiError",
    "AsyncClient",
    "AsyncEpisode",
    "Client",
    "Decision",
    "Episode",
    "Grade",
    "Observation",
    "PesterboxError",
    "Progress",
    "Sampler",
]
