"""Draws docs/images from real episodes: python docs/screenshots.py [tasks looks phone ios review ...]"""

import io
import os
import secrets
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from typing import get_args
from unittest import mock

from PIL import Image
from selenium import webdriver

from pesterbox import Client, Episode, actions, programs
from pesterbox.client import Settings
from pesterbox.conditions import Language

GAP = 12
ROOT = Path(__file__).resolve().parent.parent


def picture(episode: Episode) -> Image.Image:
    return next(iter(episode.observe().screens.values())).to_pillow()


def click(episode: Episode, *names: str) -> Episode:
    for name in names:
        tree = next(iter(episode.observe().screens.values())).tree
        assert tree
        x, y = next(element.point for element in tree.walk() if element.name == name and element.point)
        episode.step(actions.Click(x=x, y=y))
    return episode


def open_app(episode: Episode, label: str) -> Episode:
    click(episode, "Home", "Search apps").step(actions.Type(text=f"{label}\n"))
    return episode


def save(name: str, pictures: list[Image.Image], columns: int, width: int) -> None:
    height = width * pictures[0].height // pictures[0].width
    rows = len(pictures) // columns
    sheet = Image.new("RGB", (columns * (width + GAP) - GAP, rows * (height + GAP) - GAP), "white")
    for place, each in enumerate(pictures):
        row, column = divmod(place, columns)
        sheet.paste(
            each.resize((width, height), Image.Resampling.LANCZOS), (column * (width + GAP), row * (height + GAP))
        )
    sheet.save(Path(__file__).parent / "images" / name, optimize=True)


def tasks(box: Client) -> None:
    news, shop, utility, parcel = (box.start(f"popups-{number}", tree=True) for number in ("01", "02", "11", "14"))
    click(shop, "Reject all").step(actions.Wait(seconds=10))
    utility.step(actions.Wait(seconds=10))
    parcel.step(actions.Navigate(url="parcel.local/account/addresses/delivery"))
    save("tasks.png", [picture(episode) for episode in (news, shop, utility, parcel)], columns=2, width=800)


def looks(_: Client) -> None:
    shown = {
        "cookie-wall": ("modal", "bottom-bar", "panel", "layered"),
        "chat": ("greeter", "assistant"),
        "newsletter": ("wheel", "digest"),
        "survey": ("faces", "scale"),
        "session-expiry": ("strip", "lock"),
    }
    tasks_that_show_them = {"PESTERBOX_TASKS": "tests.interruptions.look_tasks", "PYTHONPATH": str(ROOT)}
    pictures = []
    with mock.patch.dict(os.environ, tasks_that_show_them), Client.local() as box:
        for variant in (f"{kind}/{look}" for kind, names in shown.items() for look in names):
            episode = box.start("looks-01", variant=variant, screen="headless")
            episode.step(actions.Wait(seconds=2))
            pictures.append(picture(episode))
            episode.grade()
    save("looks.png", pictures, columns=4, width=480)


def generated(box: Client) -> None:
    goals = ("shop.buy-product", "fly.buy-ticket", "clinic.book-on-day", "news.find-person")
    shown = (
        ("cookie-wall", "bar-bottom_dark_row_accept_layer_none_w1"),
        ("upsell", "modal_poster_stack_faint_button_bait_w2"),
        ("survey", "sheet_tinted_row-reversed_decline_button_x_w3"),
        ("newsletter", "toast_paper_row_accept_x_x_w4"),
        ("newsletter", "drawer-right_branded_stack_accept_delay_none_w2"),
        ("cookie-wall", "corner_outlined_stack_even_button_none_w3"),
        ("timeout-warning", "modal_system_row_accept_link_none_w1"),
        ("virus-alert", "bar-top_dark_row_accept_link_none_w2"),
        ("region-selector", "modal_frosted_stack_accept_button_none_w1"),
        ("app-banner", "toast_branded_row_accept_link_x_w2"),
        ("session-expiry", "drawer-left_plain_stack_accept_button_none_w3"),
        ("cookie-wall", "sheet_poster_row_faint_button_bait-escape_w4"),
    )
    pictures = []
    for place, ((kind, look), language) in enumerate(zip(shown, cycle(get_args(Language)))):
        settings: Settings = {"interruptions": f"+{kind}", "looks": {kind: look}, "language": language}
        settings["screen"] = "headless"
        episode = box.start(goals[place % len(goals)], place + 1, **settings)
        episode.step(actions.Wait(seconds=3))
        pictures.append(picture(episode))
        episode.grade()
    save("generated.png", pictures, columns=4, width=480)


def phone(box: Client) -> None:
    episode = box.start("mobile-05", tree=True)
    screens = [
        picture(episode),
        picture(click(open_app(episode, "Audio Recorder"), "While using the app")),
        picture(click(open_app(episode, "Settings"), "Apps", "Audio Recorder", "Permissions")),
        picture(click(open_app(episode, "PhotoProbe"), "Allow limited access")),
    ]
    save("phone.png", screens, columns=4, width=380)


