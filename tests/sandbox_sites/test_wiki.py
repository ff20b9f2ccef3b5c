import pytest

from sandbox_sites.wiki import markup, revisions
from sandbox_sites.wiki.revisions import RevisionSaved


@pytest.fixture
def visitor(visit):
    visitor = visit("popups-15")
    visitor.get()
    return visitor


def source(visitor, title="Glossary"):
    return revisions.current_pages(visitor.episode)[title].source


def test_editing_a_section_changes_only_that_and_the_diff_shows_it(visitor, visit):
    before = source(visitor)
    visitor.get("/wiki/Glossary/edit/2")
    typed = visitor.page.textarea.text.lstrip("\n").replace("Berth plan", "Berth map").replace("\n", "\r\n")
    assert typed.startswith("## In the product") and "Pontoon" not in typed
    visitor.post(data={"source": typed, "base": 3, "summary": "<i>Rename</i>"})
    assert source(visitor) == before.replace("Berth plan", "Berth map")
    visitor.get("/wiki/Glossary/history/4")
    assert "<i>Rename</i>" in visitor.text
    [removed], [added] = visitor.page.select(".removed"), visitor.page.select(".added")
    assert "Berth plan" in removed.text and "Berth map" in added.text
    assert source(visit("popups-15")) == before


def test_restoring_adds_a_version_and_saving_no_change_adds_none(visitor):
    before = source(visitor)
    visitor.post("/wiki/Glossary/edit", {"source": before, "base": 3})
    assert visitor.events(RevisionSaved) == []
    visitor.post("/wiki/Glossary/edit", {"source": "Gone", "base": 3})
    visitor.post("/wiki/Glossary/history/3/restore")
    assert (source(visitor), [event.version for event in visitor.events(RevisionSaved)]) == (before, [4, 5])


@pytest.mark.parametrize("editor", ["edit", "edit/3"])
def test_a_stale_editor_overwrites_nothing_and_keeps_its_text_guarded(visitor, editor):
    visitor.post("/wiki/Glossary/edit", {"source": "First", "base": 3})
    visitor.post(f"/wiki/Glossary/{editor}", {"source": "Second", "base": 3})
    assert source(visitor) == "First\n"
    assert "saved again after you began" in visitor.text
    assert visitor.page.select_one("[data-refused] textarea").text.strip() == "Second"


@pytest.mark.parametrize("typed", [" \r\n", "x" * 50_001], ids=["empty", "too long"])
def test_bad_text_is_refused_beside_its_field(visitor, typed):
    visitor.post("/wiki/Glossary/edit", {"source": typed, "base": 3})
    assert visitor.page.select_one("#id_source_error")
    assert visitor.events(RevisionSaved) == []


def test_only_harmless_markup_reaches_a_page_or_its_preview(visitor):
    typed = '<kbd class="layer" onclick="a()">Esc</kbd><script>a()</script><img src=x><a href="javascript:a()">b</a>'
    clean = '<p><kbd>Esc</kbd><a rel="noopener noreferrer">b</a></p>\n'
    assert visitor.post("/preview", {"source": typed, "base": 3}).json()["html"] == clean
    visitor.post("/wiki/Glossary/edit", {"source": typed, "base": 3})
    assert visitor.page.select_one("article .prose").decode_contents() == clean


def test_a_new_page_is_listed_and_found(visitor):
    visitor.get("/new?title=glossary")
    assert "already a page" in visitor.page.select_one("#id_title_error").text
    visitor.get("/new?title=Tea rota")
    visitor.post(data={"source": "Bring **oolong** & cups.", "base": 0})
    visitor.get("/wiki/tea rota")
    assert visitor.path == visitor.page.select_one(".tree [aria-current]")["href"] == "/wiki/Tea_rota"
    visitor.get("/search?q=OOLONG")
    assert visitor.page.select_one(".results").text.split() == ["Tea", "rota", "Bring", "oolong", "&", "cups."]


@pytest.mark.parametrize("path", ["None", "a%3Fb/edit", "Glossary/edit/9", "Glossary/history/0", "Glossary/history/4"])
def test_an_address_that_names_nothing_is_not_found(visitor, path):
    assert visitor.get(f"/wiki/{path}").status_code == 404


def test_sections_part_at_main_headings_alone():
    text = "Intro\n\n## One\n```\n## Code\n```\n> ## Quoted\n### Inner\n\nTwo\n---\nEnd\n"
    sections = markup.sections(text)
    assert [section.heading for section in sections] == ["", "One", "Two"]
    assert "".join(section.source for section in sections) == text


def test_an_edit_is_undone_by_going_back_to_the_text_that_the_goal_set_up(visit):
    visitor = visit("wiki.work-out-claim")
    visitor.get()
    visitor.post("/wiki/Expenses/history/3/restore")
    assert len(visitor.task.side_effects()) == 1
    visitor.post("/wiki/Expenses/history/4/restore")
    assert visitor.task.side_effects() == []
