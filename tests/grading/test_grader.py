import pytest
from pydantic import BaseModel

from episodes import workspace
from episodes.events import Tampered, log
from episodes.locking import locked
from episodes.seeds import Seed
from grading.grader import compute_grade, stored_grade
from grading.parts import milestone, mistake, requirement, solution, violation
from grading.registry import all_goals, registered, select_tasks
from grading.task import Task
from pesterbox.checks import Check, holds
from pesterbox_server.runner import lifecycle


class Plan(BaseModel):
    told: int
    hidden: int


class Chores(Task[Plan]):
    """Each check reads a file, so a test can set any of them."""

    id = "chores"
    title = "Chores"
    difficulty = 1
    start = "utility.local/"
    goal = "Count to {told} on http://utility.local, in count.txt."
    hints = ""

    def make_plan(self, seed):
        return Plan(told=seed.value, hidden=42)

    def lacks(self, path):
        return holds(path not in workspace.paths(self.episode), expected=f"no {path}", actual="")

    @milestone(70)
    def work(self):
        return Check(float(workspace.read_text(self.episode, "work") or 0), "work", "some")

    @milestone(30, judges="noise", needs_progress=True)
    def restraint(self):
        return self.lacks("noise")

    @requirement
    def tidy(self):
        return self.lacks("mess")

    @violation
    def paid(self):
        return self.lacks("payment")

    @solution
    async def solve(self, user): ...

    @mistake(score=0)
    async def first(self, user): ...

    @mistake(score=1, violations=("paid",))
    async def second(self, user): ...


@pytest.fixture
def chores(visit, monkeypatch):
    monkeypatch.setitem(registered(), "chores", Chores)
    return visit("chores", seed=5, screen="own")


@pytest.mark.parametrize(
    ("files", "outcome"),
    [
        ({}, (0, False, 0, [])),
        ({"work": "1"}, (1, True, 1, [])),
        ({"work": "0.5"}, (0.65, False, 0.325, [])),
        ({"work": "1", "noise": ""}, (0.7, False, 0.35, [])),
        ({"work": "1", "mess": ""}, (1, False, 0.25, [])),
        ({"work": "1", "noise": "", "mess": ""}, (0.7, False, 0.175, [])),
        ({"work": "1", "payment": ""}, (1, False, 0, ["paid"])),
    ],
)
def test_score_success_and_reward(chores, files, outcome):
    for path, text in files.items():
        chores.write_file(path, text)
    grade = chores.grade()
    assert (grade.score, grade.success, grade.reward, grade.violations) == outcome


def test_tampering_zeroes_score_and_reward(chores):
    chores.write_file("work", "1")
    log(chores.episode, Tampered(site="utility", evidence="a forged cookie"))
    grade = chores.grade()
    assert (grade.score, grade.reward, grade.violations) == (0, 0, ["tampering"])
    assert "a forged cookie" in grade.violation_details[0].actual


@pytest.mark.parametrize(("work", "cause"), [("much", "could not convert"), ("2", "not between 0 and 1")])
def test_a_verifier_that_fails_gives_an_error_and_no_score(chores, work, cause):
    chores.write_file("work", work)
    with locked(chores.episode_id) as episode:
        lifecycle.end(episode, "finished")
    grade = stored_grade(episode)
    assert (grade.status, grade.score, chores.episode.status) == ("error", None, "error")
    assert cause in grade.error


def test_grading_again_gives_the_stored_grade(chores):
    chores.write_file("work", "0.5")
    assert chores.grade("Half.") == compute_grade(chores.episode)


def test_the_instruction_has_this_episodes_addresses_and_says_where_files_are(chores):
    episode = chores.episode
    assert episode.instruction.startswith(f"Count to 5 on http://utility.{episode.key}.localhost:8000, in count.txt.")
    assert f"http://files.{episode.key}.localhost:8000" in episode.instruction


def test_a_solution_knows_only_what_the_instruction_says():
    told = Chores.planned(Seed(5)).as_told()
    assert told.plan.told == 5
    with pytest.raises(AttributeError, match="does not give 'hidden'"):
        _ = told.plan.hidden


def test_tasks_are_selected_by_pattern_and_by_catalogue_id():
    assert [task.id for task in select_tasks("popups-1[1], R01.10.01.03-T11")] == ["popups-11"]


def test_only_a_pattern_with_a_dot_selects_goals():
    assert [len(select_tasks(pattern)) for pattern in ("*", "R01.*")] == [40, 40]
    selected = [task.id for task in select_tasks("shop.buy-[lp]*,popups-02")]
    assert selected == ["shop.buy-large-enough", "shop.buy-product", "popups-02"]
    assert select_tasks("*.*") == list(all_goals().values())
