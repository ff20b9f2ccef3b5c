"""The manual's examples are run, and its generated page is current."""

import re
from pathlib import Path

import pytest

from pesterbox_server.review.reference import task_reference

ROOT = Path(__file__).parent.parent


def example(page):
    return re.search(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


def test_the_task_reference_is_current():
    assert (ROOT / "docs/tasks.md").read_text() == task_reference(), "Run: pesterbox tasks --markdown > docs/tasks.md"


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


def test_the_readmes_agent_runs(command, tmp_path):
    (tmp_path / "my_agent.py").write_text(example("README.md"))
    result = command("run", "--agent", "my_agent.py:factory", "--tasks", "popups-11", "--screen", "headless")
    assert "popups-11 0.00 0/1 0 0" in " ".join(result.stdout.split()), result


def test_the_client_example_runs(shared_server, capsys):
    exec(example("docs/api.md"), {"__name__": "__main__"})
    assert capsys.readouterr().out.endswith("\n0.0\n")
