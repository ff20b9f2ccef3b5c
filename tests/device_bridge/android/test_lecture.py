"""mobile-19: the film that set-up makes, and what polls prove of its playing."""

from io import BytesIO

import av
import pytest
from PIL import Image, ImageChops

from episodes.seeds import Seed
from sandbox_devices.android.apps.vlc.videos import FOLDER, LECTURE, lecture
from tests.adb.acts import MARKOR, VLC, place_the_video, watch_the_lecture
from tests.adb.phone import LAUNCHER

pytestmark = pytest.mark.slow

TITLE, TIME = (0, 65, 640, 140), (440, 270, 640, 360)


def test_the_film_shows_each_slide_for_its_time_and_a_running_clock(operate, phone):
    operate("mobile-19").set_up()
    with av.open(BytesIO(phone.files[FOLDER + LECTURE])) as film:
        assert (film.duration / av.time_base, film.streams.video[0].codec.name) == (600, "h264")
        titles, times, last = [], [], None
        for frame in film.decode(video=0):
            picture = Image.frombytes("L", (frame.planes[0].line_size, frame.height), bytes(frame.planes[0]))
            for box, changes in ((TITLE, titles), (TIME, times)):
                if not last or ImageChops.difference(picture.crop(box), last.crop(box)).getextrema()[1] > 128:
                    changes.append(frame.time)
            last = picture
    assert (titles, times) == ([slide.start for slide in lecture(Seed(0)).slides], list(range(600)))


def test_another_seeds_film_is_refused(operate):
    operate("mobile-19").set_up()
    assert "not the video that set-up makes" in operate("mobile-19", 1).upload("before").json()["error"]["message"]


@pytest.mark.parametrize(("speed", "stops", "earned"), [(2.0, False, 1), (1.0, False, 0), (1.0, True, 0)])
def test_the_position_follows_the_players_speed_until_it_goes(operate, phone, speed, stops, earned):
    operator = operate("mobile-19").begin()
    place_the_video(phone, None, None)
    phone.open(MARKOR)
    phone.play(VLC, "lecture", speed=speed)
    for _ in range(20 if stops else 10):
        operator.poll()
        phone.time += 25
        if stops:
            phone.playing.clear()
    assert operator.finish().milestones[0].earned == earned


@pytest.mark.parametrize(("seconds", "score"), [(15, 1), (25, 0.8)])
def test_an_absence_at_the_end_is_timed_by_the_device(operate, phone, seconds, score):
    operator = operate("mobile-19").begin()
    watch_the_lecture(phone, operator.job.plan, operator.poll)
    phone.open(LAUNCHER)
    operator.poll()
    phone.time += seconds
    assert operator.finish().score == score
