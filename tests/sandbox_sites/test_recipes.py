from xml.etree import ElementTree

import pytest

from episodes.seeds import Seed
from sandbox_sites.recipes.cookbook import COURSES, cookbook


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("q=FETA", {"Greek salad", "Shakshuka with feta"}),
        ("q=feta&course=Salads", {"Greek salad"}),
        ("q=<b>&course=%FF", set()),
    ],
)
def test_recipes_are_found_by_ingredient_and_course(visit, query, titles):
    visitor = visit("popups-05").without_interruptions()
    visitor.get(f"/recipes?{query}")
    assert {title.text for title in visitor.page.select("main h3")} == titles
    assert ("Nothing in the larder" in visitor.text) == (not titles)
    assert not visitor.page.select("h1 b")


def test_every_recipe_has_a_course_and_a_picture_made_of_known_shapes(visit):
    visitor = visit("popups-05")
    for recipe in cookbook(Seed(0)):
        assert recipe.course in COURSES
        picture = ElementTree.fromstring(visitor.get(f"/pictures/{recipe.slug}.svg").content)
        used = {each.get("href") for each in picture.iterfind(".//{*}use")}
        assert used and used <= {f"#{each.get('id')}" for each in picture.iter()}
    assert visitor.get("/pictures/toast.svg").status_code == 404


def test_the_box_and_the_list_are_private_and_their_changes_can_be_undone(visit):
    visitor = visit("recipes.save-best-rated")
    visitor.get()
    visitor.post("/box/lemon-tart", {"note": "<b>Sunday</b>"})
    assert "<b>Sunday</b>" in visitor.text
    for _ in range(2):
        visitor.post("/list/add/lemon-tart")
    items = [box["value"] for box in visitor.page.select("[name=item]")]
    assert len(items) == 6 and len(list(visitor.task.changes())) == 7
    visitor.post("/list/remove", {"item": items})
    visitor.post("/box/lemon-tart/remove")
    assert list(visitor.task.changes()) == []
    visitor.post("/sign-out")
    for path in ("/box", "/list"):
        visitor.get(path)
        assert visitor.path == "/sign-in"
