"""The manual's examples are run, and its generated page is current."""

import re
import runpy
from functools import partial
from pathlib import Path

import pytest

from pesterbox_server.review.reference import task_reference

ROOT = Path(__file__).parent.parent


def example(page, index=0):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[index]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_task_reference_is_current():
    assert (ROOT / "docs/tasks.md").read_text() == task_reference(), "Run: pesterbox tasks --markdown > docs/tasks.md"


def test_the_authoring_reference_is_current():
    written = runpy.run_path(ROOT / "docs/authoring_reference.py")["reference"]()
    assert (ROOT / "docs/authoring.md").read_text() == written, "Run: python docs/authoring_reference.py"


@pytest.mark.parametrize("page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for link in re.findall(r"\]\(([^)]+)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.sweep
def test_the_example_goal_and_tasks_verify_and_so_does_the_released_manuals(cli, tmp_path):
    imports = (
        "from pesterbox.authoring import *\nfrom sandbox_sites.utility.goals.submit_reading import SubmitReading\n"
    )
    released = (ROOT / "tests/released/monthly_use.py").read_text().replace('"example-01"', '"example-00"')
    modules = {
        "released": released,
        "monthly_use": example("docs/writing-a-task.md"),
        "surveyed_reading": imports + example("docs/writing-a-task.md", 1),
        "read_bill": example("docs/goals.md"),
        "parcel_later": example("docs/judgement.md"),
    }
    for name, source in modules.items():
        (tmp_path / f"{name}.py").write_text(source)
    verify = partial(cli, "verify", "--screen", "headless", PYTHONPATH=".", PESTERBOX_TASKS=",".join(modules))
    assert "All 15 episodes of 4 tasks" in (result := verify("--tasks", "example-*,utility.read-bill")).stdout, result
    result = verify("--tasks", "utility.read-bill", "--interruptions", "storm")
    assert "All 2 episodes" in result.stdout, result
    assert "No baseline won any of 1 pair" in (result := verify("--tasks", "try-later.parcel.*")).stdout, result


def test_the_readmes_agent_runs(command, tmp_path):
    (tmp_path / "my_agent.py").write_text(example("README.md"))
    result = command("run", "--agent", "my_agent.py:factory", "--tasks", "popups-11", "--screen", "headless")
    assert "popups-11 0.00 0/1 0 0" in " ".join(result.stdout.split()), result


def test_the_example_of_a_group_runs(shared_server, capsys):
    exec(example("docs/training.md"), {"__name__": "__main__"})
    assert capsys.readouterr().out == "[0.0, 0.0, 0.0, 0.0]\n" * 2


def test_the_client_example_runs(shared_server, capsys):
    exec(example("docs/api.md"), {"__name__": "__main__"})
    assert capsys.readouterr().out.endswith("\n0.0\n")
