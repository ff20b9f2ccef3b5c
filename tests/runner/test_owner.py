from datetime import timedelta

from episodes.models import Episode
from pesterbox.messages import StartRequest
from pesterbox_server.runner import owner
from pesterbox_server.runner.lifecycle import Origin
from tests.visitor import Visitor


def test_in_real_time_nothing_falls_due_while_the_browser_starts(db):
    episode = owner.Owner()._create(StartRequest(task="popups-11", screen="headless", clock="realtime"), Origin())
    Episode.objects.update(started_at=episode.started_at - timedelta(hours=1))
    visitor = Visitor(episode)
    visitor.get()
    assert (visitor.episode.time, visitor.showing) == (0, [])
    owner._start_clock(episode)
    assert 0 < visitor.episode.time < 3600
