"""This module lets a person look around a site or a device, in an episode that has no task and gets no grade."""

from django.contrib.auth.models import User
from django.db import transaction

from episodes import accounts, hosts
from episodes.models import Episode
from episodes.seeds import Seed
from episodes.sites import Site
from grading.registry import all_tasks
from grading.task import AnyGoal
from pesterbox_server.review.models import Player
from pesterbox_server.runner.lifecycle import Origin
from sandbox_devices.sites import DeviceSite


def host_task(site: Site) -> type[AnyGoal] | None:
    """Returns the first task that starts on a web site. Its set-up gives the site accounts, mail and the like."""
    if isinstance(site, DeviceSite):
        return None
    return next((task for task in all_tasks().values() if task.start.startswith(f"{site.host}.local")), None)


@transaction.atomic
def start_browsing(site: Site, origin: Origin, user: User) -> Episode:
    episode = Episode(screen="own", clock="realtime", agent="person", start=f"{site.host}.local/")
    episode.origin = hosts.own_origin(episode.key, origin.scheme, origin.port)
    episode.save()
    Player.objects.create(episode=episode, user=user)
    if task_type := host_task(site):
        task = task_type.planned(Seed(0))
        task.episode = episode
        task.set_up()
    elif not isinstance(site, DeviceSite):
        accounts.open_account(episode, site.host)
        accounts.provide_credentials(episode)
    return episode
