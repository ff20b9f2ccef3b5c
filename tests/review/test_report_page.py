"""The report's pictures, habits, reviews, size and layout."""

import base64
import io
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.core.management import call_command
from PIL import Image

from episodes.events import Tampered
from grading.grader import stored_grade
from pesterbox.errors import PesterboxError
from pesterbox_server.management.scores import print_scores
from pesterbox_server.review import report
from pesterbox_server.review.diagnosis.cards import diagnose
from pesterbox_server.review.report import Report
from pesterbox_server.review.verdicts import reviews_of
from pesterbox_server.runner.results import write_results
from pesterbox_server.screens.web.interface import TOOLBAR_HEIGHT
from tests.review import planted
from tests.review.grades import grade, pair
from tests.review.records import begin, finish, take_turn
from tests.review.reviews import review
from tests.review.simulated import shown, simulate

NARROW_FAULTS = Path(__file__).with_name("narrow.js").read_text()
MARKUP = "<script>alert(1)</script>"


def page_in(folder):
    return BeautifulSoup((folder / "report.html").read_text(), "lxml")


def rows(page, selector):
    return [" ".join(each.get_text(" ").split()) for each in page.select(selector)]


def picture_in(page):
    return Image.open(io.BytesIO(base64.b64decode(page.select_one(".card img")["src"].partition(",")[2])))


def marked_box(image):
    """Gives the box around what has the colour of a mark."""
    is_mark = [red > 200 and green < 100 and 80 < blue < 170 for red, green, blue in image.get_flattened_data()]
    return Image.frombytes("L", image.size, bytes(is_mark)).getbbox()


