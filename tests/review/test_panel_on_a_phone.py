"""Every page of the panel fits a screen 390 px wide."""

from pathlib import Path

from django.contrib.auth.models import User

from episodes.events import Tampered
from grading.models import StoredGrade
from pesterbox_server.review.models import Review
from pesterbox_server.runner import lifecycle
from tests.review.browsing import find, follow, next_page
from tests.review.records import begin, finish, page_of, regrade, take_turn

FAULTS = Path(__file__).with_name("narrow.js").read_text()
RUN = {
    "run": "nightly-with-a-rather-long-name-3fa1c2",
    "agent": "chat:Qwen/Qwen3-VL-235B-A22B-Instruct,coordinates=grid",
}


def test_no_page_overflows_or_breaks_a_word(panel, chrome):
    episode = begin("popups-01", **RUN)
    notes = {"reasoning": "The banner covers the page, so I accept it.", "input_tokens": 1200, "output_tokens": 7}
    events = [Tampered(site="utility", evidence="POST /readings/new came without its CSRF token")]
    take_turn(episode, {"type": "click", "x": 10, "y": 20}, notes=notes, events=events)
    regrade(episode := finish(episode, "It is done."), score=0.5)
    grade = StoredGrade.of(episode).last()
    Review.objects.create(grade=grade, reviewer=User.objects.get(), verdict="wrong", score=1, note="It did answer.")
    finish(begin("popups-01", interruptions="none", **RUN))
    both = finish(begin("popups-20", screens=("browser", "phone"), **RUN))
    lifecycle.fail(crashed := begin(**RUN), f'Traceback:\n  File "{"/somewhere/far/below" * 8}.py", line 1\nIt broke.')
    running = begin("errand.hold-a-screening", **RUN)
    faults = []

    def look():
        chrome.execute_script("for (const each of document.querySelectorAll('details')) each.open = true")
        faults.extend(f"{chrome.current_url}: {fault}" for fault in chrome.execute_script(FAULTS))

    metrics = {"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": False}
    chrome.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    for path in (
        *(f"/admin/{name}/" for name in ("episodes/run", "episodes/episode", "review/review", "password_change")),
        *(f"/admin/{name}/{page}" for name in ("auth/user", "otp_totp/totpdevice") for page in ("", "add/")),
        f"/admin/episodes/run/{episode.run_id}/change/",
        *map(page_of, (episode, both, crashed, running)),
        *(f"/admin/tasks/{task}/" for task in ("no-such", "price-change.shop.buy-product", "popups-20", "popups-01")),
    ):
        panel.open(path)
        look()
    for label in ("Play it yourself", "Finish", "All tasks"):
        follow(chrome, label)
        look()
    for start in ("[aria-label='Play price-change.shop.buy-product']", "[name=site][value=utility]"):
        panel.open("/")
        with next_page(chrome):
            find(chrome, start).click()
        look()
    follow(chrome, "Log out")
    look()
    panel.open("/admin/login/")
    look()
    assert not faults, "\n".join(faults)