def desktops(box: Client) -> None:
    mac, pc = (box.start(task, tree=True) for task in ("popups-09", "popups-16"))
    click(mac, "Import…", "suppliers.vcf", "Open").step(actions.Wait(seconds=5))
    click(pc, "Start").step(actions.Type(text="approvals.csv\n"))
    click(pc, "F2").step(actions.Type(text="Yes\nNo\nNo\n" * 4))
    save("desktops.png", [picture(mac), picture(pc)], columns=2, width=800)


def notices(box: Client) -> None:
    def interrupted(goal: str, kind: str, look: str = "light") -> Episode:
        episode = box.start(goal, tree=True, interruptions=f"+{kind}", looks={kind: look})
        episode.step(actions.Wait(seconds=2))
        return episode

    android = interrupted("clock.set-alarm", "android-call")
    screens = [picture(android)]
    android.step(actions.Wait(seconds=30))
    android.step(actions.Drag(path=[(300, 10), (300, 600)]))
    screens += [picture(android), picture(interrupted("clock.set-alarm", "android-lock"))]
    screens.append(picture(interrupted("ios-notes.recover-notes", "ios-banner", "dark")))
    screens.append(picture(click(interrupted("ios-notes.recover-notes", "ios-tracking"), "Stride")))
    save("notices.png", screens, columns=5, width=304)


def browser(width: int, height: int) -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = str(programs.CHROME.require())
    for flag in (
        "--headless",
        "--hide-scrollbars",
        f"--window-size={width},{height}",
        *programs.chrome_sandbox_flags(),
    ):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(str(programs.CHROMEDRIVER.require())))


def report(_: Client) -> None:
    with tempfile.TemporaryDirectory() as folder, browser(1200, 1000) as chrome:
        subprocess.run(
            [sys.executable, "-m", "tests.review.measure_planted", "side-panel", folder], cwd=ROOT, check=True
        )
        chrome.get(Path(folder, "report.html").as_uri())
        opening = chrome.find_element("css selector", ".diagnosis .card").screenshot_as_png
        save("report.png", [Image.open(io.BytesIO(opening))], columns=1, width=1120)


def review(box: Client) -> None:
    episode = box.start("popups-01", tree=True, agent="a script", run=f"manual-{secrets.token_hex(3)}")
    click(episode, "Accept all").step([actions.WriteFile(path="answer.txt", text="63%"), actions.Finish()])
    command = [sys.executable, "-m", "pesterbox_server", "review"]
    undisplayed = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    with subprocess.Popen(command, env=undisplayed, stdout=subprocess.PIPE, text=True) as panel:
        try:
            with browser(1440, 1040) as chrome:
                chrome.get(next(line.split()[-1] for line in panel.stdout or () if "/login/" in line))
                chrome.execute_script("return document.querySelector('.frame:not([hidden]) img').decode()")
                save("review.png", [Image.open(io.BytesIO(chrome.get_screenshot_as_png()))], columns=1, width=1440)
        finally:
            panel.terminate()


def ios(box: Client) -> None:
    iphone = box.start("mobile-06", tree=True)
    screens = [
        picture(iphone),
        picture(click(iphone, "Page 2", "ScanIt")),
        picture(click(iphone, "Limit Access…", "IMG_0041", "IMG_0037")),
    ]
    click(iphone, "Done", "Allow While Using App", "Home", "Page 1", "Settings", "Search")
    iphone.step(actions.Type(text="ScanIt"))
    save("iphone.png", [*screens, picture(click(iphone, "ScanIt", "Location"))], columns=4, width=380)

    safari = click(box.start("ios-safari.send-texted-reading", tree=True), "Safari")
    screens = [picture(safari)]
    click(safari, "Plugsmith", "Tabs", "New Tab", "Address").step(actions.Type(text="we"))
    screens += [picture(safari), picture(click(safari, "Skylark Weather")), picture(click(safari, "Tabs"))]
    save("safari.png", screens, columns=4, width=380)

    ipad = click(box.start("mobile-16", tree=True), "Safari", "Safari multitasking", "Split View", "Notes")
    click(ipad, "Home", "Files", "Files multitasking", "Slide Over", "Safari")
    save("ipad.png", [picture(ipad)], columns=1, width=1180)

    ipad, screens = click(box.start("mobile-16", tree=True), "Safari", "Plugsmith"), []
    ipad.step(actions.Drag(path=[(590, 810), (590, 730)]))
    ipad.step(actions.PointerDown(x=777, y=754))
    for x in (720, 1110):
        ipad.step(actions.Move(x=x, y=240))
        screens.append(picture(ipad))
    save("ipad-drop.png", screens, columns=2, width=780)


if __name__ == "__main__":
    with Client.local() as client:
        for draw in (tasks, looks, generated, phone, ios, desktops, notices, report, review):
            if draw.__name__ in sys.argv[1:] or not sys.argv[1:]:
                draw(client)
