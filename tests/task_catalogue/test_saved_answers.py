"""`answer.txt` and notes grade the same however they were saved."""

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from device_bridge.ios.state import Note
from sandbox_devices.android.apps.markor import notebook

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
LINE_ENDS = ("\n", "\r\n", "\r", " \r\n\r\n")


def saved(*lines):
    return [(end.join(lines) + end).encode(encoding) for encoding in ENCODINGS for end in LINE_ENDS]


def test_an_answer(visit):
    visitor = visit("popups-12")
    task = visitor.task
    for content in saved(task.plan.wine, f"¥{task.plan.price:,}\xa0a bottle"):
        visitor.write_file("answer.txt", content)
        assert task.price_or_refusal().passed, content


@settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(content=st.binary())
@example(content="61\0".encode("utf-16"))
@example(content=b"\xff\xfe\x00\xd8")
def test_no_answer_turns_a_score_into_a_fault(visit, content):
    visitor = visit("popups-01")
    visitor.write_file("answer.txt", content)
    assert visitor.grade().score == 0


@pytest.mark.parametrize("line", ["{},{}", '"{}","{}"', "• “{}”, {}"])
def test_a_markor_note(visit, line):
    visitor = visit("mobile-13")
    task = visitor.task
    for content in saved(*(line.format(label, count) for label, [count] in task.counts.items())):
        task.after.files[notebook.FOLDER + task.plan.note] = content
        vars(task).pop("listing", None)
        assert (task.right_apps() & task.right_counts() & task.format_and_order()).passed, content


@pytest.mark.parametrize(("line", "earned"), [("{};{}", [1, 1, 0]), ("{}\t{}", [1, 1, 0]), ("{},{}.0", [1, 1, 0])])
def test_a_spreadsheets_form_costs_only_the_share_for_form(thumb, line, earned):
    phone = thumb("mobile-13")
    phone.write_note("loc_usage.md", "\n".join(line.format(app, n) for app, [n] in phone.task.counts.items()))
    assert list(phone.earned().values()) == earned


def test_a_note_in_notes(visit):
    task = visit("mobile-15").task
    for end in (*LINE_ENDS, "\u2028"):
        text = end.join(["\ufeff" + task.plan.note, *task.plan.holders])
        task.after.notes = [Note(identifier="new", text=text, modified=task.episode.now)]
        assert task.note_lists_the_holders().passed, text
