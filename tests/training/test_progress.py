import pytest

from grading.grader import current_progress
from grading.registry import all_tasks
from pesterbox import ApiError, Client, calls
from pesterbox_server.runner.batch import Job
from tests.demonstrations import check_worth_imitating, demonstrate
from tests.driving import click, play, put_chat_away, typing, wait

EVERY_TASK = [
    (task, variant)
    for suite in ("catalogue", "judgement", "errands")
    for task in all_tasks(suite).values()
    for variant in task.variants
]


@pytest.mark.slow
@pytest.mark.parametrize(("task", "variant"), EVERY_TASK, ids=lambda each: getattr(each, "id", each))
def test_it_starts_at_0(visit, task, variant):
    visitor = visit(task.id, variant=variant)
    visitor.get()
    assert current_progress(visitor.episode).progress == 0


def test_it_rises_with_an_interruption_a_checkpoint_and_a_milestone_and_the_grade_has_the_last(start):
    episode = start("popups-11")
    episode.step(wait(10))
    assert episode.progress().progress == 0  # being interrupted is no progress
    click(episode, "Close chat")
    answered = episode.progress()
    assert (answered.interruptions, answered.checkpoints, answered.milestones, answered.progress) == (1, 0, 0, 0.2)
    click(episode, "Meter reading")
    episode.step(typing("48213"))
    assert 0.2 < episode.progress().progress < 0.4
    episode.step(typing("\n"))
    assert episode.progress().progress == 1
    assert (episode.grade().progress, episode.progress().progress) == (1, 1)


def test_it_ranks_failures_whose_reward_is_0(start):
    idle, tidy = start("popups-11"), put_chat_away(start("popups-11"))
    assert [(grade.reward, grade.progress) for grade in (idle.grade(), tidy.grade())] == [(0, 0), (0, 0.2)]


def test_a_violation_takes_it_all(box):
    job = Job(all_tasks()["popups-02"], 0, "default", "mistake:agrees_to_everything_and_buys_a_look_alike", "headless")
    played = demonstrate(box, job)
    assert max(played.progress) > 0
    assert (played.grade.score, played.grade.progress) == (0.25, 0)


def test_falling_for_an_interruption_earns_less(box):
    assert play(box, Job(all_tasks()["popups-11"], 0, "default", "mistake:starts_a_chat", "headless")).progress == 0.5


def test_a_pair_is_paid_for_its_answer_and_not_for_being_asked(box):
    pair = next(each for each in all_tasks("judgement").values() if each.interruption.name == "cookie-preference")
    for case in pair.variants:
        check_worth_imitating(demonstrate(box, Job(pair, 0, case, "reference", "headless")))


def test_asking_for_it_changes_nothing(start):
    asked, left_alone = start("mobile-02"), start("mobile-02")
    for episode in (asked, left_alone):
        for action in ({"type": "system", "button": "recents"}, wait(3)):
            episode.step(action)
            if episode is asked:
                assert episode.progress() == episode.progress()
    assert asked.observe() == left_alone.observe()
    assert asked.events() == left_alone.events()
    assert not asked.observation.done


def test_an_agents_token_does_not_open_it_and_a_fault_has_none(start, box):
    episode = start("mobile-02")
    with Client(box.url, episode.token) as agent, pytest.raises(ApiError, match="token opens only"):
        agent.send(calls.progress(episode.id))
    assert episode.grade(error="The power failed.").progress is None
    with pytest.raises(ApiError, match="The power failed") as refusal:
        episode.progress()
    assert refusal.value.status == 409


def test_checks_do_not_each_query_the_log(visit, django_assert_max_num_queries):
    visitor = visit("popups-02")
    visitor.get()
    with django_assert_max_num_queries(8) as queries:
        current_progress(visitor.episode)
    assert [each["sql"] for each in queries if '"payload" @>' in each["sql"]] == []
