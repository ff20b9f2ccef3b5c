from pathlib import Path

import pytest

from pesterbox import conda
from pesterbox.programs import CHROME, CHROMEDRIVER, HEADLESS_SHELL, PG_CTL, XVFB, MissingProgram


def refusal(program):
    with pytest.raises(MissingProgram) as raised:
        program.require()
    return str(raised.value)


@pytest.fixture
def snap(machine):
    """Ubuntu's two ways to its Chromium: a link to `snap`, and a script that runs that link."""
    machine.add("bin/chromium-browser", 'exec /snap/bin/chromium "$@"')
    (link := machine.root / "bin/chromium").symlink_to(machine.add("usr/bin/snap"))
    return link


def test_google_chrome_is_chosen_over_a_snap(machine, snap):
    chrome = machine.add("bin/google-chrome")
    assert (CHROME.require(), CHROME.find_all()) == (chrome, [chrome])


def test_a_snap_alone_is_named_and_not_used(snap):
    assert f"{snap} is a snap" in refusal(CHROME)


@pytest.mark.parametrize("name", ["chromium", "chromium-browser"])
def test_a_snap_is_refused_even_by_name(machine, snap, monkeypatch, name):
    machine.add("bin/google-chrome")
    monkeypatch.setenv("PESTERBOX_CHROME", name)
    assert f"{name} is a snap" in refusal(CHROME)
    assert "Correct PESTERBOX_CHROME" in refusal(CHROME)


def test_a_script_that_only_has_snaps_on_its_path_is_used(machine):
    assert machine.add("bin/chromium", 'PATH=/snap/bin:$PATH exec /usr/lib/chromium/chromium "$@"') == CHROME.find()


@pytest.mark.parametrize(
    "path",
    [
        "bin/microsoft-edge",
        "bin/microsoft-edge-stable",
        "opt/microsoft/msedge/msedge",
        "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    ],
)
def test_edge_is_found_and_chrome_is_preferred(machine, snap, path):
    assert machine.add(path) == CHROME.find()
    assert machine.add("bin/google-chrome-stable") == CHROME.find()


@pytest.mark.parametrize(
    ("edge", "chrome"),
    [
        ("opt/microsoft/msedge/msedge", "opt/google/chrome/chrome"),
        (
            "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
            "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        ),
    ],
)
def test_chrome_is_preferred_off_the_path_too(machine, edge, chrome):
    machine.add(edge)
    assert machine.add(chrome) == CHROME.find()


@pytest.mark.parametrize("program", [CHROME, HEADLESS_SHELL, CHROMEDRIVER], ids=lambda program: program.names[0])
def test_only_debian_is_told_to_install_chromiums_packages(machine, program):
    assert "apt-get" not in refusal(program)
    machine.release = {"ID": "pop", "ID_LIKE": "ubuntu debian"}
    assert "apt-get" not in refusal(program)
    machine.release = {"ID": "debian"}
    assert "Run: sudo apt-get install chromium" in refusal(program)


@pytest.mark.parametrize(("program", "package"), [(PG_CTL, "postgresql"), (XVFB, "xvfb")])
def test_a_user_is_told_the_one_line_that_needs_no_root(machine, program, package):
    machine.add("bin/conda")
    assert f"sudo apt-get install {package} " in refusal(program)
    line = refusal(program).rpartition("run: ")[2]
    assert line.startswith("conda create -y -p ~/.conda/envs/pesterbox --override-channels -c conda-forge ")
    assert package in line
    [installed] = machine.add_conda_environment(line.split()[4].replace("~", "home"), program.names[0])
    assert program.require() == installed


def test_the_manual_has_that_line(machine):
    assert f"\n{conda.install_line()}\n" in (Path(__file__).parents[2] / "docs/installing.md").read_text()


def test_postgresql_is_the_systems_then_the_active_environments_then_our_own_then_any_usual_one(machine, monkeypatch):
    monkeypatch.setenv("CONDA_PREFIX", str(machine.root / "active"))
    monkeypatch.setenv("MAMBA_ROOT_PREFIX", str(machine.root / "chosen"))
    order = ["active", "home/.conda/envs/pesterbox", "chosen/envs/a", "home/micromamba/envs/db", "home/miniforge3"]
    in_conda = [machine.add_conda_environment(each, "pg_ctl")[0] for each in order]
    machine.add("home/anaconda3/envs/not-an-environment/bin/pg_ctl")
    assert PG_CTL.find_all() == in_conda
    assert machine.add("usr/lib/postgresql/16/bin/pg_ctl") == PG_CTL.find()
    assert len(conda.environments()) == len(order)
