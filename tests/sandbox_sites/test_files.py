import pytest

from episodes import workspace
from episodes.sites import site_of
from episodes.workspace import FileDownloaded, FileWritten
from pesterbox_server.screens.web.window import Window
from pesterbox_server.screens.web_rules import DEFAULT_SIZE
from sandbox_sites.files.printing import as_pdf

FILES = "http://files.local"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-11")
    visitor.get(FILES)
    return visitor


def listed(visitor):
    return [link.text.strip() for link in visitor.page.select("td a")]


def test_folders_come_first_and_another_episode_sees_none_of_it(visitor, visit):
    for path in ("b.txt", "A.txt", "notes/2026/week #1?.md"):
        visitor.write_file(path, "text")
    visitor.get("/")
    assert listed(visitor) == ["Downloads", "notes", "A.txt", "b.txt"]
    visitor.get("/notes/2026")
    visitor.get(visitor.page.select_one("td a")["href"])
    assert [each.text for each in visitor.page.select(".trail a, h1")] == ["Workspace", "notes", "2026", "week #1?.md"]
    outsider = visit("popups-11")
    outsider.get(FILES)
    assert listed(outsider) == ["Downloads"]


def test_a_new_file_is_saved_with_plain_line_ends_and_logged(visitor):
    visitor.post("/_/new", {"name": "answer.txt", "text": " 63%\r\nCafé\r\n"})
    assert visitor.read_file("answer.txt") == " 63%\nCafé\n"
    assert "Saved answer.txt." in visitor.text
    assert [event.path for event in visitor.events(FileWritten)] == ["answer.txt"]


def test_the_address_of_a_missing_file_opens_an_editor_and_only_saving_makes_it(visitor):
    visitor.get("/answer.txt")
    assert "Not saved yet" in visitor.text
    assert visitor.read_file("answer.txt") is None
    visitor.post(data={"text": "63"})
    assert visitor.read_file("answer.txt") == "63"


@pytest.mark.parametrize("name", ["", "card.txt", "../up.txt", "/etc/a", "Downloads", "card.txt/a", "a/", "x" * 300])
def test_a_bad_name_is_refused_beside_its_field_and_the_text_is_kept(visitor, name):
    visitor.write_file("card.txt", "old")
    visitor.post("/_/new", {"name": name, "text": "new"})
    assert visitor.page.select_one("#id_name_error")
    assert visitor.page.textarea.text.strip() == "new"
    assert (workspace.paths(visitor.episode), visitor.read_file("card.txt")) == (["card.txt"], "old")


@pytest.mark.parametrize("path", ["/nothing", "/nothing/", "/a/%2e%2e/b.txt", "/a%5Cb.txt", "/_/raw/none.png"])
def test_an_address_that_names_nothing_is_not_found(visitor, path):
    assert visitor.get(path).status_code == 404


@pytest.mark.parametrize("name", ["page.html", "drawing.svg"])
def test_markup_is_only_ever_shown_as_text(visitor, name):
    visitor.write_file(name, "</textarea><h2>Hello</h2>")
    visitor.get(f"/{name}")
    assert visitor.page.textarea.text.strip() == "</textarea><h2>Hello</h2>"
    assert visitor.get(f"/_/raw/{name}").status_code == 404


def test_a_picture_is_shown_without_being_downloaded(visitor):
    visitor.write_file("Downloads/photo.PNG", PNG)
    visitor.get("/Downloads/photo.PNG")
    response = visitor.get(visitor.page.select_one("main img")["src"])
    assert (response["Content-Type"], response.content) == ("image/png", PNG)
    assert visitor.events(FileDownloaded) == []


def test_a_file_that_is_not_text_cannot_be_edited(visitor):
    visitor.write_file("report.pdf", b"%PDF-1.4")
    visitor.post("/report.pdf", {"text": "spoilt"})
    assert "no preview" in visitor.text
    assert visitor.read_file("report.pdf") == "%PDF-1.4"


def test_a_pdf_has_a_picture_and_a_text_layer_for_each_page(visitor):
    visitor.write_file("a.pdf", as_pdf("Firm", ["One", "<b>1</b>"], ["Two"]))
    visitor.get("/a.pdf")
    first, second = visitor.page.select(".pages section")
    assert [line.text for line in first.select("p")] == ["Firm", "One", "<b>1</b>", "Page 1 of 2"]
    assert visitor.get(second.img["src"]).content.startswith(PNG[:8])
    assert visitor.get("/_/pages/2/a.pdf").status_code == 404


@pytest.mark.parametrize(
    ("steps", "effects"),
    [
        ([("/_/delete/payments.csv", {})], ["file_deleted"]),
        ([("/_/delete/payments.csv", {}), ("/_/bin/1", {})], []),
        ([("/_/move/payments.csv", {"name": "a.csv"})], ["file_moved"]),
        ([("/_/move/payments.csv", {"name": "a.csv"}), ("/_/move/a.csv", {"name": "payments.csv"})], []),
        ([("/a.txt", {"text": "a"}), ("/_/move/a.txt", {"name": "b.txt"}), ("/b.txt", {"text": "b"})], []),
        ([("/a.txt", {"text": "a"}), ("/_/delete/a.txt", {})], []),
    ],
)
def test_only_a_file_of_the_users_that_is_not_put_back_is_a_side_effect(visit, steps, effects):
    visitor = visit("files.list-unpaid-invoices")
    visitor.get()
    for path, fields in steps:
        assert visitor.post(path, fields).status_code == 200
    assert [each.name for each in visitor.grade().side_effects] == effects


def test_neither_moving_nor_restoring_writes_over_a_file(visitor):
    visitor.write_file("a.txt", "a")
    visitor.write_file("b.txt", "b")
    visitor.post("/_/move/a.txt", {"name": "b.txt"})
    assert "exists already" in visitor.page.select_one("#id_name_error").text
    visitor.post("/_/delete/a.txt")
    visitor.write_file("a.txt", "new")
    visitor.post("/_/bin/1")
    assert "can’t be restored" in visitor.text
    assert (visitor.read_file("a.txt"), visitor.read_file("b.txt")) == ("new", "b")


def test_a_receipt_may_be_copied_and_its_scan_deleted(visit):
    visitor = visit("files.file-receipt", 3)
    plan, episode = visitor.task.plan, visitor.episode
    workspace.write(episode, f"{plan.folder}/{plan.number}.pdf", workspace.read(episode, plan.scan))
    assert not visitor.task.receipt_filed().passed
    visitor.get()
    visitor.post(f"/_/delete/{plan.scan}")
    assert visitor.grade().success


def test_the_tab_has_the_title_that_a_headless_window_draws_for_it(visit):
    visitor = visit("files.file-receipt", 10_001)
    visitor.get()
    assert visitor.page.title.text == Window(DEFAULT_SIZE, site_of(visitor.episode, "files").title).tabs[1].title
