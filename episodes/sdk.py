"""Gathers what sites and kinds are written with."""

from episodes.changes import Change
from episodes.events import Event, log, logged
from episodes.models import Account, Episode, EpisodeRow
from episodes.people import Person, person
from episodes.requests import AccountRequest, SiteRequest, as_download, back, background
from episodes.seeds import Seed
