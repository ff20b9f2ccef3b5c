import re

from episodes.sites import all_sites

UTILITY = all_sites()["utility"]


def face(visit, task, seed):
    visitor = visit(task, seed).without_interruptions()
    visitor.get("/")
    theme = visitor.page.head.style.text if visitor.page.head.style else ""
    return (
        visitor.page.select_one(".brand").text.strip(),
        theme,
        [each.text for each in visitor.page.select("header nav a")],
    )


def test_the_catalogue_and_seed_0_keep_the_sites_own_brand(visit):
    own = (UTILITY.title, "", face(visit, "popups-11", 0)[2])
    assert [face(visit, *each) for each in (("popups-11", 5), ("utility.submit-reading", 0))] == [own, own]


def test_elsewhere_the_name_the_palette_the_type_and_the_menu_follow_the_seed(visit):
    faces = [face(visit, "utility.submit-reading", seed) for seed in range(1, 17)]
    assert len({name for name, _, _ in faces}) == 3
    assert len({re.search("--brand: (.+?);", theme)[1] for _, theme, _ in faces}) >= 6
    assert len({re.search("--font: (.+?);", theme)[1] for _, theme, _ in faces}) >= 3
    assert len({tuple(menu) for _, _, menu in faces}) >= 6
    assert len({frozenset(menu) for _, _, menu in faces}) == 1
    assert face(visit, "utility.submit-reading", 1) == faces[0]


def test_an_interruption_names_the_site_as_the_page_does(visit):
    visitor = visit("utility.submit-reading", 10_000, interruptions="+cookie-wall", looks={"cookie-wall": "modal"})
    visitor.get()
    name = visitor.page.select_one(".brand").text.strip()
    assert name in UTILITY.other_titles
    assert name in visitor.page.select_one("dialog").text
