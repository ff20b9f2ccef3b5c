from collections import Counter

import pytest

from sandbox_sites.sheet.editing import CellEdited
from sandbox_sites.sheet.workbooks import EXPENSES
from tests.driving import key, payloads, typing
from tests.sandbox_sites.test_every_site import crawl

EDITOR = f"http://sheet.local/d/{EXPENSES}"


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-16")
    visitor.get(EDITOR)
    return visitor


def shown(visitor, address):
    visitor.get(EDITOR)
    return visitor.page.find("td", {"aria-label": address}).text


def test_an_edit_stays_text_and_stays_in_its_episode(visitor, visit):
    for _ in range(2):
        visitor.post(f"{EDITOR}/cells", {"F2": "=<b>é</b>"})
    assert shown(visitor, "F2") == "=<b>é</b>"
    assert len(visitor.events(CellEdited)) == 1
    assert shown(visit("popups-16"), "F2") == ""


@pytest.mark.parametrize(("cells", "cause"), [({"K1": "x"}, "no cell 'K1'"), ({"F3": "x" * 1001}, "at most 1000")])
def test_one_bad_cell_saves_none(visitor, cells, cause):
    assert cause in visitor.post(f"{EDITOR}/cells", {"F2": "Yes", **cells}).json()["error"]
    assert shown(visitor, "F2") == ""


def test_its_links_lead_somewhere(visitor):
    assert len(list(crawl(visitor, set(), Counter()))) >= 8


def test_keys_and_the_clipboard_in_a_desktops_browser(start):
    episode = start("popups-16")

    def click(name, **options):
        elements = episode.observation.screens["desktop"].tree.walk()
        x, y = next(each.point for each in elements if each.name == name and each.role != "text")
        episode.step({"type": "click", "x": x, "y": y, **options})

    def edits():
        return [(each["address"], each["text"]) for each in payloads(episode, CellEdited.event_name)]

    episode.step([key("ctrl+ArrowRight"), key("ArrowDown"), typing("Yes\nlost"), key("Escape"), typing("Nö")])
    episode.step([key("ArrowUp"), key("F2"), key("ArrowLeft"), typing("-\t")])
    assert edits() == [("F2", "Yes"), ("F3", "Nö"), ("F2", "Ye-s")]

    click("shortcuts.txt", count=2)
    episode.step([key("ctrl+a"), key("ctrl+c")])
    click("F5")
    episode.step(key("ctrl+v"))
    assert edits()[3:] == [("F5", "Sheets: sheet.local"), ("F6", "News: news.local")]

    click("Dismiss")  # the toast, after which the keys must reach the sheet again
    episode.step([key("ctrl+z"), key("ArrowUp"), key("ArrowUp"), key("ctrl+x")])
    click("Name box")
    episode.step([typing("f8:f9\n"), key("ctrl+v")])
    assert edits()[5:] == [("F5", ""), ("F6", ""), ("F3", ""), ("F8", "Nö"), ("F9", "Nö")]


def test_a_signed_out_visitor_can_neither_read_nor_edit(visitor):
    visitor.post("/sign-out")
    assert visitor.path == "/sign-in"
    visitor.get(EDITOR)
    assert visitor.path == "/sign-in"
    assert visitor.post(f"{EDITOR}/cells", {"F2": "Yes"}).status_code == 403
    assert visitor.events(CellEdited) == []


@pytest.mark.parametrize(
    ("amount", "more", "score"), [("£{}", {}, 1), (" {}0", {}, 1), ("{}1", {}, 0), ("{}", {"F2": "No"}, 0)]
)
def test_a_new_requests_amount_may_be_written_in_any_way(visit, amount, more, score):
    visitor = visit("sheet.add-request")
    plan, number = visitor.task.plan, int(shown(visitor, "A26")[3:]) + 1
    row = {"A27": f"ex-{number}", "B27": plan.employee, "C27": plan.team, "D27": plan.item}
    visitor.post(f"{EDITOR}/cells", {**row, "E27": amount.format(plan.amount), **more})
    assert visitor.grade().score == score
