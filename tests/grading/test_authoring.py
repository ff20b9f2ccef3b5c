"""An author's mistakes get messages, and the ways of combining classes work."""

import re

import pytest

from episodes.events import PageRequested
from episodes.locking import locked
from grading.checks import problems
from grading.parts import Milestone, Mistake
from grading.registry import registered
from pesterbox.authoring import BaseModel, Goal, Survey, Task, at_checkpoint, equal, milestone, mistake, solution
from pesterbox.user import User
from pesterbox_server.runner import lifecycle
from sandbox_sites.utility.goals.submit_reading import SubmitReading
from task_catalogue.popups.bank_statement import BankStatement


class Plan(BaseModel):
    number: int


class Counting:
    title = "Count"
    start = "utility.local/"
    goal = "Write {number} to answer.txt."

    def make_plan(self, seed):
        return Plan(number=seed.value)

    @milestone(100)
    def counted(self):
        return equal(expected=str(self.plan.number), actual=self.answer)

    @solution
    async def count(self, user): ...

    @mistake(score=0)
    async def first(self, user): ...

    @mistake(score=0)
    async def second(self, user): ...


class CountingGoal(Counting, Goal[Plan]):
    id = "utility.count"
    allows = []


class CountingTask(Counting, Task[Plan]):
    id = "counting"
    difficulty = 1


class Surveyed(SubmitReading, Task):
    id = "surveyed"
    difficulty = 1
    interruptions = [Survey(when=at_checkpoint("form_started"))]
    weights = {"survey_closed": 30, "reading_submitted": 70}
    scores = {"submits_twice": 0.3}

    @milestone(judges=Survey)
    def survey_closed(self):
        return self.handled(Survey)

    @mistake(score=0.7)
    async def rates(self, user): ...


@pytest.fixture
def begin(visit, monkeypatch):
    def begin(task, **settings):
        monkeypatch.setitem(registered(), task.id, task)
        return visit(task.id, **settings)

    return begin


def error_of(visitor):
    with locked(visitor.episode_id) as episode:
        lifecycle.end(episode, "finished")
    return episode.error.strip().splitlines()[-1]


@pytest.mark.parametrize("task", [CountingGoal, CountingTask])
def test_a_mixin_may_come_before_the_base(begin, task):
    assert list(problems(task)) == []
    visitor = begin(task, seed=7)
    visitor.write_file("answer.txt", "7")
    assert visitor.grade().success


def test_a_task_gives_its_goal_new_weights_and_leaves_the_goals_own_alone():
    assert list(problems(Surveyed)) == []
    assert [(each.name, each.weight) for each in Surveyed.parts(Milestone)] == [*Surveyed.weights.items()]
    assert [(each.name, each.score) for each in Surveyed.parts(Mistake)] == [("submits_twice", 0.3), ("rates", 0.7)]
    assert [each.weight for each in SubmitReading.parts(Milestone)] == [100]
    assert (Surveyed.info().goal, Surveyed.info().site) == ("utility.submit-reading", "utility")


@pytest.mark.parametrize(
    ("base", "members", "message"),
    [
        (CountingTask, {"start": "nowhere.local/"}, "is on no sandbox site"),
        (CountingTask, {"extra": milestone(5)(lambda self: None)}, "sum to 105"),
        (CountingTask, {"count": None}, "exactly one @solution"),
        (CountingTask, {"second": None}, "at least two methods"),
        (CountingGoal, {"first": None, "second": None}, "at least one method"),
        (CountingTask, {"count": solution(lambda self, user: None)}, "must be an `async def`"),
        (CountingTask, {"displays": ("phone",)}, "don't suit its displays"),
        (CountingTask, {"difficulty": None}, "has no difficulty"),
        (CountingTask, {"goal": "Write {nmuber}."}, "nothing has the name 'nmuber'"),
        (CountingTask, {"make_plan": Goal.make_plan}, "abstract method '?make_plan"),
        (CountingTask, {"interruptions": [Survey]}, r"instances of kinds, as in \[Survey\(\)\]"),
        (CountingTask, {"interruptions": [Survey(when=at_checkpoint("end"))]}, "no checkpoint 'end' .* has arrived"),
        (CountingGoal, {"allows": None}, "has no allows"),
        (CountingGoal, {"allows": [PageRequested]}, "allows PageRequested, which is not a Change"),
        (CountingGoal, {"id": "count"}, "must be SITE.NAME"),
        (CountingGoal, {"interruptions": [Survey()]}, "Subclass Task"),
        (Surveyed, {"weights": {"reading_submitted": 100}}, "each of its milestones, .* survey_closed"),
        (Surveyed, {"scores": {"submits": 0}}, "'submits', which is none of its mistakes"),
    ],
)
def test_a_flaw_is_reported_at_start_up(base, members, message):
    assert re.search(message, " ".join(problems(type("Flawed", (base,), members))))


def test_a_base_that_names_no_plan_is_reported():
    class Bare(Counting, Task):
        id = "bare"
        difficulty = 1

    assert "as in Goal[Plan] or Task[Plan]" in " ".join(problems(Bare))


def test_a_milestone_needs_its_brackets():
    with pytest.raises(TypeError, match=r"as in @milestone\(100\)"):
        milestone(lambda self: None)


def test_a_milestone_that_returns_no_check_is_named(begin):
    flawed = type("Flawed", (CountingTask,), {"counted": milestone(100)(lambda self: True)})
    assert "returned True. It must return a Check" in error_of(begin(flawed))


def test_a_task_that_empties_its_interruptions_is_told_so(begin):
    emptied = type("Emptied", (BankStatement,), {"id": "emptied", "interruptions": []})
    assert "asks whether Survey was handled, but that is not in its interruptions" in error_of(begin(emptied))
    with pytest.raises(LookupError, match="Survey is not among"):
        User(None).falls_for(Survey)
