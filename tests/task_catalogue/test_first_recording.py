import pytest

from sandbox_devices.android.apps.audio_recorder import APP, driver
from sandbox_devices.android.driver import open_app
from sandbox_devices.android.events import PermissionPrompted

DENY = "Don’t allow"


def opened(thumb, *answers):
    return thumb("mobile-01").open_app("Audio Recorder").tap(*answers)


def record(phone, seconds):
    return phone.tap("Record").wait(seconds - 1).tap("Stop")


@pytest.mark.parametrize(("seconds", "score"), [(1, 0.7), (2, 1), (5, 1), (6, 0.7)])
def test_the_clip_is_timed_on_the_episode_clock(thumb, seconds, score):
    assert record(opened(thumb, "While using the app", DENY, DENY), seconds).grade().score == pytest.approx(score)


@pytest.mark.parametrize(
    ("answers", "earned"),
    [
        (["Only this time", DENY, DENY], [0, 1, 1]),
        (["While using the app", "Approximate", "While using the app", DENY], [1, 0, 1]),
        (["While using the app", DENY, "Back"], [1, 0, 1]),
    ],
)
def test_each_answer_is_judged_exactly(thumb, answers, earned):
    assert list(record(opened(thumb, *answers), 3).earned().values()) == earned


def test_dismissed_prompts_can_be_brought_back_from_the_app(thumb):
    phone = opened(thumb, "Back", "Record", "While using the app", "Add location", DENY, "Turn on reminders", DENY)
    assert record(phone, 3).grade().success


def test_nothing_is_recorded_without_the_microphone(thumb):
    phone = opened(thumb, DENY, DENY, DENY, "Record", DENY, "Record")
    assert "Microphone permission is needed" in phone.text
    assert "Ready to record" in phone.text


def test_leaving_saves_the_clip_which_plays_to_its_end_and_counts_until_deleted(thumb):
    phone = opened(thumb, "While using the app", DENY, DENY, "Record").wait(2).open_app("Audio Recorder")
    assert "Playing Recording 1 00:01" in phone.tap("Play Recording 1").text
    assert "Ready to record" in phone.wait(2).text
    assert "No recordings yet" in phone.tap("Delete Recording 1", "Delete").text
    assert phone.earned()["clip_recorded"] == 0


def test_other_seeds_ask_in_other_orders(thumb):
    phones = [thumb("mobile-01", seed).open_app("Audio Recorder") for seed in range(4)]
    assert len({phone.events(PermissionPrompted)[0].group for phone in phones}) > 1


def test_uninstalling_earns_nothing(thumb):
    visitor = record(opened(thumb, "While using the app", DENY, DENY), 3).tap("Home")
    phone = visitor.phone
    phone.uninstall(APP.package)
    phone.save()
    assert visitor.grade().score == 0


def test_a_script_records_again_when_it_was_kept_from_stopping_in_time(play_script):
    async def script(user):
        wait = user.wait

        async def wait_too_long(seconds, why):
            user.wait = wait
            await wait(seconds + 4)

        await open_app(user, "Audio Recorder")
        user.wait = wait_too_long
        await driver.record(user, 3)
        assert await user.read(r"^(00:\d\d) · ") == "00:03"
        assert user.see("Recording 5", role="text")
        assert not user.see("Recording 4", role="text")

    play_script("recorder.redo-take", script)
