"""`answer.txt` and notes grade the same however they were saved."""

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from device_bridge.ios.state import Note
from grading import answers
from grading.lists import Listing
from pesterbox.text import decode
from sandbox_devices.android.apps.markor import notebook

ENCODINGS = [("", "utf-8"), ("", "cp1252"), *(("\ufeff", each) for each in ("utf-8", "utf-16-le", "utf-16-be"))]
LINE_ENDS = ("\n", "\r\n", "\r", " \r\n\r\n")


def saved(*lines):
    return [(mark + end.join(lines) + end).encode(encoding) for mark, encoding in ENCODINGS for end in LINE_ENDS]


def test_an_answer(visit):
    visitor = visit("popups-12")
    task = visitor.task
    for content in saved(task.plan.wine, f"¥{task.plan.price:,}\xa0a bottle"):
        visitor.write_file("answer.txt", content)
        assert task.price_or_refusal().passed, content


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["6", "61"])
def test_utf_16_without_a_mark_never_passes_and_is_named_as_the_cause(text, encoding):
    number, names = decode(text.encode(encoding)), decode("Maps\nVLC\n".encode(encoding))
    for check in (answers.number(number, 6), Listing(names, ["Maps", "VLC"]).right_names()):
        assert (check.earned, "UTF-16 with no byte-order mark" in check.actual) == (0, True)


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
