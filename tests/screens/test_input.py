from functools import partial

import pytest

from tests.browsers import played_on
from tests.driving import at, click, key, navigate, payloads, put_chat_away, see, tree, typing, wait

NOTE = "Anything we should know? (optional)"


@pytest.fixture
def start(start, screen):
    return partial(start, **played_on(screen))


@pytest.fixture
def episode(start):
    return put_chat_away(start(max_steps=200))


def test_any_unicode_typed_into_a_form_is_stored_exactly(episode):
    text = "São João €12 日本 <b>&"
    click(episode, "Meter reading")
    episode.step([typing(f"48213\t{text}")])
    click(episode, "Submit")
    assert payloads(episode, "utility.reading_submitted") == [{"value": 48213, "note": text}]
    assert text in tree(episode).text


def test_every_key_and_an_emoji_arrive_in_order_and_the_editor_saves_them(episode):
    keys = "".join(map(chr, range(32, 127)))
    text = f"{keys}\n{keys * 20}" + "\n\né😀a👩‍💻z\nend"
    episode.step(navigate("files.local/notes.txt"))
    click(episode, "Contents")
    episode.step([key("CapsLock"), typing(text)])
    click(episode, "Save")
    assert episode.read_file("notes.txt").decode() == text


def test_keys_by_their_x11_and_w3c_names_do_what_a_keyboards_do(episode):
    click(episode, NOTE)
    names = "less at underscore NumpadAdd KP_7 eacute Cyrillic_zhe € Power dead_acute F20 Num_Lock KeyZ KP_Left ssharp"
    episode.step([key(name) for name in names.split()])
    assert see(episode, NOTE).value == "<@_+7éж€ßz"
    episode.step([key("ctrl+a"), key("Cut"), key("ISO_Left_Tab"), key("Numpad4"), key("Tab"), key("XF86Paste")])
    assert (see(episode, "Meter reading").value, see(episode, NOTE).value) == ("4", "<@_+7éж€ßz")


def test_an_https_address_opens_the_site_whether_navigated_to_or_typed(episode):
    assert episode.step(navigate("https://fly.local/")).url == "http://fly.local/"
    assert episode.step(navigate("HTTPS://Utility.local:443/bills?a=B")).url == "http://utility.local/bills?a=B"
    assert (
        episode.step([key("ctrl+l"), typing("https://utility.local/readings\n")]).url == "http://utility.local/readings"
    )
    assert see(episode, "Send a reading")
    assert episode.step(key("BrowserBack")).url == "http://utility.local/bills?a=B"


def test_two_separate_clicks_never_make_a_double_click_but_a_count_does(episode):
    click(episode, NOTE)
    episode.step(typing("word"))
    left, top, _, height = see(episode, NOTE).box
    on_word = {"type": "click", "x": left + 25, "y": top + height // 2}
    episode.step([on_word, on_word, typing("-")])
    assert see(episode, NOTE).value.replace("-", "") == "word"
    episode.step([key("CTRL+A"), typing("word"), {**on_word, "count": 2}, typing("-")])
    assert see(episode, NOTE).value == "-"


def test_dragging_and_the_pointer_actions_and_shift_click_select_text(episode):
    left, top, width, height = see(episode, NOTE).box
    first, last = ({"x": x, "y": top + height // 2} for x in (left + 5, left + width - 20))
    selections = [
        [{"type": "drag", "path": [list(last.values()), list(first.values())]}],
        [{"type": "pointer_down", **last}, {"type": "move", **first}, {"type": "pointer_up", **first}],
        [{"type": "click", **first}, {"type": "click", **last, "modifiers": ["shift"]}],
    ]
    click(episode, NOTE)
    for selection in selections:
        episode.step([typing("some words"), *selection, key("BackSpace")])
        assert see(episode, NOTE).value == ""


def test_scrolling_is_exact_and_history_buttons_work(episode):
    episode.step(navigate("http://utility.local/readings"))
    before = see(episode, "Send a reading").box[1]
    for turns in (1, 2):
        episode.step({"type": "scroll", "x": 600, "y": 500, "dy": 37})
        assert see(episode, "Send a reading").box[1] == before - 37 * turns
    urls = [episode.step({"type": "system", "button": button}).url for button in ("back", "forward", "home")]
    assert [url.removeprefix("http://utility.local") for url in urls] == ["/readings/new", "/readings", "/readings/new"]


def test_the_workspace_is_in_the_second_tab_and_is_up_to_date(episode):
    episode.step({"type": "write_file", "path": "late.txt", "text": "x"})
    assert episode.step(key("ctrl+2")).url == "http://files.local/"
    assert see(episode, "late.txt")


def test_a_middle_click_opens_a_tab(episode):
    click(episode, "Bills", button="middle")
    assert episode.step(key("ctrl+9")).url == "http://utility.local/bills"


@pytest.mark.parametrize("screen", ["window"])
def test_a_torn_off_tab_fills_the_screen_and_closing_it_gives_the_first_window_back(episode):
    page = tree(episode).box
    observation = episode.step({"type": "drag", "path": [[380, 20], [600, 300]]})
    assert (observation.url, tree(episode).box) == ("http://files.local/", page)
    assert episode.step(key("ctrl+w")).url == "http://utility.local/readings/new"


def test_the_screenshot_shows_what_has_just_appeared_and_that_cuts_a_list_short(start):
    episode = start()
    submit = at(episode, "Submit")
    spot = (1100, 400)
    before = episode.observation.screens["browser"].to_pillow().getpixel(spot)
    observation = episode.step([wait(60), submit])
    assert [result.status for result in observation.results] == ["interrupted", "skipped"]
    assert (observation.step, observation.time) == (1, 3)
    assert (before, observation.screens["browser"].to_pillow().getpixel(spot)) != (before, before)
    assert see(episode, "Start chat")
    assert not see(episode, "Submit")


def test_closing_the_browser_ends_the_episode_with_the_grade_it_had_earned(episode):
    click(episode, "Meter reading")
    episode.step(typing("48213\n"))
    observation = episode.step([key("ctrl+w"), key("ctrl+w"), wait(1)])
    grade = episode.grade()
    assert observation.done
    assert [result.status for result in observation.results] == ["done", "done", "skipped"]
    assert (grade.status, grade.ended, grade.score) == ("graded", "abandoned", 1)
