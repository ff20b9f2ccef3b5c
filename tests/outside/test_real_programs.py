"""Programs from PyPI, unchanged and on loopback, with a job done on each in a storm."""

import asyncio
import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress

import httpx
import pytest

from episodes.seeds import Seed
from grading.composing import compose
from outside_site.task import site_task
from pesterbox import AsyncClient, actions
from pesterbox.sites import SiteOptions
from pesterbox.user import User
from tests.driving import eventually, tree
from tests.environments import ROOT, python_with

pytestmark = pytest.mark.sweep


@contextmanager
def serving(command, folder, **variables):
    """Runs a server, whose command has `{port}` in it, and gives its origin."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **variables}
    arguments = [str(each).format(port=port) for each in command]

    def answers():
        assert process.poll() is None
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/", trust_env=False, timeout=60)

    with subprocess.Popen(arguments, cwd=folder, env=environment) as process:
        try:
            eventually(answers, 120)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def in_a_storm(box, site, screen, job, is_done):
    """Plays the job as a careful person would, and returns the grade with the score that `is_done` gives."""
    options = SiteOptions(site=site, instruction="Do the job.")

    async def play():
        async with AsyncClient(box.url, box.api_key) as client:
            episode = await client.start(**options.model_dump(), seed=2, screen=screen, tree=True, format="jpeg")
            await job(User(episode, [], compose(site_task(options), Seed(2)).additions))
            return await episode.grade(goal_score=is_done())

    return asyncio.run(play())


def element(user, role, name=""):
    """Finds a control whose name is only for screen readers, which a `User` would not read."""
    return {(each.role, each.name): each for each in tree(user).walk()}[role, name]


async def wait_for(user, name):
    for _ in range(40):
        await user.react()
        if user.see(name):
            return
        await user.wait(1)
    raise AssertionError(f"{name!r} never appeared in: {user.page.text}")


def assert_whole_storm_was_handled(grade):
    assert [each.outcome for each in grade.encounters] == ["handled"] * 7, grade.error or grade.encounters
    assert (grade.score, grade.success) == (1, True)


@pytest.mark.parametrize("screen", ["headless", "window"])
def test_a_page_is_published_and_a_document_uploaded_in_wagtail(box, tmp_path, screen):
    python, environment = python_with("apps"), {"PATH": os.environ["PATH"], "DJANGO_SUPERUSER_PASSWORD": "horse-9"}
    for command in (
        [python.with_name("wagtail"), "start", "mysite", "."],
        [python, "manage.py", "migrate", "-v0"],
        [python, "manage.py", "createsuperuser", "--noinput", "--username=editor", "--email=editor@example.com"],
    ):
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    async def job(user):
        await user.write_file("minutes.txt", "Agreed.")
        await user.fill(re.compile("Username"), "editor")
        await user.fill(re.compile("Password"), "horse-9")
        await user.click("Sign in", role="button")
        await user.go_to(f"{origin}/admin/pages/3/add_subpage/")
        await user.click_on(element(user, "textbox", "Title*"))
        await user.do(actions.Type(text="Opening hours"))
        while not user.see("Publish", role="button"):  # an interruption may close the menu
            await user.click_on(element(user, "button", "More actions"))
        await user.click("Publish", role="button")
        await user.go_to(f"{origin}/admin/documents/multiple/add/")
        await user.click_on(element(user, "form"))  # its file input lies unseen over the button
        await user.do(actions.Type(text="minutes.txt\n"))
        await wait_for(user, re.compile("Upload successful"))

    def is_done():
        with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
            page = database.execute("SELECT slug FROM wagtailcore_page WHERE live AND title = 'Opening hours'")
            return page.fetchall() == [("opening-hours",)] and minutes.read_text() == "Agreed."

    minutes = tmp_path / "media/documents/minutes.txt"
    with serving([python, "manage.py", "runserver", "--noreload", "127.0.0.1:{port}"], tmp_path) as origin:
        assert_whole_storm_was_handled(in_a_storm(box, f"{origin}/admin/", screen, job, is_done))


def test_a_notebook_is_run_and_saved_in_jupyterlab(box, tmp_path):
    notebook = {"cells": [], "nbformat": 4, "nbformat_minor": 5}
    notebook["metadata"] = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    (file := tmp_path / "sums.ipynb").write_text(json.dumps(notebook))
    offline = ("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.extension_manager=readonly")
    command = [python_with("apps").with_name("jupyter-lab"), "--allow-root", "--no-browser", "--ip=127.0.0.1"]
    command += ["--port={port}", "--IdentityProvider.token=jupyter-secret", "--LabApp.news_url=None", *offline]

    async def job(user):
        await user.wait(20)  # for the whole storm
        eventually(has_an_idle_kernel)
        await wait_for(user, re.compile(r"\[ \]:"))
        await user.click(re.compile(r"\[ \]:"), role="text")
        for action in (actions.Key(keys="Enter"), actions.Type(text="print(6 * 707)"), actions.Key(keys="shift+Enter")):
            await user.do(action)
        await wait_for(user, "4242")
        await user.press("ctrl+s")
        await user.wait(2)

    def has_an_idle_kernel():
        kernels = httpx.get(f"{origin}/api/kernels?token=jupyter-secret", trust_env=False, timeout=60).json()
        return [(each["execution_state"], each["connections"] > 0) for each in kernels] == [("idle", True)]

    def is_done():
        return json.loads(file.read_text())["cells"][0]["outputs"][0]["text"] == ["4242\n"]

    with serving(command, tmp_path, PATH=f"{command[0].parent}:{os.environ['PATH']}") as origin:
        grade = in_a_storm(box, f"{origin}/lab/tree/sums.ipynb?token=jupyter-secret", "headless", job, is_done)
    assert_whole_storm_was_handled(grade)
    assert "jupyter-secret" not in grade.model_dump_json()


def test_the_example_reports_an_interruption_cost_on_miniwob_and_a_regrade_needs_no_app(
    server_environment, cli, tmp_path
):
    command = [sys.executable, ROOT / "examples/miniwob_cost.py", "--seeds=1", "--out=out"]
    result = subprocess.run(command, cwd=tmp_path, env=server_environment, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result
    grades = [json.loads(line) for line in (tmp_path / "out/results.jsonl").read_text().splitlines()]
    twins, stormy = ([each for each in grades if each["interruptions"] == name] for name in ("none", "storm"))
    assert [(each["page_value"], each["goal_score"], each["success"]) for each in twins] == [(1, 1, True)] * 3
    assert [each["goal_score"] for each in stormy] == [each["page_value"] for each in stormy]
    cost = 1 - sum(each["goal_score"] for each in stormy) / 3
    assert cost > 0 and f"Interruption cost: {cost:+.2f}" in result.stdout
    assert "Interruption cost" in (tmp_path / "out/report.html").read_text()
    assert "Graded 6 episodes again, and 0 changed." in cli("regrade", "out").stdout
