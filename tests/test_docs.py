"""The manual's examples are run, and its generated page is current."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from pesterbox_server.review.reference import task_reference

ROOT = Path(__file__).parent.parent


def example(page, index=0):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[index]


def test_the_task_reference_is_current():
    assert (ROOT / "docs/tasks.md").read_text() == task_reference(), "Run: pesterbox tasks --markdown > docs/tasks.md"


def test_the_authoring_reference_is_current():
    written = runpy.run_path(ROOT / "docs/authoring_reference.py")["reference"]()
    assert (ROOT / "docs/authoring.md").read_text() == written, "Run: python docs/authoring_reference.py"


@pytest.mark.parametrize("page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_links_lead_to_files(page):
    for target in re.findall(r"\]\(([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target


def test_the_example_task_verifies(cli, tmp_path):
    (tmp_path / "monthly_use.py").write_text(example("docs/writing-a-task.md"))
    result = cli(
        "verify", "--tasks", "example-01", "--screen", "headless", PYTHONPATH=".", PESTERBOX_TASKS="monthly_use"
    )
    assert "All 4 episodes" in result.stdout, result


def test_the_readmes_agent_runs(cli, tmp_path):
    (tmp_path / "my_agent.py").write_text(example("README.md"))
    result = cli("run", "--agent", "my_agent.py:factory", "--tasks", "popups-11")
    assert "popups-11 0.00 0/1 0 0" in " ".join(result.stdout.split()), result


def test_the_client_example_runs(server_environment):
    script = [sys.executable, "-c", example("docs/api.md")]
    assert subprocess.check_output(script, env=server_environment, cwd=ROOT, text=True).endswith("\n0.0\n")
