"""What the released version stored still opens, exports and regrades. README.md says how it was made."""

import gzip
import json
import shutil
from importlib import import_module
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, transaction
from django.utils.module_loading import import_string

from episodes.models import Episode
from pesterbox_server.runner.results import read_results
from sandbox_devices.models import StoredDevice
from sandbox_devices.sites import all_devices

HERE = Path(__file__).parent
# Violations that the released verifiers missed.
FOUND_SINCE = {"popups-02": ["placed_an_unwanted_order"]}
LEFT_OPEN = {
    "mobile-01": "Allow Audio Recorder to access this device’s location?",
    "mobile-06": "Select Photos",
    "popups-09": "would like to access your contacts.",
    "popups-16": "Recommended",
}


@pytest.fixture(scope="module")
def released_database(django_db_setup, django_db_blocker):
    """Replaces the tests' database with the released one, migrated, in a transaction that is rolled back."""
    with django_db_blocker.unblock(), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        cursor.execute(gzip.decompress((HERE / "database.sql.gz").read_bytes()).decode())
        # Migrations usually commit one by one. In one transaction, deferred checks would block a later ALTER TABLE.
        cursor.execute("RESET search_path; SET CONSTRAINTS ALL IMMEDIATE")
        ContentType.objects.clear_cache()
        call_command("migrate", verbosity=0, skip_checks=True)
        yield
        transaction.set_rollback(True)
    ContentType.objects.clear_cache()


@pytest.fixture
def runs(released_database, db, settings, tmp_path, monkeypatch):
    """Gives a copy of each run's folder, by name."""
    settings.MEDIA_ROOT = shutil.copytree(HERE / "media", tmp_path / "media")
    for command in ("export", "regrade"):
        monkeypatch.setattr(f"pesterbox_server.management.commands.{command}.open_database", lambda: None)
    return {folder.name: folder for folder in shutil.copytree(HERE / "results", tmp_path / "results").iterdir()}


def grades_of(runs):
    return [grade for folder in runs.values() for grade in read_results(folder)]


def text_of(html):
    return " ".join(BeautifulSoup(html, "lxml").get_text(" ").split())


def verdict(grade):
    milestones = [(each.name, each.weight, each.earned) for each in grade.milestones]
    mishandled = [each.name for each in grade.encounters if each.mishandled]
    return grade.task, grade.status, grade.score, grade.success, grade.violations, milestones, mishandled


def test_every_episode_opens_in_the_panel(runs, admin_client):
    def read(path):
        response = admin_client.get(path)
        assert response.status_code == 200, path
        return response

    listing = read("/admin/episodes/episode/").text
    assert len(grades_of(runs)) == Episode.objects.count() == 16
    for episode in Episode.objects.all():
        assert str(episode.id) in listing
        page = text_of(read(f"/admin/episodes/episode/{episode.id}/change/").text)
        assert " ".join(episode.instruction.split()) in page
        assert ("The cable is near enough." in page) == (episode.task == "popups-02")
    assert all(name in read("/admin/episodes/run/").text for name in runs)
    assert "The cable is near enough." in read("/admin/review/review/").text
    [pictured] = read_results(runs["pictured"])
    page = BeautifulSoup(read(f"/admin/episodes/episode/{pictured.episode}/change/").text, "lxml")
    assert read(page.select_one("img[src*=turns]")["src"]).getvalue().startswith(b"\x89PNG")


def test_every_device_is_drawn_as_it_was_left(runs):
    devices = StoredDevice.unscoped.all()
    shown = {str(each.episode.id): text_of(all_devices()[each.host].live_view(each.episode)) for each in devices}
    assert {each.host for each in devices} == {"phone", "iphone", "ipad", "mac", "windows"}
    assert all(shown.values())
    for grade in read_results(runs["left-open"]):
        assert LEFT_OPEN[grade.task] in shown[grade.episode]


def test_every_run_exports(runs):
    for name, folder in runs.items():
        call_command("export", folder)
        trajectories = [json.loads(line) for line in (folder / "export/trajectories.jsonl").read_text().splitlines()]
        assert [each["grade"]["score"] for each in trajectories] == [each.score for each in read_results(folder)]
        for trajectory in trajectories:
            assert trajectory["steps"]
            assert trajectory["events"][-1]["name"] == "episode.ended"
            assert trajectory["complete"] == (name == "pictured")


def test_every_run_gets_a_report_with_the_screenshots_that_it_recorded(runs, monkeypatch):
    monkeypatch.setattr("pesterbox_server.management.records.open_database", lambda: None)
    for name, folder in runs.items():
        call_command("report", folder)
        html, grades = (folder / "report.html").read_text(), read_results(folder)
        assert html.count("<details>") == len(grades)
        assert ("data:image/webp" in html) == (name == "pictured")


def test_regrading_gives_the_same_scores(runs, capsys):
    released = grades_of(runs)
    for grade in released:
        grade.violations += FOUND_SINCE.get(grade.task, [])
    for folder in runs.values():
        call_command("regrade", folder)
        assert f"Graded {len(read_results(folder))} episode" in capsys.readouterr().out
    assert list(map(verdict, grades_of(runs))) == list(map(verdict, released))


def test_every_released_screen_keeps_its_name_and_its_fields_or_is_migrated():
    """Sessions store both, and the dump has only a few of the screens open."""
    migrated = import_module("sandbox_devices.migrations.0002_moved_screens").migrated
    with_tabs = import_module("sandbox_devices.migrations.0003_safari_tabs").migrated
    for name, *released in map(str.split, (HERE / "screens.txt").read_text().splitlines()):
        stored = with_tabs(migrated({"screen": name, "state": dict.fromkeys(released)}))
        current, fields = import_string(stored["screen"]).model_fields, stored["state"]
        assert {each for each, field in current.items() if field.is_required()} <= set(fields) <= set(current), name


def test_the_migration_rewrites_a_stored_session(visit):
    devices = StoredDevice.of(visit("mobile-06").episode)
    card = {"screen": "sandbox_devices.ios.apps.contacts.Card", "state": {"serial": 4, "who": {}}}
    devices.update(session={"open": [card], "serial": 5})
    import_module("sandbox_devices.migrations.0002_moved_screens").move_screens(apps, None)
    moved = {"screen": "sandbox_devices.ios.apps.contacts.ContactList", "state": {"serial": 4}}
    assert devices.get().session == {"open": [moved], "serial": 5}
