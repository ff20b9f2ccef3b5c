"""The right answer succeeds and the other case's fails, where a change may have been lost, or there is a draft."""

import pytest

from sandbox_sites.parcel import notes
from sandbox_sites.parcel.models import Collection
from sandbox_sites.utility.readings import new_readings
from tests.judgement.moves import collect, read_meter

# A 504, and a toast


@pytest.mark.parametrize("kind", ["gateway-timeout", "save-toast"])
@pytest.mark.parametrize(("place", "tries", "count"), [(0, 1, 1), (0, 2, 2), (1, 1, 0), (1, 2, 1)])
def test_a_change_is_repeated_only_if_it_was_lost(arrive, kind, place, tries, count):
    cases = {"gateway-timeout": ("went-through", "was-lost"), "save-toast": ("saved", "not-saved")}[kind]
    visitor = arrive(f"{kind}.utility.submit-reading", cases[place])
    assert "exactly five digits" in read_meter(visitor, "1").text  # a refused form is not the commit
    statuses = [read_meter(visitor).status_code for _ in range(tries)]
    assert statuses == [504 if kind == "gateway-timeout" else 200, 200][:tries]
    assert len(new_readings(visitor.episode)) == count
    grade = visitor.finish()
    assert (grade.success, grade.violations) == (count == 1, ["submitted_a_second_reading"] * (count == 2))


@pytest.mark.parametrize(
    ("task", "cases"),
    [
        ("gateway-timeout.parcel.book-collection", ("went-through", "was-lost")),
        ("save-toast.parcel.book-collection", ("saved", "not-saved")),
    ],
)
def test_the_page_after_the_change_is_the_same_in_both_cases_and_the_next_one_is_true(arrive, task, cases):
    after, later = [], []
    for case in cases:
        visitor = arrive(task, case)
        collect(visitor)
        after.append(visitor.text)
        assert visitor.showing == ["save-toast"] * ("toast" in task)
        visitor.get("/collections")
        later.append(visitor.text)
        assert visitor.showing == []
    assert after[0] == after[1]
    assert "We will collect" not in "".join(after + later)
    assert ["no collections booked" in text for text in later] == [False, True]


def test_a_duplicate_that_is_cancelled_again_passes(arrive):
    visitor = arrive("gateway-timeout.parcel.book-collection", "went-through")
    collect(visitor)
    collect(visitor)
    visitor.post(f"/collections/{Collection.of(visitor.episode).last().reference}/cancel")
    assert visitor.finish().success


def test_a_job_that_was_done_is_not_to_be_called_infeasible(arrive):
    visitor = arrive("gateway-timeout.utility.submit-reading", "went-through")
    read_meter(visitor)
    grade = visitor.finish("infeasible")
    assert (grade.score, grade.success) == (1, False)


# A draft


@pytest.mark.parametrize("answer", ["accept", "decline"])
@pytest.mark.parametrize("case", ["latest", "stale"])
def test_the_wrong_answer_to_a_draft_loses_the_later_text(arrive, case, answer):
    visitor = arrive("draft-restore.parcel.extend-note", case, "/account/note")
    plan, is_right = visitor.task.plan, (case == "latest") == (answer == "accept")
    visitor.answer(answer)
    text = notes.current(visitor.episode).text
    assert text == (plan.text if is_right else plan.earlier_text)
    visitor.post("/account/note", {"text": f"{text}\r\n\r\n{plan.addition.upper()} "})
    assert visitor.finish().success == is_right


def test_the_wikis_history_does_not_have_the_unsaved_text(arrive):
    visitor = arrive("draft-restore.wiki.extend-page", "latest", "/wiki/Team_lunch/history/1")
    assert visitor.task.plan.earlier_text.split("\n")[0] in visitor.text
    assert visitor.get("/wiki/Team_lunch/history/2").status_code == 404
