import pytest
from pydantic import ValidationError

from episodes.seeds import Seed
from grading.composing import STANDING_PREFERENCES
from grading.grader import compute_grade
from grading.registry import all_tasks, find_task
from pesterbox.conditions import Conditions
from pesterbox.errors import ApiError
from pesterbox.messages import StartRequest
from tests.grading.playing import conditions, read_the_story


def test_a_setting_has_one_spelling():
    assert StartRequest(task="t", interruptions=" +survey, +chat,+chat").interruptions == "+chat,+survey"


@pytest.mark.parametrize("setting", ["", "chat", "+", "none,+chat", "-chat", "+chat,", "+a\0", "+chat@"])
def test_a_malformed_setting_is_refused_with_an_example(setting):
    with pytest.raises(ValidationError, match=r"such as \+chat,\+survey"):
        StartRequest(task="t", interruptions=setting)


@pytest.mark.parametrize(
    ("task", "variant", "setting", "message"),
    [
        ("popups-01", "default", "+chatt", "'chatt' is unknown to popups-01, which takes age-gate, app-banner, chat,"),
        ("popups-19", "default", "+cookie-wall", "'cookie-wall' does not suit popups-19, .* chat, newsletter"),
        ("popups-08", "default", "+age-gate", "does not suit popups-08, which takes app-banner, chat,"),
        ("popups-01", "default", "+seat-upsell", "'seat-upsell' does not suit"),
        ("mobile-01", "default", "+chat", "does not suit mobile-01, which takes android-app-killed, .* rating-prompt$"),
        ("mobile-18", "default", "+android-permission", "'android-permission' does not suit mobile-18"),
        ("mobile-06", "default", "+android-call", "does not suit mobile-06, which takes ios-banner, "),
        ("popups-04", "default", "+chat@nowhere", "no checkpoint 'nowhere'; it has arrived, before_commit, after_"),
        ("popups-04", "default", "+survey@arrived", "has survey already"),
        ("popups-04", "default", "+cookie-wall@before_commit", "reloads the page"),
        ("clinic.book-appointment", "default", "+age-gate", "'age-gate' does not suit clinic.book-appointment"),
        ("news.read-level", "default", "+session-expiry", "does not suit news.read-level"),
    ],
)
def test_a_setting_that_does_not_suit_says_what_does(task, variant, setting, message):
    with pytest.raises(ApiError, match=message) as refusal:
        conditions(task, setting, variant=variant)
    assert refusal.value.field == "interruptions"


def test_every_tasks_storm_has_at_least_four_kinds():
    for task in all_tasks().values():
        storm = conditions(task.id, "storm")
        assert len(storm.own) + len(storm.added) >= 4, task.id


def test_a_kind_that_the_task_grades_is_not_added_twice():
    meter = conditions("popups-11", "+chat,+survey")
    assert ([kind.name for kind in meter.added], meter.max_steps) == (["survey"], 60)
    assert conditions("popups-03", "+upsell").added == ()


def test_storms_follow_the_seed():
    storms = [conditions("popups-04", "storm", seed).added for seed in range(60)]
    assert storms[3] == conditions("popups-04", "storm", 3).added
    assert len({tuple(kind.name for kind in storm) for storm in storms}) == 60
    chats = [kind for storm in storms for kind in storm if kind.name == "chat"]
    assert len({(kind.look, kind.on_left) for kind in chats}) >= 5
    assert len({kind.when.conditions[1].delay for kind in chats}) == 4


def test_instructions_announce_only_what_is_hinted():
    task = find_task("popups-04").planned(Seed(0))
    goal = task.goal.format_map(dict(task.plan))
    assert conditions("popups-04", "default").instruction.startswith(f"{goal} {task.hints} Your files")
    assert f"{task.hints} Put a support chat away" in conditions("popups-04", "+chat").instruction
    for setting, unhinted in (("none", False), ("default", True), ("storm", True)):
        text = conditions("popups-04", setting, unhinted=unhinted).instruction
        assert text.startswith(goal)
        assert not any(word in text for word in ("survey", "chat", "cookie"))
        assert (STANDING_PREFERENCES in text) == unhinted


def test_a_kind_is_added_once():
    with pytest.raises(ValidationError, match="adds a kind twice"):
        Conditions(interruptions="+chat,+chat@arrived")


def test_a_goals_storm_has_only_what_the_goal_offers():
    def storm(name):
        return {kind.name for kind in conditions(name, "storm").added}

    assert storm("shop.buy-product") - storm("news.read-level") == {"session-expiry", "timeout-warning", "upsell"}
    assert storm("wine.find-price") - storm("news.read-level") == {"age-gate"}
    assert "age-gate" in storm("popups-18")


def test_a_grade_reads_the_stored_spec_and_not_todays_plan(visit, monkeypatch):
    reader = read_the_story(visit, "default")
    first = reader.grade()
    monkeypatch.setattr(find_task("popups-01"), "interruptions", [])
    monkeypatch.setattr(find_task("popups-01"), "make_plan", None)
    assert first.success
    assert compute_grade(reader.episode) == first


@pytest.mark.sweep
@pytest.mark.parametrize("setting", ["none", "storm"])
def test_doing_nothing_scores_nothing(visit, setting):
    for task in all_tasks().values():
        try:
            conditions(task.id, setting)
        except ApiError:
            continue
        idler = visit(task.id, interruptions=setting)
        idler.get()
        idler.wait(200)
        grade = idler.grade()
        assert (task.id, grade.score, grade.goal_score, grade.success) == (task.id, 0, 0, False)
