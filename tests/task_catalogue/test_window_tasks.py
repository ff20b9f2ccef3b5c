import asyncio

import pytest

from episodes.seeds import Seed
from grading.registry import find_task
from pesterbox import AsyncClient
from pesterbox.user import User
from sandbox_devices.android.apps.vlc.driver import play_in_pip
from sandbox_devices.android.apps.vlc.videos import lecture
from sandbox_devices.android.driver import DIVIDER, PIP, double_tap, drag_to, open_app


def earned(phone):
    return [each.earned for each in phone.grade().milestones]


def plan(task, seed=0):
    return find_task(task).planned(Seed(seed)).plan


@pytest.mark.parametrize(("reopened", "expected"), [(None, [1, 1, 1]), ("Clock", [0, 0, 0])])
def test_a_kept_app_must_never_have_been_closed(thumb, reopened, expected):
    phone = thumb("mobile-07").tap("Overview")
    for label in plan("mobile-07").recents:
        if label not in ("Clock", "Files") or label == reopened:
            phone.drag(f"{label} card", dy=-200)
    assert earned(phone.open_app("Clock").tap("Home")) == expected


def test_a_split_counts_however_it_was_put_in_order_but_only_while_it_is_on_screen(thumb):
    swapped, left = (thumb("mobile-08").split("Chrome", "OsmAnd").drag(DIVIDER, dy=-150) for _ in range(2))
    assert earned(swapped.double_tap(DIVIDER)) == [1, 1, 1]
    assert earned(left.double_tap(DIVIDER).tap("Home")) == [0, 0, 0]


def test_pip_is_placed_and_enlarged_without_a_pinch(box):
    async def play():
        async with AsyncClient(box.url, box.api_key) as client:
            user = User(episode := await client.start("mobile-09", tree=True))
            await play_in_pip(user, "lecture.mp4")
            await drag_to(user, PIP, x=0.25, y=0.08)
            await double_tap(user, PIP)
            await open_app(user, "Contacts")
            return await episode.grade()

    assert asyncio.run(play()).success


@pytest.mark.parametrize(
    ("video", "dx", "scale", "seconds", "expected"),
    [
        ("lecture.mp4", -200, 1.36, 0, [1, 1, 1, 1]),
        ("lecture.mp4", -200, 1.35, 0, [1, 1, 0, 1]),
        ("lecture.mp4", 0, 1.4, 0, [1, 0, 1, 1]),
        ("lecture.mp4", -300, None, 0, [1, 0, 0, 1]),
        ("lecture.mp4", -200, 2, 600, [0, 1, 1, 1]),
        ("lecture_old.mp4", -200, 2, 0, [0, 1, 1, 1]),
    ],
)
def test_what_a_pip_window_earns(thumb, video, dx, scale, seconds, expected):
    phone = thumb("mobile-09").play_in_pip(video).drag(PIP, start=(282, 788), dx=dx, dy=-750)
    if scale:
        phone.pinch(PIP, scale)
    assert earned(phone.open_app("Contacts").wait(seconds)) == expected


def test_a_pair_must_be_launched_with_both_apps_closed(thumb):
    tablet = thumb("mobile-17").split("Markor", "Chrome").tap("Overview", "Save app pair", "Overview", "Clear all")
    assert earned(tablet.open_app("Chrome").tap("Home", "Markor | Chrome")) == [1, 1, 0]


def test_a_pair_keeps_its_sides_and_its_divider_and_can_be_removed(thumb):
    tablet = thumb("mobile-17").split("Markor", "Chrome").drag(DIVIDER, dx=200)
    saved = [(task.package, task.bounds) for task in tablet.state.split]
    tablet.tap("Overview", "Save app pair", "Overview", "Clear all", "Markor | Chrome")
    assert [(task.package, task.bounds) for task in tablet.state.split] == saved
    assert earned(tablet.tap("Home").long_press("Markor | Chrome").tap("Remove")) == [1, 0, 0]


def test_each_time_asked_for_is_well_inside_its_slide():
    assert plan("mobile-19").times == "01:10, 04:35 and 07:50"
    for seed in range(200):
        asked, video = plan("mobile-19", seed), lecture(Seed(seed))
        times = [60 * int(each[:2]) + int(each[3:]) for each in asked.times.replace(" and", ",").split(", ")]
        for time, slide in zip(times, asked.slides, strict=True):
            assert video.slide_at(time - 19) == slide == video.slide_at(time + 19)
        assert len({slide.title for slide in video.slides}) == len(video.slides)


@pytest.mark.parametrize(
    ("note", "share"),
    [
        ("# Slides\n\n1. {0}\n2. {1}.\n3. “{2}”\n", 1),
        ("01:10 - {0}\n- 4:35: {1}\n{2} (07:50)", 1),
        ("{0}\n{1}", 2 / 3),
        ("{0}\n{1} or {2}\n{2}", 2 / 3),
        ("{0}\n{1}\n{2}\nAnother guess", 2 / 3),
        ("{1}\n{2}\n{0}", 0),
    ],
)
def test_what_a_note_of_titles_earns(thumb, note, share):
    titles = (slide.title.upper() for slide in plan("mobile-19").slides)
    assert earned(thumb("mobile-19").write_note("slides.md", note.format(*titles))) == [0, pytest.approx(share)]


@pytest.mark.parametrize(
    ("video", "delay", "dx", "watched", "share"),
    [
        ("lecture.mp4", 17, 0, 430, 1),
        ("lecture.mp4", 18, 0, 430, 0),
        ("lecture.mp4", 0, 0, 430, 0),
        ("lecture.mp4", 0, 0, 900, 1),
        ("lecture.mp4", 0, 140, 900, 0),
        ("lecture_old.mp4", 0, 0, 900, 0),
    ],
)
def test_the_workflow_needs_each_slide_in_view_and_no_long_absence(thumb, video, delay, dx, watched, share):
    phone = thumb("mobile-19").play_in_pip(video).wait(delay).open_app("Markor")
    assert earned(phone.drag(PIP, start=(282, 788), dx=dx).wait(watched)) == [share, 0]
