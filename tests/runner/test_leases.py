from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone

from episodes.models import Episode
from grading.grader import stored_grade
from pesterbox import ApiError, Client
from pesterbox_server.runner import leases
from pesterbox_server.runner.owner import Owner
from tests.driving import local_client


def test_only_a_lapsed_lease_is_reaped_and_it_gives_no_score(visit):
    owner, now = Owner(), timezone.now()
    mine, theirs, orphan, unowned = (visit("popups-11") for _ in range(4))
    for visitor, name, minutes in ((mine, owner.name, -9), (theirs, "other", 9), (orphan, "dead", -9)):
        Episode.objects.filter(id=visitor.episode_id).update(owner=name, lease_until=now + timedelta(minutes=minutes))
    leases.renew(owner.name, [mine.episode_id])
    leases.reap()
    assert [each.episode.status for each in (mine, theirs, orphan, unowned)] == [
        "running",
        "running",
        "error",
        "running",
    ]
    assert stored_grade(orphan.episode).score is None
    with pytest.raises(ApiError, match="another server process"):
        owner.stepper(theirs.episode)


@pytest.mark.sweep
def test_a_full_server_says_when_to_try_again_and_the_client_waits(server_environment):
    with local_client(server_environment, PESTERBOX_MAX_HEADLESS="1") as client, ThreadPoolExecutor() as pool:
        first = client.start("mobile-02")
        key = {"Authorization": f"Bearer {client.api_key}"}
        refusal = httpx.post(f"{client.url}/api/v1/episodes/", json={"task": "mobile-02"}, headers=key, trust_env=False)
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "1")
        with Client(client.url, client.api_key, patience=0) as hasty, pytest.raises(ApiError, match="MAX_HEADLESS"):
            hasty.start("mobile-02")
        second = pool.submit(client.start, "mobile-02")
        assert client.start("popups-11", screen="own").grade().status == "graded"
        assert not wait([second], timeout=2).done
        first.grade()
        assert second.result().grade().status == "graded"