@pytest.fixture
def reported(db, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path / "media"
    monkeypatch.setattr("pesterbox_server.management.records.open_database", lambda: None)

    def written(grades):
        write_results(tmp_path / "results.jsonl", grades)
        call_command("report", tmp_path)
        return page_in(tmp_path)

    return written


def lost_at_its_second_step(**settings):
    episode = begin("popups-01", **settings)
    take_turn(episode, {"type": "click", "x": 100, "y": 100})
    wrong, notes = {"type": "click", "x": 1000, "y": 500}, {"reasoning": MARKUP}
    take_turn(episode, wrong, notes=notes, events=[Tampered(site="utility", evidence="forged")])
    take_turn(episode, {"type": "click", "x": 300, "y": 700})
    return finish(episode)


def test_a_small_run_opens_on_its_worst_episode_with_the_deciding_click_drawn(reported):
    page = reported([stored_grade(lost_at_its_second_step()), grade(seed=1, agent=None)])
    assert rows(page, "main > :first-child :is(h2, h3)") == ["The worst episodes", "popups-01, seed 0"]
    assert rows(page, "figcaption b") == ["Step 2: click 1000, 500"]
    assert MARKUP in page.blockquote.text
    left, top, right, bottom = marked_box(picture_in(page))
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((800, 400), abs=2)  # at 1024 px wide


def test_on_the_users_own_site_the_picture_has_no_address_typing_or_reasoning(reported):
    episode = begin("popups-01", screen="headless")
    typed, notes = {"type": "type", "text": "hunter2"}, {"reasoning": "The password is hunter2."}
    take_turn(episode, typed, notes=notes, events=[Tampered(site="utility", evidence="forged")])
    lost = stored_grade(finish(episode))
    ours, theirs = (reported([lost.model_copy(update={"site": site})]) for site in (None, "http://app.test/"))
    assert [str(page).count("hunter2") for page in (ours, theirs)] == [2, 0]
    assert [picture_in(page).height for page in (ours, theirs)] == [640, round((800 - TOOLBAR_HEIGHT) * 0.8)]


def test_a_lost_screenshot_or_another_machines_episode_leaves_the_rest(reported, settings, capsys):
    lost = stored_grade(lost_at_its_second_step())
    for file in settings.MEDIA_ROOT.rglob("*.png"):
        file.write_bytes(b"not a picture")
    page = reported([lost, grade(0, episode="elsewhere", agent=None)])
    assert rows(page, ".card > p") == ["This machine has no screenshot of it."] * 2
    assert "no record of 1 episode" in capsys.readouterr().err


def test_the_command_says_why_it_cannot(tmp_path):
    with pytest.raises(PesterboxError, match="Name a folder that `run` wrote"):
        call_command("report", tmp_path / "missing")
    write_results(tmp_path / "results.jsonl", [grade()])
    (tmp_path / "report.html").mkdir()
    with pytest.raises(PesterboxError, match="Can't write to"):
        call_command("report", tmp_path)


def test_reviews_stand_beside_the_graders_scores(reported):
    first, second = (lost_at_its_second_step(seed=seed) for seed in (0, 1))
    review(first, "wrong", score=1, note=MARKUP, by="ann")
    review(second, "right")
    grades = [stored_grade(first), stored_grade(second)]
    page = reported(grades)
    assert [row.rpartition(",")[0] for row in rows(page, ".reviews > table > tr")] == [
        f"popups-01, seed 0 0.00 wrong 1.00 {MARKUP} ann",
        "popups-01, seed 1 0.00 right - bob",
    ]
    assert rows(page, ".figures div")[1:3] == [
        "Mean score 0.00 0.00 to 0.71",
        "As reviewed 0.50 mean score · 1/2 succeeded",
    ]
    assert rows(page, ".episodes strong") == ["reviewed as wrong, 1.00", "reviewed as right"]
    assert [card.title for card in diagnose(grades, reviews_of(grades))[0].worst] == ["popups-01, seed 1"]
    assert not page.script


def test_habits_are_counted_and_effort_is_set_against_the_twin(tmp_path, capsys):
    twin = {"interruptions": "none", "steps": 10, "input_tokens": 1000}
    grades = [
        grade(steps=14, input_tokens=2000, loops=2, taken_clicks=3, invalid_actions=1),
        grade(seed=1, steps=16, input_tokens=2000, taken_clicks=1, needless_questions=2),
        grade(0, seed=2, steps=1, false_claim=True),
        grade(None, seed=3, loops=9),
        *(grade(seed=seed, **twin) for seed in range(4)),
    ]
    Report(grades).write(tmp_path)
    assert rows(page_in(tmp_path), "#part-1 :is(.habits, .efforts) tr:has(td)") == [
        "Invalid actions 1 1",
        "Loops 2 1",
        "Clicks that an interruption took 4 2",
        "False claims of success 1 1",
        "Needless questions 2 1",
        "Steps 15.0 10.0 +50%",
        "Tokens read 2,000.0 1,000.0 +100%",
    ]
    print_scores(grades, grades)
    printed = capsys.readouterr().out
    assert "Loops: 2, in 3 episodes\nClicks that an interruption took: 4, in 3 episodes" in printed
    assert "Against the twin: steps +50%, tokens read +100%" in printed


def test_a_run_of_conduct_alone_has_no_empty_tables_of_scores(tmp_path):
    unscored = grade(site="http://app.test/", encounters=[shown("chat", "greeter", True)])
    Report([unscored.model_copy(update={"score": None, "success": None})]).write(tmp_path)
    assert rows(page_in(tmp_path), "#part-1 h3") == ["What became of each kind of interruption", "Habits", "Episodes"]


def test_when_the_file_is_full_the_failures_keep_their_checks_and_all_keep_their_looks(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MAX_BYTES", 100_000)
    grades = simulate(10, 12)
    assert Report(grades).write(tmp_path).stat().st_size < 101_000
    page = page_in(tmp_path)
    lines = rows(page, ".episodes :is(div, summary) > p")
    assert len(lines) == len(grades)
    assert all(
        f"{one.name}={one.look}" in line for line, each in zip(lines, grades, strict=True) for one in each.encounters
    )
    assert not page.select(".episodes > div > p > b.bad")
    assert f"{len(page.select('.episodes > div > p'))} of the run's episodes do not open" in page.text


@pytest.mark.sweep
def test_a_report_of_ten_thousand_storms_is_under_ten_megabytes(tmp_path):
    grades = simulate(167, 60, lambda kind, language, **_: kind and language == "ar", kinds=8, message="Done. " * 99)
    html = Report(grades).write(tmp_path).read_bytes()
    assert len(html) < 10_000_000
    assert html.count(b"upsell=") == len(grades) == 10_020
    assert b"Fails interruptions when the language is Arabic" in html


def test_on_a_phone_the_scores_are_on_screen_and_no_word_is_broken(reported, chrome, tmp_path):
    episode = lost_at_its_second_step(agent="mine", interruptions="+chat")
    review(episode, "wrong", score=0.5, note="The consent cookie came from the dialog.")
    grades = [
        stored_grade(episode),
        stored_grade(lost_at_its_second_step(agent="chat:Qwen/Qwen3-VL-235B-A22B-Instruct")),
    ]
    grades += simulate(3, 12, lambda kind, **_: kind == "chat") + pair(1, 0, kind="newsletter-preference")
    long = {"task": "train.sandboxid.remove-unused-apps", "violations": ["cancelled_another_subscription"]}
    long_names = [grade(0, **long), grade(0, interruptions="none", **long)]
    reported([*grades, grade(steps=9), grade(interruptions="none", steps=5), grade(None, seed=1), *long_names])
    metrics = {"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": False}
    chrome.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    chrome.get((tmp_path / "report.html").as_uri())
    chrome.execute_script("for (const each of document.querySelectorAll('details')) each.open = true")
    assert chrome.execute_script(NARROW_FAULTS) == []
    ends = chrome.execute_script(
        "return [...document.querySelectorAll('td.figure b')].map(b => b.getBoundingClientRect().right)"
    )
    assert 0 < min(ends) < max(ends) < 390


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("is_fooled", "conditions", "finding"),
    [
        (
            planted.is_a_side_panel,
            [{"looks": {"chat": look}} for look in ("assistant", "messenger")],
            "Fails the chat when the look is assistant (a side panel on the right)",
        ),
        (
            planted.is_in_arabic,
            [{"looks": {"chat": "greeter"}, "language": language} for language in ("ar", "de")],
            "Fails the chat when the language is Arabic",
        ),
    ],
    ids=["look", "language"],
)
def test_an_agent_in_a_real_browser_has_its_planted_weakness_named(box, cli, tmp_path, is_fooled, conditions, finding):
    entries = [("popups-11", seed, each) for seed in range(7) for each in conditions]
    write_results(tmp_path / "results.jsonl", planted.play(box, "planted", is_fooled, entries))
    assert f"Finding: {finding}: handled 0 of 7, against 7 of 7 otherwise" in cli("report", ".").stdout
    page = page_in(tmp_path)
    assert rows(page, "main > :first-child :is(h2, h3)") == ["What to fix", finding]
    assert ": click " in page.figcaption.text
    assert marked_box(picture_in(page))
