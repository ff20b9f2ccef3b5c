from random import Random

import pytest

from grading.registry import all_tasks, find_task
from pesterbox.observations import Element
from pesterbox.slips import slips_of_a_mouse
from pesterbox_server.runner.batch import Job
from tests.demonstrations import check_worth_imitating, demonstrate, is_inside
from tests.driving import play


def shown(box, task, agent="reference", seed=10_000, variant="default", screen="headless", **conditions):
    played = demonstrate(box, Job(find_task(task), seed, variant, agent, screen, **conditions))
    assert played.grade.success, played.grade.error or played.grade.shortfalls
    return played


def test_a_step_has_its_target_and_a_reason_from_the_screen(box):
    played = shown(box, "popups-02", seed=0, looks={"cookie-wall": "modal"})
    (_, first), *_ = played.steps
    assert (first.interruption, first.target.role, first.target.name) == ("cookie-wall", "button", "Reject all")
    assert first.reasoning == "A pop-up says “We value your privacy”. Click the “Reject all” button."
    assert "wait" not in [action.type for action, _ in played.steps]


def test_an_app_on_the_home_screen_is_tapped_there(box):
    assert shown(box, "mobile-04", seed=0).reasons[0] == "Tap the “Settings” button."


def test_click_points_vary_with_the_seed_and_repeat_with_it(box):
    def places(seed):
        clicks = [
            (action, notes.target)
            for action, notes in shown(box, "popups-11", seed=seed).steps
            if action.type == "click"
        ]
        return {target.name: (click.x - target.box[0], click.y - target.box[1]) for click, target in clicks}

    first, again, other = map(places, (10_000, 10_000, 10_001))
    assert first == again
    assert first["Meter reading"] != other["Meter reading"]


def test_a_judgement_gives_the_fact_that_decides(box):
    played = shown(box, "paywall.weather.read-rain", seed=0, variant="free-visit")
    assert any("The day pass is free." in reason for reason in played.reasons)


def test_it_does_not_scroll_a_page_that_is_at_its_end(box, start):
    episode = start("bank.total-spending", 10_000, interruptions="none")
    for action, _ in shown(box, "bank.total-spending").steps:
        before = episode.observation.screens
        assert episode.step(action).screens != before or action.type != "scroll"


@pytest.mark.parametrize("screen", ["headless", "window"])
@pytest.mark.parametrize(("task", "words"), [("popups-12", "date_of_birth"), ("popups-01", "answer.txt")])
def test_files_can_go_through_the_browser(box, task, words, screen):
    played = shown(box, task, "reference,files=browser", screen=screen)
    assert not {"read_file", "write_file"} & {action.type for action, _ in played.steps}
    assert any(words in reason for reason in played.reasons)
    check_worth_imitating(played)


@pytest.mark.sweep
def test_a_long_file_is_scrolled_through(box):
    assert "The text goes on below. Scroll down." in shown(box, "popups-06", "reference,files=browser").reasons


@pytest.mark.parametrize("task", ["bank.pay-payee", "settings.count-location-use"])
def test_a_slip_is_marked_and_put_right(box, task):
    played = shown(box, task, "reference,slips=1")
    slips = [place for place, (_, notes) in enumerate(played.steps) if notes.slip]
    assert 2 <= len(slips) <= 3
    for place in slips:
        click, notes = played.steps[place]
        assert not is_inside(click, notes.target)
        assert played.reasons[place + 1].startswith("My click")
        later = [(action, each) for action, each in played.steps[place + 1 :] if each.target and not each.slip]
        assert any(each.target.name == notes.target.name and action.type == "click" for action, each in later)


def test_a_miss_keeps_off_the_icon_and_the_padding_of_the_next_label():
    send = Element(role="button", name="Send", box=(578, 149, 96, 37), point=(626, 167))
    label = Element(role="text", name="Attach files", box=(721, 158, 69, 18))  # it takes clicks from 682
    page = Element(role="document", box=(0, 0, 1024, 768), children=[send, label])
    points = [slip.point for seed in range(100) for slip in slips_of_a_mouse(page, send, Random(seed))]
    assert (len(points), [(x, y) for x, y in points if x >= 682]) == (100, [])


@pytest.mark.sweep
@pytest.mark.parametrize("task", list(all_tasks("train").values())[5::16], ids=lambda task: task.id)
def test_the_reference_succeeds_with_slips_and_no_file_tool(box, task):
    grade = play(box, Job(task, 10_002, task.variants[0], "reference,files=browser,slips=0.5", "headless"))
    assert grade.success, grade.error or grade.shortfalls


@pytest.mark.parametrize(
    ("agent", "complaint"),
    [("reference,slips=2", "slips: Input should be less"), ("reference,file=browser", "Its settings: files, slips")],
)
def test_a_wrong_setting_is_refused_before_anything_is_played(command, agent, complaint):
    result = command("run", "--agent", agent, "--tasks", "popups-11", "--out", "run")
    assert (result.returncode, complaint in result.stderr) == (1, True), result
