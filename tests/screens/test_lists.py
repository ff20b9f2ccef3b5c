"""A `window` has Chromium's own drop-down lists, and so shows what `headless` must do."""

import pytest

pytestmark = pytest.mark.browser

# What is done, and then the page's title, which logs each change and the sending of the form.
CASES = {
    "click:Fruit key:Down key:Tab": "Blood orange",
    "click:Fruit key:Down key:shift+Tab": "Blood orange",
    "click:Fruit key:Down key:Escape": "Blood orange",
    "click:Fruit key:Down key:Down key:Enter": "Cherry",
    "click:Fruit key:End key:Up key:space key:alt+Up": "Cherry",
    "click:Fruit type:Ch key:Tab": "Cherry",
    "click:Fruit type:cc key:Enter": "Citron",
    "click:Fruit type:Ch click:Note": "Cherry",
    "click:Fruit key:Down click:Send": "Blood orange",
    "click:Fruit key:Down click:Fruit click:Send": "Blood orange sent",
    "click:Fruit key:Down scroll:Send": "Blood orange",
    "click:Fruit click:Bramble click:Citron": "Citron",
    "key:Tab key:Down key:Down": "Blood orange Cherry",
    "key:Tab type:Ci": "Cherry Citron",
    "key:Tab key:Enter key:PageDown key:Enter": "Citron",
    "key:Tab key:space key:Down key:Tab": "Blood orange",
    "click:Fruit move:Cherry key:Tab": "Cherry",
    "click:Fruit move:Cherry key:Escape": "",
}


@pytest.fixture
def page(open_page, screen):
    return open_page(screen, "/lists")


def options(page):
    return [each.name for each in page.user.page.walk() if each.role == "option"]


@pytest.mark.sweep
def test_keys_and_clicks_choose_what_they_do_in_chromium(page):
    outcomes = {}
    for case in CASES:
        page.do("move", x=1000, y=600)  # away from where the list opens
        page.do("navigate", url="shop.local/lists")
        for kind, what in (step.split(":") for step in case.split()):
            if kind in ("key", "type"):
                page.do(kind, **{"keys" if kind == "key" else "text": what})
            else:
                x, y = page.user.see(what).point
                page.do(kind, x=x, y=y, **({"dy": 100} if kind == "scroll" else {}))
        outcomes[case] = page.user.page.name
        assert not options(page), case
    assert outcomes == CASES


def test_a_choice_that_is_left_by_tab_or_a_click_is_kept(page):
    page.run(page.user.click("Fruit"))
    page.do("type", text="Ch\t")
    page.run(page.user.click("Fruit"))
    page.do("key", keys="Down")
    page.run(page.user.click("Note"))
    assert page.user.page.name == "Cherry Citron"


def test_an_open_lists_options_are_in_the_tree_as_far_as_they_are_in_view(page):
    page.run(page.user.click("Fruit"))
    assert options(page) == ["Apple", "Blood orange", "Bramble", "Cherry", "Citron"]
    page.do("key", keys="Escape")
    page.run(page.user.click("Year"))
    page.do("type", text="1975")
    assert options(page) == [str(year) for year in range(1956, 1976)]
    page.run(page.user.click("1960", role="option"))
    assert (page.user.see("Year").value, options(page)) == ("1960", [])


@pytest.mark.parametrize("screen", ["phone"])
def test_a_list_takes_taps(page):
    for name in ("Fruit", "Cherry"):
        page.run(page.user.click(name))
    assert page.user.page.name == "Cherry"
