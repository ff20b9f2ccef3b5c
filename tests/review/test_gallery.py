import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from episodes.models import Episode
from episodes.sites import listed_sites
from grading.registry import all_tasks
from pesterbox_server import review
from pesterbox_server.review.login import login_link
from tests.review.records import page_of


def test_the_gallery_shows_every_task_with_a_picture_or_a_stand_in(client):
    cards = BeautifulSoup(client.get("/").text, "lxml").select("article:has(.picture) h3 a")
    assert sorted(card["href"] for card in cards) == [f"/admin/tasks/{task}/" for task in all_tasks()]


def test_the_pictures_are_of_tasks_and_small():
    files = list((Path(review.__file__).parent / "static/review/tasks").iterdir())
    assert files
    assert [file.name for file in files if file.stem not in all_tasks() or file.stat().st_size > 60_000] == []


def test_every_task_has_a_page(admin_client):
    assert {admin_client.get(f"/admin/tasks/{task}/").status_code for task in all_tasks()} == {200}
    assert admin_client.get("/admin/tasks/popups-99/").status_code == 404


def test_an_errand_and_an_entry_of_the_split_have_pages_too(visit, admin_client):
    for task, seed in (("errand.get-in-the-mood", 0), ("train.shop.buy-product", 10_000)):
        assert f'name="seed" value="{seed}"' in admin_client.get(f"/admin/tasks/{task}/").text
        visitor = visit(task, seed)
        visitor.grade()
        assert admin_client.get(page_of(visitor.episode)).status_code == 200


def test_playing_and_reviewing_need_a_login_and_a_link_gives_one_once(visit, client):
    episode = visit("popups-11", screen="own").episode
    pages = [f"/play/{episode.id}/", page_of(episode), "/admin/tasks/popups-11/"]
    posts = (client.post(path, {"task": "popups-11"}) for path in (pages[0], "/play/", "/watch/", "/browse/"))
    for response in (*map(client.get, pages), *posts):
        assert response.url.startswith("/admin/login/")
    link = login_link(pages[0])
    assert client.get(link).url == pages[0]
    assert {client.get(page).status_code for page in pages} == {200}
    client.logout()
    assert client.get(link).status_code == 403
    assert "No password?" in client.get("/admin/login/").text


@pytest.mark.parametrize(
    ("chosen", "status"),
    [({"seed": "7"}, 302), ({"seed": "-1"}, 400), ({"seed": "many"}, 400), ({"variant": "none"}, 400)],
)
def test_the_gallery_starts_a_task(admin_client, chosen, status):
    assert admin_client.post("/play/", {"task": "popups-11", **chosen}).status_code == status


@pytest.mark.parametrize("site", [site.host for site in listed_sites()])
def test_any_site_or_device_opens_with_no_task(admin_client, site):
    page = admin_client.post("/browse/", {"site": site}).url
    host, entry = re.search(r'href="http://([^/"]+)(/_/enter/\w+)"', admin_client.get(page).text).groups()
    browser = Client(headers={"host": host})
    assert browser.get(entry).status_code == 302
    assert browser.get("/", follow=True).status_code == 200
    assert "No episodes yet" in admin_client.get("/admin/episodes/episode/").text
    admin_client.post(page)
    assert not Episode.objects.exists()
    assert browser.get("/").status_code == 404
