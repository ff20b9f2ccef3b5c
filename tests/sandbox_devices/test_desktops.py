import random

import pytest

from interruptions import engine
from sandbox_devices.desktop.desktop import installed
from sandbox_devices.desktop.pc import apps as pc_apps
from sandbox_devices.desktop.pc.pc import Pc
from sandbox_devices.desktop.window import Frame
from sandbox_devices.offers import Gesture
from tests.pointer import Pointer
from tests.thumb import draw

TEXTS = (
    *("", " ", "São João 日本 <b>&", "9" * 300, 'cat "open', "ls ~/Desktop", "dir Desktop", "type ..\\x", "rm", "/"),
    *("rm Desktop/contacts.vcf", "tccutil reset All", "shutdown /r /t ²", "shutdown /r /t 9", "news.local", "reg add"),
)


@pytest.fixture
def pc(visit):
    return Pointer(visit("popups-16").episode)


def test_windows_raise_minimise_and_close(pc):
    pc.launch("File Explorer").launch("Notepad")
    pc.within("File Explorer", "Desktop")
    assert pc.windows == ["Browser", "Notepad", "File Explorer"]
    assert pc.desktop.front.folder == "Desktop"
    pc.within("File Explorer", "Minimise").within("Tabulo Sheets", "Close")
    assert pc.windows == ["Notepad"]
    assert pc.launch("File Explorer").desktop.front.folder == "Desktop"
    assert pc.launch("File Explorer").windows == ["Notepad"]


def test_a_window_moves_and_resizes_but_stays_within_reach(pc):
    pc.launch("File Explorer").drag(".handle", (400, 160), (430, 200)).drag(".resizer", (0, 0), (-100, 50))
    assert pc.desktop.front.frame == Frame(250, 190, 600, 470)
    pc.drag(".handle", (0, 0), (5000, -5000)).drag(".resizer", (0, 0), (-5000, -5000))
    assert pc.desktop.front.frame == Frame(1040, 0, 340, 240)


def test_a_text_file_opens_and_saves_and_stays_text(pc):
    pc.within("Desktop icons", "shortcuts.txt", "doubletap").type("Text", "<b>é</b>").tap("Save")
    assert pc.state.files[rf"{pc.state.home}\Desktop\shortcuts.txt"] == "<b>é</b>".encode()
    assert pc.find("Text", "field")["data-value"] == "<b>é</b>"


def test_restarting_closes_every_window_resets_the_uptime_and_installs_the_update(pc):
    assert "Up time 0:00:00" not in pc.launch("Task Manager").text
    pc.tap("Start", "Power", "Update and restart")
    assert pc.text == "Starting up"
    assert pc.wait(10).windows == []
    assert "Up time 0:00:00:12" in pc.launch("Task Manager").text
    assert "You’re up to date" in pc.launch("Settings").tap("Windows Update").text


@pytest.mark.sweep
@pytest.mark.parametrize(("task", "seed"), [("popups-09", 0), ("popups-16", 1)])
def test_random_use_causes_no_error(visit, task, seed):
    """Only on what the screen offers. Drawing must change nothing, and every app must get its turn."""
    pointer, stream = Pointer(visit(task, seed).episode), random.Random(seed)
    desktop, seen = pointer.desktop, set()
    for _ in range(250):
        before = desktop.state.model_dump_json(), desktop.session.model_dump_json()
        _, offers = draw(desktop)
        assert (desktop.state.model_dump_json(), desktop.session.model_dump_json()) == before
        if offers.fields and stream.random() < 0.25:
            desktop.edit(*stream.choice(list(offers.fields.values())), stream.choice(TEXTS))
        elif offers.gestures and stream.random() < 0.1:
            path = {name: stream.uniform(-2000, 2000) for name in ("x", "y", "to_x", "to_y")}
            stream.choice(list(offers.gestures.values()))(desktop, Gesture(**path))
        elif offers.effects:
            desktop.apply(stream.choice(list(offers.effects.values())))
        desktop.save()
        engine.pass_time(desktop.episode, 1)
        desktop = pointer.site.device.of(desktop.episode)
        seen.add(type(desktop.front))
    assert seen >= set(desktop.apps)
    assert pointer.grade().status == "graded"


PAINT = """
from sandbox_devices.desktop.window import App, Window

class Paint(Window):
    app = App("Paint", "brush", "#000", "paint.exe")

APP = Paint
"""


def test_a_new_module_adds_its_app_after_the_usual_ones(tmp_path, monkeypatch):
    (tmp_path / "a_paint.py").write_text(PAINT)
    monkeypatch.setattr(pc_apps, "__path__", [str(tmp_path), *pc_apps.__path__])
    names = [each.app.name for each in installed("pc", first=["Settings", "Browser"])]
    assert names[:3] == ["Settings", "Browser", "Paint"]
    assert len(names) == len(Pc.apps) + 1


def chord(pointer, keys):
    return pointer.send(pointer.page.select_one(f'[aria-keyshortcuts="{keys}"]')["data-tap"])


def test_alt_tab_goes_to_the_last_window_and_with_shift_to_the_furthest(pc):
    pc.launch("File Explorer").launch("Notepad")
    assert chord(pc, "Alt+Tab").windows == ["Browser", "Notepad", "File Explorer"]
    assert chord(pc, "Alt+Tab").windows == ["Browser", "File Explorer", "Notepad"]
    pc.within("File Explorer", "Minimise")
    assert chord(pc, "Alt+Shift+Tab").windows == ["Browser", "Notepad", "File Explorer"]


def test_cmd_tab_restores_no_minimised_window(visit):
    mac = Pointer(visit("finder.trash-old-drafts").episode).launch("Terminal").launch("Finder").launch("TextEdit")
    assert chord(mac, "Meta+Tab").windows == ["Terminal", "TextEdit", "Finder"]
    mac.send(mac.page.select_one("[data-front] [aria-label=Minimise]")["data-tap"])
    assert chord(mac, "Meta+Shift+Tab").windows == ["TextEdit", "Terminal"]


@pytest.mark.parametrize(
    ("answer", "is_open", "is_saved"), [("Save", False, True), ("Don’t save", False, False), ("Cancel", True, False)]
)
def test_notepad_asks_before_it_drops_unsaved_text(pc, answer, is_open, is_saved):
    pc.within("Desktop icons", "shortcuts.txt", "doubletap").type("Text", "mine")
    pc.send(pc.page.select_one("[data-front] [aria-label=Close]")["data-tap"])
    assert "Do you want to save changes to" in pc.text
    pc.within("Notepad", answer)
    saved = pc.state.files[rf"{pc.state.home}\Desktop\shortcuts.txt"]
    assert ("Notepad" in pc.windows, saved == b"mine") == (is_open, is_saved)


def test_notepad_asks_before_another_file_replaces_new_text_and_opens_that_after_saving(pc):
    pc.launch("Notepad").type("Text", "mine").within("Desktop icons", "shortcuts.txt", "doubletap")
    pc.within("Notepad", "Save").within("Save as a new file", "Save")
    assert pc.state.files[rf"{pc.state.home}\Documents\Untitled.txt"] == b"mine"
    assert pc.desktop.front.name == "shortcuts.txt"
